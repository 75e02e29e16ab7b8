"""Dialogs with a grid of buttons that a finger can hit."""

from collections.abc import Collection, Sequence

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, RAISED, TEXT, Colour
from engine.ui import Item, Menu, widgets

MARGIN = 28
_PITCH, _GAP, _HEAD = 56, 8, 68


def draw_item(canvas: Canvas, box: Box, item: Item, chosen: bool, on: bool = False) -> None:
    canvas.rect(box, ACCENT if chosen else RAISED, 9)
    keys = [item.key] if item.key else []
    room = box.width - widgets.keys_width(keys) - 10
    ink = GROUND if chosen else ACCENT if on else TEXT
    spot, label = (box.x + 5 + room / 2, box.centre[1]), ("✓ " if on else "") + item.label
    canvas.text(label, spot, 14, ink, align="centre", bold=chosen or on, width=room - 4)
    widgets.keycaps(canvas, keys, (box.x + room + 4, box.centre[1]))


class Card(Menu):
    """A title, a body and buttons. The body is its text, unless a subclass draws more."""

    width = 720.0

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        text: str = "",
        colour: Colour = TEXT,
        columns: int = 0,
        on: Collection[str] = (),
    ) -> None:
        """`on` has the labels of the items to tick."""
        super().__init__(title, items, text, colour)
        self.columns, self._on = columns or len(items), on

    def body_height(self, width: float) -> float:
        return widgets.paragraph_height(self.text, width, 15)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        canvas.paragraph(self.text, (box.x, box.y), box.width, 15, align="centre")

    def draw(self, canvas: Canvas) -> None:
        inner, rows = self.width - 2 * MARGIN, -(-self.count // self.columns)
        # The buttons stay on the screen, however much a level has to say.
        spare = canvas.box.height - 16 - _HEAD - MARGIN - 8
        body = min(self.body_height(inner), max(spare - rows * 40, 0))
        pitch = min(_PITCH, (spare - body) / rows)
        box = self.place(canvas, self.width, _HEAD + body + rows * pitch + MARGIN + 8)
        head = (box.centre[0], box.y + 38)
        canvas.text(self.title, head, 26, self.colour, align="centre", bold=True, width=inner)
        room = Box(box.x + MARGIN, box.y + _HEAD, inner, body)
        with canvas.clip(room.inset(-4)):
            self.draw_body(canvas, room)
        across = min((inner + _GAP) / self.columns, 300)
        left = box.centre[0] - (across * self.columns - _GAP) / 2
        for index, item in enumerate(self.items):
            row, column = divmod(index, self.columns)
            top = room.bottom + 16 + row * pitch
            self.boxes[index] = Box(left + column * across, top, across - _GAP, pitch - _GAP)
            chosen = index == self.selected
            draw_item(canvas, self.boxes[index], item, chosen, item.label in self._on)

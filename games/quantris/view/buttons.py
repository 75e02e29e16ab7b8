"""A row of buttons along the bottom of a screen that leaves the board in view."""

from collections.abc import Sequence

from engine.ecs import Action
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, GROUND, MUTED, PANEL, RAISED, TEXT, Colour
from engine.ui import Item, Menu, widgets

_SIZE, _GAP = 13, 6


class ButtonRow(Menu):
    overlay = False

    def __init__(self, items: Sequence[Item], *actions: Action) -> None:
        super().__init__("", items)
        self.actions = (*self.actions, *actions)

    def draw_buttons(self, canvas: Canvas, box: Box) -> None:
        labels = [text_width(item.label, _SIZE, True) for item in self.items]
        caps = [widgets.keys_width([item.key]) for item in self.items]
        # In a crowded row the labels get smaller, and the margins with them.
        spare = box.width - sum(caps) - _GAP * (self.count - 1)
        scale = min(spare / (sum(labels) + 24 * self.count), 1)
        widths = [(label + 24) * scale + cap for label, cap in zip(labels, caps, strict=True)]
        x = box.centre[0] - (sum(widths) + _GAP * (self.count - 1)) / 2
        for index, (item, width) in enumerate(zip(self.items, widths, strict=True)):
            self.boxes[index] = button = Box(x, box.y + 4, width, box.height - 6)
            chosen, y = index == self.selected, button.centre[1]
            canvas.rect(button, ACCENT if chosen else RAISED, 8)
            indent = 11 * scale + widgets.keycaps(canvas, [item.key], (x + 7 * scale, y))
            ink, size = GROUND if chosen else TEXT, round(2 * _SIZE * scale) / 2
            canvas.text(item.label, (x + indent, y), size, ink, bold=True)
            x += width + _GAP


MENU_KEYS: list[widgets.Hint] = [
    (["UP", "DOWN"], "Choose"),
    (["ENTER"], "Open"),
    (["ESCAPE"], "Leave"),
]


def card(canvas: Canvas, box: Box, *, chosen: bool) -> tuple[Colour, Colour]:
    """Draw a choice's ground, and return the colours of its title and its small print."""
    canvas.rect(box, ACCENT if chosen else PANEL, 9)
    return (GROUND, GROUND) if chosen else (TEXT, MUTED)

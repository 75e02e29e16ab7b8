"""The page that says how to play and lists every key."""

from collections.abc import Iterable, Sequence

from engine.ecs.entries import Action
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED
from engine.ui import widgets
from engine.ui.app import Pointer, Scene
from engine.ui.key_bindings import PAD
from engine.ui.menu import Item

HELP = Action("help", ("H", "F1"), "This help")

_WIDTH, _MARGIN, _ROW = 880, 32, 25


def key_hints(actions: Iterable[Action]) -> list[widgets.Hint]:
    """The labelled actions, each with the keys that no later action has taken."""
    taken: set[str] = set()
    rows: list[widgets.Hint] = []
    for action in reversed(list(actions)):
        if (
            keys := [key for key in action.keys if key not in taken and not key.startswith(PAD)]
        ) and action.label:
            rows.insert(0, (keys, action.label))
        taken.update(keys)
    return rows


class Notice(Scene):
    """A page to read, which a click or any of the usual keys closes."""

    overlay = tappable = True
    actions: Sequence[Action] = (Action("close", (*HELP.keys, "ESCAPE", "ENTER", "SPACE")),)

    def on_action(self, name: str) -> None:
        self.app.pop()

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self.app.pop()


class Help(Notice):
    def __init__(self, title: str, text: str, keys: Sequence[widgets.Hint], *offers: Item) -> None:
        """Each of the `offers` is something more that its key opens from here."""
        self._title, self._text, self._keys = title, text, keys
        self._offers = {item.key: item for item in offers}
        self.actions = (*self.actions, *(Action(it.key, (it.key,), it.label) for it in offers))

    def on_action(self, name: str) -> None:
        super().on_action(name)
        if name in self._offers:
            self._offers[name].choose()

    def draw(self, canvas: Canvas) -> None:
        inner, listed = _WIDTH - 2 * _MARGIN, widgets.usable(canvas, self._keys)
        columns = 2 if len(listed) <= 20 else 3
        rows = -(-len(listed) // columns)
        text = widgets.paragraph_height(self._text, inner)
        box = widgets.dialog(canvas, _WIDTH, 130 + text + rows * _ROW)
        canvas.text(self._title, (box.x + _MARGIN, box.y + 38), 22, ACCENT, bold=True)
        canvas.paragraph(self._text, (box.x + _MARGIN, box.y + 62), inner)
        for column in range(columns):
            entries = listed[column * rows : (column + 1) * rows]
            indent = max((widgets.keys_width(keys) for keys, _ in entries), default=0) + 8
            x, room = box.x + _MARGIN + column * inner / columns, inner / columns - indent - 6
            for row, (keys, label) in enumerate(entries):
                y = box.y + 90 + text + row * _ROW
                widgets.keycaps(canvas, keys, (x, y), always=True)
                canvas.text(label, (x + indent, y), 13, MUTED, width=room)
        footer = [
            *(([key], item.label) for key, item in self._offers.items()),
            (["ESCAPE"], "Back"),
        ]
        widgets.hints(canvas, footer, Box(box.x, box.bottom - 44, _WIDTH, 36))

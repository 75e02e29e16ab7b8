"""A list of choices over the current scene, worked by keyboard or mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.ecs.entries import Action
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, MUTED, RAISED, TEXT, Colour
from engine.ui import widgets
from engine.ui.app import Pointer, Scene

_ROW, _MARGIN = 40, 28


@dataclass(frozen=True)
class Item:
    """A choice. The menu closes before `choose` runs, unless the item `stays`."""

    label: str
    choose: Callable[[], object] = lambda: None
    key: str = ""
    stays: bool = False


class Chooser(Scene):
    """A scene in which one of several boxes is selected. `draw` fills `boxes`."""

    tappable = True
    actions: Sequence[Action] = (
        Action("previous", ("LEFT",)),
        Action("next", ("RIGHT", "TAB")),
        Action("up", ("UP",)),
        Action("down", ("DOWN",)),
        Action("choose", ("ENTER", "SPACE")),
        Action("back", ("ESCAPE",)),
    )

    def __init__(self, count: int, columns: int = 1, selected: int = 0) -> None:
        self.count, self.columns, self.selected = count, columns, selected
        self.boxes: dict[int, Box] = {}
        self._pressed: int | None = None

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def back(self) -> None:
        self.app.pop()

    def page(self, length: int) -> tuple[range, str]:
        """The choices that share a page with the selected one, and words that say which it is."""
        before, pages = self.selected // length, -(-self.count // length)
        shown = range(before * length, min((before + 1) * length, self.count))
        return shown, f"Page {before + 1} of {pages}" if pages > 1 else ""

    def on_action(self, name: str) -> None:
        moves = {"previous": -1, "next": 1, "up": -self.columns, "down": self.columns}
        if name in moves:
            self.selected = (self.selected + moves[name]) % self.count
        elif name == "choose":
            self.choose(self.selected)
        elif name == "back":
            self.back()

    def on_pointer(self, pointer: Pointer) -> None:
        under = next((index for index, box in self.boxes.items() if box.holds(pointer.at)), None)
        if pointer.kind == "wheel" and self.count > len(self.boxes):
            page = round(pointer.wheel) * len(self.boxes)
            self.selected = min(max(self.selected - page, 0), self.count - 1)
        elif under is not None:
            self.selected = under
        if pointer.kind == "press":
            self._pressed = under
        # A drag that began before this scene appeared is no click.
        elif pointer.kind == "release" and under is not None and under == self._pressed:
            self.choose(under)


class Menu(Chooser):
    overlay = True

    def __init__(
        self, title: str, items: Sequence[Item], text: str = "", colour: Colour = TEXT
    ) -> None:
        super().__init__(len(items))
        self.title, self.items, self.text, self.colour = title, items, text, colour
        self._shortcuts = {item.key: index for index, item in enumerate(items) if item.key}
        self.actions = (*self.actions, *(Action(key, (key,)) for key in self._shortcuts))

    def choose(self, index: int) -> None:
        if not self.items[index].stays:
            self.app.pop()
        self.items[index].choose()

    def on_action(self, name: str) -> None:
        if name in self._shortcuts:
            self.choose(self._shortcuts[name])
        else:
            super().on_action(name)

    def place(self, canvas: Canvas, width: float, height: float) -> Box:
        """Draw the menu's ground, and return where it is."""
        return widgets.dialog(canvas, width, height)

    def draw(self, canvas: Canvas) -> None:
        width = 360 if len(self.text) < 90 else 560 if len(self.text) < 600 else 900
        inner = width - 2 * _MARGIN
        text = widgets.paragraph_height(self.text, inner) + (14 if self.text else 0)
        pitch = min(_ROW, (canvas.box.height - 110 - text) / self.count)
        box = self.place(canvas, width, 92 + text + pitch * self.count)
        middle, head = box.centre[0], (box.centre[0], box.y + 40)
        canvas.text(self.title, head, 24, self.colour, align="centre", bold=True, width=inner)
        canvas.paragraph(self.text, (box.x + _MARGIN, box.y + 66), inner, 14, MUTED, align="centre")
        for index, item in enumerate(self.items):
            row = Box(middle - 152, box.y + 70 + text + index * pitch, 304, pitch - 5)
            self.boxes[index] = row
            chosen = index == self.selected
            canvas.rect(row, ACCENT if chosen else RAISED, 8)
            ink = GROUND if chosen else TEXT
            canvas.text(item.label, (row.x + 16, row.centre[1]), 15, ink, bold=chosen, width=240)
            if item.key:
                left = row.right - 8 - widgets.keys_width([item.key])
                widgets.keycaps(canvas, [item.key], (left, row.centre[1]))

"""The buttons on either side of the course, where the thumbs are on a phone held sideways."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, PANEL, RAISED, TEXT
from engine.saves.settings import settings
from engine.ui import Pointer, Scene
from engine.ui.key_bindings import PAD
from engine.ui.widgets import key_name

WIDTH = 74
_TALLEST, _GAP = 76, 6


class Button(NamedTuple):
    action: str
    icon: str
    label: str
    lit: bool = False


class Rails:
    """A button is its action's key: down while it is pressed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.boxes: dict[str, Box] = {}
        self._over = self._held = ""
        self._keys: dict[str, str] = {}
        self._bindings: object = None

    def draw(self, canvas: Canvas, *columns: tuple[Sequence[Button], Box]) -> None:
        self._read_keys()
        self.boxes = {}
        for buttons, room in columns:
            pitch = min((room.height + _GAP) / max(len(buttons), 1), _TALLEST)
            top = room.centre[1] - (pitch * len(buttons) - _GAP) / 2
            for row, button in enumerate(buttons):
                box = Box(room.x, top + row * pitch, room.width, pitch - _GAP)
                self.boxes[button.action] = box
                self._draw_button(canvas, button, box, self._keys.get(button.action, ""))

    def _read_keys(self) -> None:
        """Only after a change, as working out the bindings costs more than drawing the buttons."""
        scene, on_pad = self._scene, self._scene.app.on_pad
        if self._bindings != (bindings := (repr(settings().keys), on_pad, scene.actions)):
            self._bindings = bindings
            self._keys = {
                it.name: key_name(next((k for k in it.keys if k.startswith(PAD) == on_pad), ""))
                for it in scene.controls
            }

    def _draw_button(self, canvas: Canvas, button: Button, box: Box, key: str) -> None:
        touched = {self._over: RAISED, self._held: LINE}.get(button.action, PANEL)
        canvas.rect(box, ACCENT if button.lit else touched, 10)
        (x, y), ink = box.centre, GROUND if button.lit else TEXT
        canvas.text(button.icon, (x, y - 0.22 * box.height), 19, ink, align="centre")
        label = (x, y + 0.1 * box.height)
        canvas.text(button.label, label, 12, ink, align="centre", bold=True, width=box.width - 4)
        if not canvas.keyless:
            faint = GROUND if button.lit else MUTED
            canvas.text(key, (x, y + 0.33 * box.height), 9.5, faint, align="centre")

    def point(self, pointer: Pointer) -> bool:
        """It returns whether a button took the event."""
        self._over = next((name for name, box in self.boxes.items() if box.holds(pointer.at)), "")
        if self._held and pointer.kind in ("press", "release", "cancel"):
            self.let_go()
        if pointer.kind != "press" or not self._over:
            return False
        self._held = self._over
        self._scene.on_action(self._held)
        if self._scene.app.scenes[-1:] != [self._scene]:
            self._over = self._held = ""
        return True

    def let_go(self) -> None:
        held, self._held = self._held, ""
        if held:
            self._scene.on_release(held)

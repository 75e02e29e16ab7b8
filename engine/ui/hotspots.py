"""Buttons and other boxes that answer the mouse. A scene declares them afresh as it draws."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, RAISED, TEXT, fade, mix
from engine.ui import widgets
from engine.ui.app import Pointer


@dataclass(frozen=True)
class Hotspot:
    box: Box
    click: Callable[[], object]
    tip: widgets.Hint
    wheel: Callable[[float], object] | None = None


class Hotspots:
    def __init__(self) -> None:
        self.named: dict[str, Hotspot] = {}
        self.pointer: Spot = (-1, -1)
        self._pressed: str | None = None

    def _under(self) -> str | None:
        return next((name for name, c in self.named.items() if c.box.holds(self.pointer)), None)

    @property
    def tip(self) -> widgets.Hint | None:
        return self.named[name].tip if (name := self._under()) else None

    def add(self, name: str, hotspot: Hotspot) -> bool:
        """It returns whether the mouse is over it."""
        self.named[name] = hotspot
        return hotspot.box.holds(self.pointer)

    def button(
        self, canvas: Canvas, label: str, hotspot: Hotspot, *, lit: bool = False, dim: bool = False
    ) -> None:
        over = self.add(label, hotspot) and not dim
        fill = mix(ACCENT, TEXT, 0.3 * over) if lit else LINE if over else RAISED
        ink = GROUND if lit else fade(MUTED, 0.55) if dim else TEXT
        canvas.rect(hotspot.box, fill, 7)
        size = 12.5 if text_width(label, 12.5, lit) < hotspot.box.width - 8 else 11
        canvas.text(label, hotspot.box.centre, size, ink, align="centre", bold=lit)

    def point(self, pointer: Pointer) -> bool:
        """It returns whether a hotspot took the event."""
        self.pointer = pointer.at
        name, pressed = self._under(), self._pressed
        if pointer.kind != "move":
            self._pressed = name if pointer.kind == "press" else None
        if name is None:
            return False
        hotspot = self.named[name]
        if pointer.kind == "release" and name == pressed:
            hotspot.click()
        elif pointer.kind == "wheel" and hotspot.wheel:
            hotspot.wheel(pointer.wheel)
        return True

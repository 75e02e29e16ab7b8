"""The line that says what the chosen operation does, with buttons for its angles and bits."""

import math
import re
from collections.abc import Callable
from functools import partial

from engine.circuit import CircuitError
from engine.circuit.formats.angles import read_angle
from engine.circuit.operations import Act, Condition, Operation
from engine.circuit.rotations import Rotation, write_angle
from engine.gfx import Box, Canvas
from engine.gfx.blocks import spell_angle
from engine.gfx.theme import ACCENT, GROUND, MUTED, TEXT, WARNING
from engine.ui import App, Hotspot, Hotspots
from engine.ui.pages import Page, Row
from engine.ui.textfield import TextField
from games.quantris.model.drafting import Dot
from games.quantris.view.sandbox.desk import Desk
from games.quantris.view.sandbox.symbols import bit_name, describe, spell_condition

_NOTCH = math.pi / 12
_TESTS = ("not tested", "is 1", "is 0")


class ConditionPage(Page):
    title = "Act only if…"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def _test(self, bit: int) -> int:
        assert self._desk.operation
        mask, value = self._desk.operation.condition
        return (mask >> bit & 1) * (2 - (value >> bit & 1))

    def _cycle(self, bit: int) -> None:
        operation = self._desk.operation
        assert operation
        test, (mask, value), one = (self._test(bit) + 1) % 3, operation.condition, 1 << bit
        condition = Condition(
            mask & ~one | (one if test > 0 else 0), value & ~one | (one if test == 1 else 0)
        )
        self._desk.alter(operation._replace(condition=condition))

    def rows(self) -> list[Row]:
        about = (
            "Tap a bit to change its test. The operation happens only in runs that pass them all."
        )
        return [
            Row(
                bit_name(self._desk.schedule, bit),
                _TESTS[self._test(bit)],
                about,
                open=partial(self._cycle, bit),
                colour=WARNING if self._test(bit) else MUTED,
            )
            for bit in range(self._desk.schedule.bits)
        ]


def _angle(text: str) -> float:
    """As people write it, such as 2π/3 or 45°."""
    text = text.strip().replace("−", "-").replace("°", "*pi/180")
    return read_angle(re.sub(r"(?<=\d) *pi", "*pi", text.replace("π", "pi")))(())


class OperationPanel:
    def __init__(self, desk: Desk, hotspots: Hotspots, app: App) -> None:
        self._desk, self._hotspots, self._app = desk, hotspots, app
        self._room = Box(0, 0, 0, 0)

    def _take(self, width: float) -> Box:
        """The buttons fill the line from its right."""
        self._room = room = self._room._replace(width=self._room.width - width - 6)
        return room._replace(x=room.right + 6, width=width)

    def _button(self, canvas: Canvas, label: str, click: Callable[[], object], tip: str) -> None:
        self._hotspots.button(canvas, label, Hotspot(self._take(72), click, ((), tip)))

    def _stepper(
        self, canvas: Canvas, name: str, value: str, step: Callable[[float], object], click: Hotspot
    ) -> None:
        box = self._take(136)
        canvas.rect(box, GROUND, 7)
        canvas.rect(box, MUTED, 7, stroke=1)
        for sign, x, by in (("−", box.x, -1), ("+", box.right - 28, 1)):
            spot = Hotspot(box._replace(x=x, width=28), partial(step, by), click.tip, step)
            over = self._hotspots.add(name + sign, spot)
            canvas.text(sign, spot.box.centre, 16, ACCENT if over else TEXT, align="centre")
        self._hotspots.add(name, Hotspot(box, click.click, click.tip, step))
        canvas.text(f"{name} {value}", box.centre, 13, align="centre", width=86)

    def _set_angle(self, index: int, angle: float) -> None:
        operation = self._desk.operation
        if operation and isinstance(gate := operation.action, Rotation):
            angles = [*gate.angles[:index], angle, *gate.angles[index + 1 :]]
            self._desk.alter(operation._replace(action=Rotation(gate.kind, *angles)))

    def _turn(self, index: int, notches: float) -> None:
        operation = self._desk.operation
        if operation and isinstance(gate := operation.action, Rotation):
            now = round(gate.angles[index] / _NOTCH, 9)
            count = (math.floor(now) if notches > 0 else math.ceil(now)) + round(notches)
            # In lowest terms, as a file would spell it.
            common = math.gcd(count, 12)
            self._set_angle(index, count // common * math.pi / (12 // common))

    def _ask_angle(self, index: int, angle: float) -> None:
        def fault(text: str) -> str:
            try:
                _angle(text)
            except CircuitError as error:
                return str(error)[:1].upper() + str(error)[1:]
            return ""

        def finish(step: int | None) -> None:
            if step is not None:
                self._set_angle(index, _angle(field.text))

        about = "In radians, such as 2*pi/3 or 0.7, or in degrees, such as 45°."
        field = TextField(write_angle(angle), fault, finish, title="Angle", about=about)
        self._app.push(field)

    def _next_bit(self, by: float) -> None:
        if operation := self._desk.operation:
            bit = (operation.bit + round(by)) % self._desk.schedule.bits
            self._desk.alter(operation._replace(bit=bit))

    def _ask_condition(self) -> None:
        if self._desk.schedule.bits:
            self._app.push(ConditionPage(self._desk))
        else:
            self._desk.say("A condition tests a classical bit. Put a meter on a wire first.")

    def _draw_settings(self, canvas: Canvas, operation: Operation) -> None:
        if isinstance(gate := operation.action, Rotation):
            tip = ((), "Tap the angle to type it. Each step is π/12.")
            for index, angle in reversed(list(enumerate(gate.angles))):
                click = Hotspot(self._room, partial(self._ask_angle, index, angle), tip)
                step = partial(self._turn, index)
                self._stepper(canvas, f"{'θφλγ'[index]} =", spell_angle(angle), step, click)
        elif operation.action is Act.MEASURE:
            click = Hotspot(self._room, partial(self._next_bit, 1), ((), "The bit that it sets."))
            name = bit_name(self._desk.schedule, operation.bit)
            self._stepper(canvas, "Into", name, self._next_bit, click)

    def draw(self, canvas: Canvas, box: Box) -> tuple[str, str, Box]:
        """Returns a heading and a sentence on what is chosen, and the room left for them."""
        desk, self._room = self._desk, box
        if not (site := desk.chosen):
            return "", "", box
        self._button(canvas, "Delete", desk.delete, "Dragging it off the circuit does this too.")
        if not (operation := desk.operation):
            self._button(canvas, "Add below", desk.add_wire, "Add a wire under this one.")
            return f"Wire {site.wire}", "Deleting it takes all that touches it.", self._room
        self._button(canvas, "Only if…", self._ask_condition, "Make it depend on classical bits.")
        self._draw_settings(canvas, operation)
        controls = dict(operation.controls)
        name, about = describe(
            Dot(controls[site.wire]) if site.wire in controls else operation.action
        )
        if site.wire not in controls:
            tests = [f"wire {wire} is {on}" for wire, on in operation.controls]
            tests += filter(None, [spell_condition(desk.schedule, operation)])
            if tests:
                name += f" if {' and '.join(tests)}"
        return name, about, self._room

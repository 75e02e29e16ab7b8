"""How operations look in the sandbox, and what they are called."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from engine.circuit import Gate, conditions
from engine.circuit.operations import Act, Operation, Schedule
from engine.circuit.rotations import Rotation
from engine.gfx import Canvas, Spot, text_width
from engine.gfx.theme import GROUND, MUTED, TEXT, mix
from games.quantris.model import Meter
from games.quantris.model.drafting import Dot, Tool
from games.quantris.view.faces import RESTING, Style, draw_body, draw_face, gate_colour

INK = mix(MUTED, TEXT, 0.55)
BLOCK = replace(RESTING, width=1.0)

_ACTS = {
    Act.SWAP: ("Swap", "It exchanges the states of two wires."),
    Act.MEASURE: ("Measure", "It reads the wire into a classical bit, and collapses the state."),
    Act.RESET: ("Reset", "It puts the wire back to 0, whatever it held."),
}


@lru_cache(maxsize=1024)
def spell_angle(angle: float) -> str:
    top, bottom = Fraction(angle / math.pi).limit_denominator(1024).as_integer_ratio()
    if top and abs(top) < 100 and abs(top * math.pi / bottom - angle) < 1e-12:
        times = {1: "", -1: "-"}.get(top, top)
        return f"{times}π{f'/{bottom}' * (bottom > 1)}".replace("-", "−")
    return f"{angle + 0.0:.3g}".replace("-", "−")


def bit_name(schedule: Schedule, bit: int) -> str:
    name, bits = next(each for each in schedule.registers if bit in each.bits)
    return name if len(bits) == 1 else f"{name}[{bits.index(bit)}]"


def spell_condition(schedule: Schedule, operation: Operation) -> str:
    tests = conditions.tests(operation.condition, schedule)
    return ", ".join(f"{name}{'' if i is None else [i]}={value}" for name, i, value in tests)


def describe(tool: Tool) -> tuple[str, str]:
    """A name, and a sentence."""
    if isinstance(tool, Dot):
        about = f"The gate in its column acts only where this wire is {tool.on}."
        return ("Anti-control", "Control")[tool.on], about
    if isinstance(tool, Rotation):
        return f"{tool.kind}({', '.join(map(spell_angle, tool.angles))})", tool.about
    return (tool.name, tool.about) if isinstance(tool, Gate) else _ACTS[tool]


def draw_tool(canvas: Canvas, tool: Tool, at: Spot, size: float, style: Style = BLOCK) -> None:
    x, y = at
    if isinstance(tool, Dot):
        # A dark rim, or the dot would be lost on a thick wire.
        canvas.circle(at, (radius := max(0.19 * size, 5.5)) + 2, GROUND)
        canvas.circle(at, radius, TEXT, stroke=0 if tool.on else 1.8)
    elif tool is Act.SWAP:
        for slope in (-0.19 * size, 0.19 * size):
            canvas.line((x - 0.19 * size, y - slope), (x + 0.19 * size, y + slope), INK, 2.4)
    elif tool is Act.MEASURE:
        draw_face(canvas, Meter(), at, size, style)
    elif isinstance(tool, Rotation):
        # A little wider, for its angle.
        wide = replace(style, width=max(style.width, 34 / size))
        mark = draw_body(canvas, at, size, gate_colour(tool), wide)
        kind = "Phase" if tool.kind == "GPHASE" else tool.kind
        angles = ",".join(map(spell_angle, tool.angles))
        room, small = wide.width * size - 2, max(0.26 * size, 8)
        large = min(max(0.36 * size, 10), 1.6 * room / len(kind))
        canvas.text(kind, (x, y - 0.18 * size), large, mark, align="centre", bold=True)
        small = 8 if text_width(angles, small) > room else small
        canvas.text(angles, (x, y + 0.22 * size), small, mark, align="centre", width=room)
    else:
        name, colour = (tool.name, gate_colour(tool)) if isinstance(tool, Gate) else ("|0⟩", TEXT)
        mark = draw_body(canvas, at, size, colour, style)
        canvas.text(name, at, size * min(0.5, 1.15 / len(name)), mark, align="centre", bold=True)

"""How operations look in the sandbox, and what they are called."""

from dataclasses import replace

from engine.circuit import Gate, conditions
from engine.circuit.operations import Act, Operation, Schedule
from engine.circuit.rotations import Rotation
from engine.gfx import Canvas, Spot
from engine.gfx.blocks import Style, draw_body, draw_gate, gate_colour, spell_angle
from engine.gfx.theme import GROUND, MUTED, TEXT, mix
from games.quantris.model import Meter
from games.quantris.model.drafting import Dot, Tool
from games.quantris.view.faces import RESTING, draw_face

INK = mix(MUTED, TEXT, 0.55)
BLOCK = replace(RESTING, width=1.0)

_ACTS = {
    Act.SWAP: ("Swap", "It exchanges the states of two wires."),
    Act.MEASURE: ("Measure", "It reads the wire into a classical bit, and collapses the state."),
    Act.RESET: ("Reset", "It puts the wire back to 0, whatever it held."),
}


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
        draw_gate(canvas, tool, at, size, style)
    else:
        name, colour = (tool.name, gate_colour(tool)) if isinstance(tool, Gate) else ("|0⟩", TEXT)
        mark = draw_body(canvas, at, size, colour, style)
        canvas.text(name, at, size * min(0.5, 1.15 / len(name)), mark, align="centre", bold=True)

"""The blocks from which a ribbon's gate is picked. The form takes any other by name."""

from functools import partial

from engine.circuit import STANDARD_GATES, Gate
from engine.gfx import Box, Canvas
from engine.gfx.blocks import SOLID, Style, draw_gate
from engine.ui import Hotspot, Hotspots
from games.picoputt.content.spin import Ribbon
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.plan import Sketch

_ACROSS = 6
_IDLE, _UNDER = Style(body=0.3, edge=0), Style(body=0.3, edge=1)


def draw_gates(
    canvas: Canvas, hotspots: Hotspots, editing: Editing, sketch: Sketch, at: Box, window: Box
) -> Box:
    """It returns the room beneath."""

    def choose(name: str) -> None:
        editing.apply(lambda each: each.changed({"gate": name}))

    gates = {gate.name: gate for gate in STANDARD_GATES} | {**editing.draft.registry.all(Gate)}
    pitch, now = at.width / _ACROSS, str(sketch.get("gate") or Ribbon.gate).strip().lower()
    for index, (name, gate) in enumerate(gates.items()):
        row, column = divmod(index, _ACROSS)
        box = Box(at.x + column * pitch, at.y + row * pitch, pitch, pitch)
        hotspot = Hotspot(box, partial(choose, name), (["Click"], gate.about or name))
        over = window.holds(box.centre) and hotspots.add(f"gate {name}", hotspot)
        style = SOLID if name.lower() == now else _UNDER if over else _IDLE
        draw_gate(canvas, gate, box.centre, pitch, style)
    return at._replace(y=box.bottom + 8)

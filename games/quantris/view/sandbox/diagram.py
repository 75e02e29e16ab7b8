"""Drawing the part of a circuit that is in view, with one run's state along its wires."""

from dataclasses import replace

from engine.circuit.operations import Act, Operation
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, PANEL, RAISED, TEXT, WARNING, fade
from games.quantris.model.drafting import Dot, Site, column_at, span
from games.quantris.model.stepping import Walk
from games.quantris.view.faces import FALLING
from games.quantris.view.gauges import draw_dial
from games.quantris.view.readout import is_entangled
from games.quantris.view.sandbox.scrolling import PITCH, Viewport
from games.quantris.view.sandbox.symbols import BLOCK, INK, bit_name, draw_tool, spell_condition
from games.quantris.view.trace import Stretch
from games.quantris.view.wires import draw_band, draw_bare, look_of

LABELS, RULER = 50, 22

_CHOSEN, _SKIPPED = replace(FALLING, width=1.0), replace(BLOCK, body=0, edge=0.6)


def ruler_of(view: Viewport) -> Box:
    return Box(view.box.x, view.box.y - RULER, view.box.width, RULER)


def draw_diagram(
    canvas: Canvas, view: Viewport, walk: Walk, cursor: int, chosen: Site | None
) -> None:
    box = view.box
    with canvas.clip(Box(box.x - LABELS, box.y, box.width + LABELS, box.height)):
        for wire in view.rows:
            y = view.level(wire)
            if chosen == Site(-1, wire):
                canvas.rect(Box(box.x - LABELS, y - 12, LABELS - 2, 24), LINE, 6)
            canvas.text(str(wire), (box.x - 29, y), 12, MUTED, align="right")
            canvas.text("|0⟩" if view.x < PITCH / 2 else "…", (box.x - 6, y), 13, align="right")
    with canvas.clip(box):
        _draw_wires(canvas, view, walk)
        for column in view.columns:
            for operation in column_at(walk.schedule, column):
                picked = chosen.wire if chosen and chosen.column == column else -1
                _draw_operation(canvas, view, walk, column, operation, picked)
        x = view.edge(cursor)
        if cursor < view.depth and x < box.right:
            left = max(x, box.x)
            canvas.rect(box._replace(x=left, width=box.right - left), fade(GROUND, 0.35))
        canvas.rect(Box(x - 1, box.y, 2, box.height), fade(ACCENT, 0.8))
    _draw_ruler(canvas, view, cursor)


def _draw_ruler(canvas: Canvas, view: Viewport, cursor: int) -> None:
    ruler = ruler_of(view)
    with canvas.clip(ruler):
        canvas.rect(ruler.inset(0, 2), PANEL, 5)
        for column in view.columns:
            at = (view.edge(column + 0.5), ruler.centre[1])
            canvas.text(
                str(column + 1), at, 10, MUTED if column < view.depth else LINE, align="centre"
            )
        handle = Box(view.edge(cursor) - 10, ruler.y + 1, 20, RULER - 1)
        canvas.rect(handle, ACCENT, 6)
        canvas.text("↔", handle.centre, 13, GROUND, align="centre", bold=True)


def _draw_wires(canvas: Canvas, view: Viewport, walk: Walk) -> None:
    """A stretch runs from the middle of one column to the middle of the next."""
    for after in range(view.columns.start, view.columns.stop + 1):
        left, right = view.edge(after - 0.5), view.edge(after + 0.5)
        if (blochs := walk.blochs.get(min(after, view.depth))) is None:
            for wire in view.rows:
                draw_bare(canvas, (left, view.level(wire)), right)
            continue
        acted = {wire for each in column_at(walk.schedule, after - 1) for wire in each.wires}
        for wire in view.rows:
            (x, y, z), level = blochs[wire].tolist(), view.level(wire)
            stretch = Stretch(wire, 0, 0, (1 - z) / 2, complex(x, y), is_entangled((x, y, z)))
            ink, thickness = look_of(stretch, view.block, quiet=after > view.depth)
            if stretch.entangled:
                for start in (left, left + PITCH / 3, left + 2 * PITCH / 3):
                    draw_band(canvas, (start, level), start + PITCH / 3 - 1, thickness, ink, True)
            else:
                draw_band(canvas, (left, level), right, thickness, ink)
            if stretch.has_phase and wire in acted:
                phasor = stretch.coherence / abs(stretch.coherence)
                draw_dial(canvas, (view.edge(after), level), 7.5, phasor, ink)


def _draw_operation(
    canvas: Canvas, view: Viewport, walk: Walk, column: int, operation: Operation, picked: int
) -> None:
    x, size, wires = view.edge(column + 0.5), view.block, span(operation)
    result = walk.results.get((column, operation.targets[0]))
    skipped = result == 0 and not operation.collapses
    if len(wires) > 1:
        top = view.level(wires[0])
        canvas.rect(Box(x - 1, top, 2, view.level(wires[-1]) - top), INK)
    for wire, on in operation.controls:
        draw_tool(canvas, Dot(on), (x, view.level(wire)), size)
    style = _CHOSEN if picked in operation.targets else _SKIPPED if skipped else BLOCK
    for wire in operation.targets:
        draw_tool(canvas, operation.action, (x, view.level(wire)), size, style)
    if picked in operation.wires and (picked not in operation.targets or len(wires) > 1):
        frame = Box(x, view.level(picked), 0, 0).centred(size + 6, 0.9 * size + 6)
        canvas.rect(frame, TEXT, 7, stroke=1.5)
    y = view.level(operation.targets[-1])
    if operation.action is Act.MEASURE:
        words = bit_name(walk.schedule, operation.bit) + ("" if result is None else f" ← {result}")
        _tag(canvas, words, x, y + 0.45 * size + 6, lit=True)
    if operation.condition.mask:
        side = -1 if operation.action is Act.MEASURE else 1
        words = f"if {spell_condition(walk.schedule, operation)}"
        _tag(canvas, words, x, y + side * (0.45 * size + 6), lit=not skipped)


def _tag(canvas: Canvas, words: str, x: float, y: float, *, lit: bool) -> None:
    width = min(text_width(words, 9.5), PITCH - 2)
    canvas.rect(Box(x - width / 2 - 1, y - 5.5, width + 2, 11), GROUND, 3)
    canvas.text(words, (x, y), 9.5, WARNING if lit else MUTED, align="centre", width=PITCH - 2)


def draw_target(canvas: Canvas, view: Viewport, site: Site) -> None:
    """Where what is held would go."""
    x, y = view.centre(site.column, site.wire)
    with canvas.clip(view.box):
        if site.between:
            canvas.rect(Box(x - PITCH / 2 - 2, view.box.y, 4, view.box.height), WARNING, 2)
        else:
            frame = Box(x, y, 0, 0).centred(view.block + 10, 0.9 * view.block + 8)
            canvas.rect(frame, WARNING, 8, stroke=2)


def draw_scroll_bars(canvas: Canvas, view: Viewport, across: Box, down: Box, cursor: int) -> None:
    width, height = view.extent
    if width > view.box.width:
        canvas.rect(track := across.centred(across.width, 8), RAISED, 4)
        length = max(track.width * view.box.width / width, 24)
        x = track.x + (track.width - length) * view.x / (width - view.box.width)
        canvas.rect(track._replace(x=x, width=length), MUTED, 4)
        x = track.x + track.width * cursor * PITCH / width
        canvas.rect(Box(x - 1, track.y - 4, 3, 16), ACCENT, 1)
    if height > view.box.height + 1:
        canvas.rect(track := down.centred(6, down.height), RAISED, 3)
        y, length = track.y + track.height * view.y / height, track.height**2 / height
        canvas.rect(track._replace(y=y, height=length), MUTED, 3)

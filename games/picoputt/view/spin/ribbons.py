"""Gate ribbons and flux tubes, where the wave meets them."""

import math
from functools import lru_cache
from itertools import pairwise
from weakref import WeakKeyDictionary

import esper
import numpy as np

from engine import Point, resource
from engine.circuit import Gate
from engine.gfx import Box, Canvas, Frame, Spot
from engine.gfx.blocks import SOLID, draw_gate, gate_colour
from engine.gfx.theme import GROUND, TEXT, fade, mix
from engine.wave import FluxTube, GateLine, Particle, linkage
from engine.wave.grid import Mask
from engine.wave.terrain import Terrain
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.spin.inks import field_ink

_BLOCK_SIZE = 34
_WIDTH, _PITCH, _MOST_CHEVRONS = 15, 17, 60
_TUBE_ROOM, _LABEL_ROOM = 38, 70

Stretch = tuple[Point, Point]

_known: WeakKeyDictionary[Terrain, tuple[int, dict[Stretch, list[Stretch]]]] = WeakKeyDictionary()


def open_stretches(start: Point, end: Point, free: Mask) -> list[Stretch]:
    """The parts of a segment that are on the course and outside walls, the longest first."""
    a, way, size = np.array(start), np.subtract(end, start), np.array(free.shape[::-1])
    shares = np.linspace(0, 1, int(min(4 * np.hypot(*way), 20_000)) + 2)
    points = a + shares[:, None] * way
    x, y = points.clip(0, size - 1).astype(int).T
    clear = ((points >= 0) & (points <= size)).all(axis=1) & free[y, x]
    edges = np.flatnonzero(np.diff(clear, prepend=False, append=False)).reshape(-1, 2)
    found = [(tuple(points[i].tolist()), tuple(points[j - 1].tolist())) for i, j in edges]
    return sorted((it for it in found if it[0] != it[1]), key=lambda it: -math.dist(*it))


def draw_links(canvas: Canvas, frame: Frame, clock: float) -> None:
    for entity, line in esper.get_component(GateLine):
        terrain = resource(Particle).terrain
        if _known.get(terrain, (-1,))[0] != terrain.layout or len(_known[terrain][1]) > 999:
            _known[terrain] = (terrain.layout, {})
        x0, y0, x1, y1 = linkage.placed(entity, line.start, line.end)
        ends, known = ((x0, y0), (x1, y1)), _known[terrain][1]
        if ends not in known:
            known[ends] = open_stretches(*ends, terrain.landscape.free)
        gate = esper.try_component(entity, Gate)
        for rank, (start, end) in enumerate(known[ends]):
            draw_ribbon(canvas, frame.spot(start), frame.spot(end), gate, clock, named=not rank)
    if esper.get_component(FluxTube):
        _draw_tubes(canvas, frame)


def _draw_tubes(canvas: Canvas, frame: Frame) -> None:
    """A close row of equal tubes is drawn smaller, and only its first has a label."""
    tubes = [(frame.spot((x, y)), phase) for x, y, phase in linkage.tubes()]
    gaps = [math.dist(a, b) if p == q else math.inf for (a, p), (b, q) in pairwise(tubes)]
    for (spot, phase), before, after in zip(
        tubes, [math.inf, *gaps], [*gaps, math.inf], strict=False
    ):
        draw_flux(canvas, spot, phase, min(1, max(min(before, after) / _TUBE_ROOM, 0.5)))
    for (spot, phase), before in zip(tubes, [math.inf, *gaps], strict=False):
        if before > _LABEL_ROOM:
            label = f"flux {math.degrees(phase):.4g}°".replace("-", "−")
            tag(canvas, label, (spot[0], spot[1] + 33), field_ink(phase), frame.box)


def draw_ribbon(
    canvas: Canvas, start: Spot, end: Spot, gate: Gate | None, clock: float, named: bool = True
) -> None:
    """Chevrons point the way in which it applies the gate. A mod's bare `GateLine` has no block."""
    colour, length = gate_colour(gate) if gate else TEXT, math.dist(start, end)
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def spot(along: float, onward: float = 0) -> Spot:
        return (start[0] + along * ux - onward * uy, start[1] + along * uy + onward * ux)

    inset = min(_WIDTH / 2, length / 2)
    canvas.line(spot(inset), spot(length - inset), fade(mix(GROUND, colour, 0.3), 0.62), _WIDTH)
    for side in (-_WIDTH / 2, _WIDTH / 2):
        canvas.line(spot(0, side), spot(length, side), fade(colour, 0.9), 1.4)
    count, drift = min(max(int(length / _PITCH), 1), _MOST_CHEVRONS), 1.5 * math.sin(3 * clock)
    for step in range(count):
        along = (step + 0.5) * length / count
        tip = spot(along, 2.5 + drift)
        for side in (-4.5, 4.5):
            canvas.line(spot(along + side, drift - 2.5), tip, colour, 2)
    if gate and (named or length > 2 * _BLOCK_SIZE):
        middle = spot(length / 2)
        edge = 0.45 * _BLOCK_SIZE / max(abs(ux), abs(uy))
        for ink, width in ((fade(GROUND, 0.7), 6), (colour, 3)):
            canvas.arrow(middle, spot(length / 2, edge + 15), ink, width)
        canvas.rect(Box(*middle, 0, 0).centred(_BLOCK_SIZE + 1, _BLOCK_SIZE + 1), GROUND, 7)
        draw_gate(canvas, gate, middle, _BLOCK_SIZE, SOLID)


@lru_cache(maxsize=64)
def _arc(phase: float) -> list[Spot]:
    turn = math.copysign(min(abs(phase), math.tau), phase)
    return [(math.cos(turn * step / 16), -math.sin(turn * step / 16)) for step in range(17)]


def draw_flux(canvas: Canvas, at: Spot, phase: float, size: float = 1) -> None:
    """The sign of its field, in an arc as long as the phase."""
    (x, y), ink, radius = at, field_ink(phase), 14 * size
    canvas.circle(at, 26 * size, fade(ink, 0.5), blur=12 * size)
    canvas.circle(at, 18 * size, GROUND)
    canvas.circle(at, radius + 0.7, fade(ink, 0.4), stroke=1.4)
    canvas.path([(x + radius * u, y + radius * v) for u, v in _arc(phase)], ink, 4 * size)
    draw_field_sign(canvas, at, phase, size)


def draw_field_sign(canvas: Canvas, at: Spot, field: float, size: float = 1) -> None:
    """A dot for out of the screen, and a cross for into it."""
    (x, y), ink, reach = at, field_ink(field), 5 * size
    if field >= 0:
        canvas.circle(at, 4 * size, ink)
    else:
        for slope in (-reach, reach):
            canvas.line((x - reach, y - slope), (x + reach, y + slope), ink, 2.4)

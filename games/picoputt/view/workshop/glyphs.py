"""How parts, goals and bombs are drawn."""

import math
from dataclasses import replace

import esper

from engine import find_resource, resource
from engine.gfx import Box, Canvas, Frame, Spot
from engine.gfx.blocks import SOLID, draw_gate
from engine.gfx.theme import ACCENT, DANGER, GROUND, MUTED, TEXT, WARNING, Colour, fade, mix
from games.picoputt.content.goals import Catcher, Goal, catchers
from games.picoputt.content.relief import Lens
from games.picoputt.content.spin import GateSet, Ribbon
from games.picoputt.content.spin_parts import FLUX_TUBE, MAGNET, RIBBON
from games.picoputt.model.workshop import Bench, Fitting, Parts, Placed, Stock
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.spin.inks import field_ink, ket, named_colour
from games.picoputt.view.spin.ribbons import draw_field_sign, draw_flux


def outline(frame: Frame, piece: Fitting, margin: float = 0) -> list[Spot]:
    """Its corners on the screen, and the first again."""
    along, across = (side / 2 + margin for side in (piece.length, piece.thickness or 0))
    signs = ((1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1))
    return [frame.spot(piece.point(x * along, y * across)) for x, y in signs]


def draw_piece(canvas: Canvas, frame: Frame, piece: Fitting, bulge: float | None = None) -> None:
    """A part that a mod adds is drawn as a plate in its colour. `bulge` is a lens's thickness."""
    part, half = resource(Parts).named[piece.part], piece.length / 2
    colour = named_colour(piece.only) if piece.only else part.colour
    thickness = piece.thickness or 1

    def spot(along: float, across: float = 0) -> Spot:
        return frame.spot(piece.point(along, across))

    def band(along: float, reach: float, ink: Colour, width: float) -> None:
        canvas.line(spot(along, -reach), spot(along, reach), ink, width)

    if part in (RIBBON, FLUX_TUBE):
        pass  # They are drawn as those of a level are.
    elif part == MAGNET:
        canvas.path(outline(frame, piece), field_ink(piece.setting or 0), 1.8)
        # A larger one has room for the ground's own signs.
        if min(piece.length, thickness) * frame.zoom < 70:
            draw_field_sign(canvas, spot(0), piece.setting or 0)
    elif piece.part == "mirror":
        width = max(thickness * frame.zoom * 0.8, 4)
        canvas.line(spot(-half), spot(half), GROUND, width + 3)
        canvas.line(spot(-half), spot(half), mix(colour, MUTED, 0.6), width)
        canvas.line(spot(-half), spot(half), TEXT, width / 2.5)
    elif piece.part == "half-mirror":
        canvas.line(spot(-half), spot(half), fade(GROUND, 0.8), 7)
        canvas.line(spot(-half), spot(half), fade(colour, 0.4), 4.5)
        # As much of it is silvered as it reflects.
        count = min(max(round(piece.length * frame.zoom / 15), 3), 40)
        pitch, share = piece.length / count, (piece.setting or 0) / 100
        for middle in (-half + (n + 0.5) * pitch for n in range(count)):
            reach = max(pitch * share / 2 - 1.5 / frame.zoom, 0)
            canvas.line(spot(middle - reach), spot(middle + reach), mix(colour, TEXT, 0.6), 3)
    elif piece.part == "lens":
        steps = [n / 8 - 1 for n in range(17)]
        for side in (-1, 1):
            face = (spot(half * u, side * (bulge or thickness) / 2 * (1 - u * u)) for u in steps)
            canvas.path(list(face), colour, 2)
        canvas.line(spot(-half), spot(half), fade(colour, 0.35), 1)
    elif piece.part == "detector":
        canvas.path(outline(frame, piece), fade(colour, 0.8), 1.4)
        for rim in (-thickness / 2, thickness / 2):
            canvas.line(spot(-half, rim), spot(half, rim), colour, 4)
        canvas.circle(spot(0), 8, colour, stroke=1.6)
        canvas.circle(spot(0), 3.2, colour)
    else:
        count = min(max(round(piece.length * frame.zoom / 3), 2), 120)
        pitch, dark = piece.length / count, piece.part == "absorber"
        for n in range(count):
            ink = mix(GROUND, colour, 0.3 * (n % 2)) if dark else fade(colour, 0.3)
            reach = max(thickness / 2 - 1.5 / frame.zoom, 0)
            band(-half + (n + 0.5) * pitch, reach, ink, pitch * frame.zoom)
        canvas.path(outline(frame, piece), colour, 1.8)


def draw_sample(canvas: Canvas, sort: Stock, centre: Spot) -> None:
    """A small one, for the bag."""
    part = resource(Parts).named[sort.part]
    piece = part.completed(sort.piece((0, 0), 20))
    if part == RIBBON:
        draw_gate(canvas, resource(GateSet).read(piece.gate or Ribbon.gate), centre, 26, SOLID)
    elif part == FLUX_TUBE:
        draw_flux(canvas, centre, math.radians(piece.setting or 0), 0.7)
    piece = replace(piece, length=40, thickness=min(max(1.2 * (piece.thickness or 0), 4), 15))
    draw_piece(canvas, Frame(Box(centre[0], centre[1] - 1, 1, 1), (1, 1)), piece)


def middle_of(frame: Frame, catcher: Catcher) -> Spot:
    xs, ys = zip(*catcher.outline(), strict=True)
    return frame.spot(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))


def _draw_catcher(canvas: Canvas, frame: Frame, catcher: Catcher, name: str, dud: bool) -> None:
    is_goal = isinstance(catcher, Goal)
    colour = ACCENT if isinstance(catcher, Goal) and catcher.at_least else DANGER
    colour = MUTED if dud and not is_goal else colour
    x, y = middle_of(frame, catcher)
    if catcher.rect:
        (left, bottom), (right, top) = frame.spot(catcher.rect[:2]), frame.spot(catcher.rect[2:])
        box = Box(left, top, right - left, bottom - top).inset(1)
        canvas.rect(box, fade(colour, 0.22), 7)
        canvas.rect(box, colour, 7, stroke=2)
    elif catcher.circle:
        canvas.circle((x, y), catcher.circle[2] * frame.zoom, fade(colour, 0.16))
        canvas.circle((x, y), catcher.circle[2] * frame.zoom, colour, stroke=2)
    else:
        corners = [frame.spot(corner) for corner in catcher.outline()]
        canvas.path([*corners, corners[0]], colour, 2)
    if not is_goal:
        canvas.path([(x + 8, y - 18), (x + 15, y - 27), (x + 23, y - 27)], MUTED, 3)
        canvas.circle((x + 25, y - 27), 4, MUTED if dud else WARNING)
        canvas.circle((x, y - 5), 17, GROUND)
        canvas.circle((x, y - 5), 17, colour, stroke=1.5)
        canvas.circle((x - 6, y - 11), 3, fade(TEXT, 0.6))
        y, name = y + 26, f"{name} (dud)" if dud else name
    name += f" for {ket(catcher.only)}" if catcher.only else ""
    canvas.text(name, (x, y), 13, mix(colour, TEXT, 0.4), align="centre", bold=True)


def draw_bench(canvas: Canvas, frame: Frame, _clock: float) -> None:
    bench = find_resource(Bench)
    dud = bool(bench and bench.trials and bench.trials[-1].dud and bench.trials[-1].shares)
    for _, catcher, name in catchers():
        _draw_catcher(canvas, frame, catcher, name, dud)
    for entity, piece in sorted(esper.get_component(Fitting), key=lambda each: each[0]):
        lens = esper.try_component(entity, Lens)
        draw_piece(canvas, frame, piece, lens.thickness if lens else None)
        if piece.only:
            x, y = frame.spot(piece.at)
            tag(canvas, f"{ket(piece.only)} only", (x, y + 22), named_colour(piece.only), frame.box)
        if not esper.has_component(entity, Placed):
            for end in (-1, 1):
                x, y = frame.spot(piece.point(end * piece.length / 2))
                canvas.circle((x, y), 6, GROUND)
                canvas.circle((x, y), 4.6, MUTED)
                canvas.line((x - 2, y - 2), (x + 2, y + 2), GROUND, 1.4)

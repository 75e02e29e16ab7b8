"""Shapes drawn over the course for the entities of the active world."""

import itertools
import math
from collections.abc import Sequence

import esper
from pymunk import Vec2d

from engine import Point
from engine.bodies import ClassicalBall
from engine.gfx import Box, Canvas, Frame, Spot
from engine.gfx.theme import ACCENT, GROUND, TEXT, WARNING, Colour, fade, rgb
from engine.wave import Field, Pose
from games.picoputt.content.detectors import Answer, Detector
from games.picoputt.content.movers import Mover
from games.picoputt.model.components import Hole
from games.picoputt.view.spin.inks import ket, named_colour
from games.picoputt.view.spin.ribbons import draw_links
from games.picoputt.view.spin.signs import draw_signs
from games.picoputt.view.workshop.glyphs import draw_bench

DETECTOR = rgb(0x7FD4FF)
_MOVER = rgb(0xD9A85B)
_FLAG_STRIPS = 13


def dashes(canvas: Canvas, spots: Sequence[Spot], colour: Colour, width: float = 1.4) -> None:
    """A dashed line round a closed outline."""
    for start, end in itertools.pairwise([*spots, spots[0]]):
        count = min(max(round(math.dist(start, end) / 11), 1), 120)
        dx, dy = (end[0] - start[0]) / count, (end[1] - start[1]) / count
        for dash in range(count):
            ends = [(start[0] + dx * (dash + t), start[1] + dy * (dash + t)) for t in (0.25, 0.75)]
            canvas.line(ends[0], ends[1], colour, width)


def ring(canvas: Canvas, centre: Spot, radius: float, colour: Colour, width: float = 1.4) -> None:
    """A dashed circle. It also fills far fewer pixels than a solid one."""
    count = min(max(round(radius / 2), 12), 90)
    angles = (math.tau * step / count for step in range(count))
    spots = [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]
    dashes(canvas, spots, colour, width)


def draw_club(canvas: Canvas, frame: Frame, at: Point, radius: float, colour: Colour) -> None:
    ring(canvas, frame.spot(at), radius * frame.zoom, colour)
    canvas.circle(frame.spot(at), 2, colour)


def draw_hole(canvas: Canvas, frame: Frame, clock: float) -> None:
    """The flag. The cup itself is part of the ground."""
    for _, hole in esper.get_component(Hole):
        x, y = frame.spot(hole.at)
        top, colour = y - 46, named_colour(hole.spin) if hole.spin else ACCENT
        canvas.line((x, y), (x + 20, y + 11), fade(GROUND, 0.45), 2.5)
        canvas.circle((x, y), 3.5, TEXT)
        for strip in range(_FLAG_STRIPS):
            along = strip / _FLAG_STRIPS
            sway, half = math.sin(5 * along - 4 * clock), 8.5 * (1 - along)
            middle, left = top + 9 + 2.5 * along * sway, x + 2 + 26 * along
            canvas.line((left, middle - half), (left, middle + half), colour, 3)
        canvas.line((x, y), (x, top), TEXT, 2.2)


def point_at_hole(canvas: Canvas, frame: Frame, clock: float) -> None:
    for _, hole in esper.get_component(Hole):
        if hole.spin:  # Its label stands there.
            continue
        x, y = frame.spot(hole.at)
        tip = max(y - max(hole.radius * frame.zoom, 50), frame.box.y + 44) - 4 * math.sin(3 * clock)
        canvas.arrow((x + 1, tip - 34), (x + 1, tip - 6), fade(GROUND, 0.5), 4.5)
        canvas.arrow((x, tip - 36), (x, tip - 8), ACCENT, 4.5)


def draw_movers(canvas: Canvas, frame: Frame, _clock: float) -> None:
    for entity, (mover, pose) in esper.get_components(Mover, Pose):
        field = esper.try_component(entity, Field)
        colour = _MOVER if field is None or field.only is None else named_colour(str(field.only))
        if field and field.gain < 0:
            # A hollow carries the wave, which must show through it.
            colour = fade(colour, 0.3)
        for shape in mover.shapes:

            def spot(point: Point, pose: Pose = pose) -> Spot:
                return frame.spot(Vec2d(*point).rotated(pose.angle) + pose.at)

            if shape.segment:
                ends = spot(shape.segment[:2]), spot(shape.segment[2:])
                canvas.line(*ends, colour, shape.thickness * frame.zoom)
                canvas.circle(ends[0], shape.thickness * frame.zoom / 4, GROUND)
            elif shape.circle:
                canvas.circle(spot(shape.circle[:2]), shape.circle[2] * frame.zoom, colour)
            elif shape.rect:
                (left, bottom), (right, top) = spot(shape.rect[:2]), spot(shape.rect[2:])
                canvas.rect(Box(left, top, right - left, bottom - top), colour, 3)
            else:
                corners = [spot(corner) for corner in shape.outline()]
                canvas.path([*corners, corners[0]], colour, 3)


def draw_detectors(canvas: Canvas, frame: Frame, _clock: float) -> None:
    for _, (detector, answer) in esper.get_components(Detector, Answer):
        spots = [frame.spot(corner) for corner in detector.outline(32)]
        usual = named_colour(detector.only) if detector.only else DETECTOR
        colour = WARNING if answer.found else usual
        dashes(canvas, spots, colour)
        name = f"{ket(detector.only)} detector" if detector.only else "Detector"
        name += "" if detector.every else " (E)"
        said = {None: "", True: ": yes", False: ": no"}[answer.found]
        xs, ys = zip(*spots, strict=True)
        inner = frame.box.inset(48, 12)
        x = min(max((min(xs) + max(xs)) / 2, inner.x), inner.right)
        y = max(min(ys) - 9, inner.y)
        canvas.text(name + said, (x, y), 11, colour, align="centre", bold=True)


def draw_ghost(canvas: Canvas, frame: Frame, _clock: float) -> None:
    for _, ghost in esper.get_component(ClassicalBall):
        x, y = frame.spot(ghost.position)
        canvas.circle((x, y), 6.5, fade(GROUND, 0.8))
        canvas.circle((x, y), 5, TEXT, stroke=1.5 * ghost.sunk)
        label = "sunk" if ghost.sunk else "classical"
        canvas.text(label, (x, y + 15), 10, fade(TEXT, 0.8), align="centre")


MARKERS = (draw_bench, draw_movers, draw_detectors, draw_links, draw_hole, draw_signs, draw_ghost)

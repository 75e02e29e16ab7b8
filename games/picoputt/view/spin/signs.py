"""Labels for what tells spins apart: the hole, and things with `only`."""

import esper
from pymunk import Vec2d

from engine import Point, resource
from engine.gfx import Box, Canvas, Frame, text_width
from engine.gfx.bloch import draw_sphere
from engine.gfx.theme import GROUND, fade
from engine.wave import Absorption, Field, Particle, Pose
from games.picoputt.content.goals import bench_entities
from games.picoputt.model.components import Hole
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.spin.inks import POLES, ket, named_colour

_TAG = (76, 22)


def draw_signs(canvas: Canvas, frame: Frame, _clock: float) -> None:
    for _, hole in esper.get_component(Hole):
        if hole.spin:
            _draw_wish(canvas, frame, hole, hole.spin)
    terrain, taken = resource(Particle).terrain, list[Box]()
    for kind, maps in ((Field, terrain.potential), (Absorption, terrain.absorption)):
        if maps.passed_over:
            labelled = bench_entities()  # By the Workshop.
            for entity, field in esper.get_component(kind):
                if field.only is not None and entity not in labelled:
                    x, y = frame.spot(_middle(entity, field, frame))
                    while any(box.holds((x, y)) for box in taken):
                        y += _TAG[1]
                    taken.append(Box(x, y, 0, 0).centred(2 * _TAG[0], 2 * _TAG[1] - 1))
                    name = str(field.only)
                    tag(canvas, f"{ket(name)} only", (x, y), named_colour(name), frame.box)


def _middle(entity: int, field: Field, frame: Frame) -> Point:
    pose = esper.try_component(entity, Pose)
    if field.profile.bounds is None:
        return pose.at if pose else (frame.size[0] / 2, frame.size[1] / 2)
    x0, y0, x1, y1 = field.profile.bounds
    middle = Vec2d(x0 + x1, y0 + y1) / 2
    return middle.rotated(pose.angle) + pose.at if pose else middle


def _draw_wish(canvas: Canvas, frame: Frame, hole: Hole, spin: str) -> None:
    """On the far rim, clear of the flag and of the coach's advice."""
    (x, y), colour, text = frame.spot(hole.at), named_colour(spin), f"wants {ket(spin)}"
    width, room = text_width(text, 14, True) + 54, frame.box.inset(60, 22)
    y = max(y - max(hole.radius * frame.zoom, 70), room.y)
    box = Box(min(max(x, room.x), room.right), y, 0, 0).centred(width, 38)
    canvas.rect(box, fade(GROUND, 0.92), 19)
    canvas.rect(box, colour, 19, stroke=1.5)
    draw_sphere(canvas, (box.x + 20, y), 14, POLES[spin], colour)
    canvas.text(text, (box.x + 41, y), 14, colour, bold=True)

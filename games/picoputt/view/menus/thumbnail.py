"""A small picture of a course alone."""

from contextlib import closing, suppress

from engine import EngineError
from engine.ecs import Registry
from engine.files.levels import Level
from engine.gfx import Canvas, Frame, Size, Texture
from games.picoputt.model.components import Course, Options
from games.picoputt.session import open_world, wave_of
from games.picoputt.view.hud.markers import MARKERS
from games.picoputt.view.renderer import Renderer


def thumbnail(canvas: Canvas, size: Size, level: Level[Course], registry: Registry) -> Texture:
    """It lasts as long as the canvas. For a faulty level it is blank: playing says why."""
    canvas.begin(canvas.gpu.target(picture := canvas.gpu.texture(size, 4, "f1")), size)
    frame = Frame(canvas.box.fit(*level.header.size), level.header.size)
    with (
        suppress(EngineError),
        open_world(level, registry, "numpy", 0, Options()) as world,
        world.active(),
        closing(Renderer(canvas.gpu.device, wave_of(world))) as renderer,
    ):
        renderer.draw(canvas, frame.box, 0)
        for marker in MARKERS:
            marker(canvas, frame, 0)
    canvas.flush()
    return picture

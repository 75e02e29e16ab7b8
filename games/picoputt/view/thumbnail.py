"""A picture of the course alone."""

from PIL import Image

from engine.ecs.world import World
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Frame
from engine.platform.offscreen.camera import Camera
from engine.ui.app import App, Scene
from games.picoputt.model.components import Course
from games.picoputt.view.markers import MARKERS
from games.picoputt.view.renderer import Renderer


class _Still(Scene):
    def __init__(self, world: World) -> None:
        self._world = world

    def draw(self, canvas: Canvas) -> None:
        size = self._world.resource(Course).size
        frame, renderer = Frame(canvas.box.fit(*size), size), Renderer(canvas.gpu.context, size)
        with self._world.active():
            renderer.draw(canvas, frame.box, 0)
            for marker in MARKERS:
                marker(canvas, frame, 0)
        renderer.close()


def shoot(camera: Camera, world: World) -> Image.Image:
    app = App()
    app.push(_Still(world))
    return camera.shoot(app)

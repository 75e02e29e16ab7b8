"""Drawing the layers that a game and its mods have registered."""

from engine.core.registry import Layer
from engine.core.world import World
from engine.shell.canvas import Canvas
from engine.shell.frame import Frame


def draw_layers(world: World, canvas: Canvas, frame: Frame) -> None:
    with world.active():
        for layer in world.registry.all(Layer).values():
            layer.draw(canvas, frame)

"""Drawing the layers that a game and its mods have registered."""

from engine.ecs.registry import Layer
from engine.ecs.world import World
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Frame


def draw_layers(world: World, canvas: Canvas, frame: Frame) -> None:
    with world.active():
        for layer in world.registry.all(Layer).values():
            layer.draw(canvas, frame)

from dataclasses import dataclass

import esper

from engine import Mod, Point, Stage, Tick
from engine.shell import Canvas, Frame
from engine.wave import Field, Pose, cosine_well


@dataclass
class Magnet:
    """A well that the player can flip into a hill."""

    at: Point
    radius: float = 30.0
    depth: float = 0.05


def spawn(magnet: Magnet) -> int:
    field = Field(cosine_well(magnet.radius), magnet.depth)
    return esper.create_entity(magnet, Pose(magnet.at), field)


def flip_magnets(tick: Tick) -> None:
    if tick.pressed("flip"):
        for _, (_, field) in esper.get_components(Magnet, Field):
            field.gain = -field.gain


def label_magnets(canvas: Canvas, frame: Frame) -> None:
    for _, (magnet, field) in esper.get_components(Magnet, Field):
        word = "pulls" if field.gain > 0 else "pushes"
        canvas.text(word, frame.spot(magnet.at), align="centre", bold=True)


def setup(mod: Mod) -> None:
    mod.kind("magnet", Magnet, spawn)  # Levels may now hold [[magnet]].
    mod.action("flip", key="F", label="Flip magnets")
    mod.system(Stage.INPUT, flip_magnets)
    mod.layer(label_magnets)

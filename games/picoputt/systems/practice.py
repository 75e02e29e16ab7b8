"""What practice mode adds: taking strokes back, and switching the drag off."""

from dataclasses import dataclass

import esper
import numpy as np

from engine import Tick, despawn, resource
from engine.wave import Drag, Profile
from games.picoputt.model.components import Options
from games.picoputt.systems.detectors import untimed_detectors
from games.picoputt.systems.strokes import read_putt

_MOST_UNDOS = 50


@dataclass
class NoDrag:
    """Marks the sheet of ice that covers the course while drag is off."""


def switch_drag(tick: Tick) -> None:
    if resource(Options).practice:
        for _ in tick.sent("drag"):
            if sheets := esper.get_component(NoDrag):
                despawn(sheets[0][0])
            else:
                esper.create_entity(NoDrag(), Drag(Profile(lambda x, _y: np.ones_like(x)), 0.0))


def remember_stroke(tick: Tick) -> None:
    if tick.commands and resource(Options).practice:
        putts = any(read_putt(command.args).strength for command in tick.sent("putt"))
        if putts or tick.pressed("measure") or (tick.pressed("detect") and untimed_detectors()):
            tick.checkpoint(_MOST_UNDOS)


def undo_stroke(tick: Tick) -> None:
    for _ in tick.sent("undo"):
        tick.undo()

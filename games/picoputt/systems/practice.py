"""What practice mode adds: taking strokes back, and switching the drag off."""

from dataclasses import dataclass, replace

import esper
import numpy as np

from engine import Tick, add_resource, despawn, resource
from engine.wave import Drag, Particle, Profile
from games.picoputt.content.detectors import Detector
from games.picoputt.model.components import Ghost, Options, Progress, Series, Snapshot, Undo
from games.picoputt.model.events import Undone
from games.picoputt.systems.ghost import place_ghost
from games.picoputt.systems.strokes import read_putt

_MOST_SNAPSHOTS = 50


@dataclass
class NoDrag:
    """Marks the sheet of ice that covers the course while drag is off."""


def switch_drag(tick: Tick) -> None:
    for _ in tick.sent("drag") if resource(Options).practice else ():
        if sheets := esper.get_component(NoDrag):
            despawn(sheets[0][0])
        else:
            esper.create_entity(NoDrag(), Drag(Profile(lambda x, _y: np.ones_like(x)), 0.0))


def _is_stroke(tick: Tick) -> bool:
    manual = any(detector.every is None for _, detector in esper.get_component(Detector))
    putts = any(read_putt(command.args).strength for command in tick.sent("putt"))
    return putts or tick.pressed("measure") or (manual and tick.pressed("detect"))


def remember_stroke(tick: Tick) -> None:
    if tick.commands and resource(Options).practice and _is_stroke(tick):
        particle, snapshots = resource(Particle), resource(Undo).snapshots
        balls = (ghost.ball for _, ghost in esper.get_component(Ghost))
        ghost = next(((ball.position, ball.momentum) for ball in balls), None)
        snapshots.append(
            Snapshot(particle.psi, particle.survival, replace(resource(Progress)), ghost)
        )
        del snapshots[:-_MOST_SNAPSHOTS]


def undo_stroke(tick: Tick) -> None:
    for _ in tick.sent("undo"):
        if snapshots := resource(Undo).snapshots:
            last = snapshots.pop()
            resource(Particle).load(last.psi, last.survival)
            add_resource(last.progress)
            rows = resource(Series).rows
            rows[:] = [row for row in rows if row[0] <= last.progress.turn]
            for entity, _ghost in esper.get_component(Ghost):
                despawn(entity)
            if last.ghost and resource(Options).ghost:
                place_ghost(*last.ghost)
            tick.emit(Undone())

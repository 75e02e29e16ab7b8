"""Moving the windmills and gates."""

import esper

from engine import Tick, resource
from engine.wave import Pose
from games.picoputt.content.movers import MAX_SPEED, Mover
from games.picoputt.model.components import TURNS_PER_SECOND, TURNS_PER_TICK, Moving, Progress


def move_obstacles(tick: Tick) -> None:
    fastest = max((moving.speed for _, moving in esper.get_component(Moving)), default=0)
    tick.stride = 1 if fastest * TURNS_PER_TICK > MAX_SPEED else TURNS_PER_TICK
    # Only on whole strides, so that slow motion meets the same barrier as full speed.
    seconds = max(resource(Progress).turn - tick.start % tick.stride, 0) / TURNS_PER_SECOND
    for _, (mover, pose) in esper.get_components(Mover, Pose):
        pose.at, pose.angle = mover.path(seconds)

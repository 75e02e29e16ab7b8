"""Moving the windmills and gates."""

import esper

from engine import Tick, resource
from engine.ecs.tick import Clock
from engine.wave import Pose
from games.picoputt.content.movers import MAX_SHIFT, Mover
from games.picoputt.model.components import TURNS_PER_SECOND, TURNS_PER_TICK, Progress


def move_obstacles(_tick: Tick) -> None:
    clock, turn = resource(Clock), resource(Progress).turn
    movers = esper.get_components(Mover, Pose)
    fastest = max((mover.speed for _, (mover, _) in movers), default=0)
    clock.stride = 1 if fastest * TURNS_PER_TICK > MAX_SHIFT * TURNS_PER_SECOND else TURNS_PER_TICK
    # Only on whole strides, so that slow motion meets the same barrier as full speed.
    seconds = max(turn - clock.now % clock.stride, 0) / TURNS_PER_SECOND
    for _, (mover, pose) in movers:
        mover.body.position, mover.body.angle = mover.path(seconds)
        pose.at, pose.angle = mover.body.position, mover.body.angle

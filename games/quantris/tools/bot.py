"""The bot at the keys of a real game."""

from collections.abc import Iterator

from engine.ecs import World
from games.quantris.model import Tally
from games.quantris.model.forge import Forge
from games.quantris.model.lookahead.advice import Sight, advise, look, plan_for, presses_for
from games.quantris.model.lookahead.arcade_bot import PLANNER, Temper
from games.quantris.model.slow_work import Work

# The bot may never lose, so its score to beat is the one after so many meters.
RIVAL_METERS = 10


def play(world: World, meters: int, pace: int = 0, temper: Temper = PLANNER) -> Work[float]:
    """Play until so many meters have passed or the game ends, and return the score.

    It waits `pace` ticks before each press. No game time passes while it thinks.
    """
    if world.find(Forge):
        yield from _forge(world, pace)
        return world.score.points
    while not world.score.over and world.resource(Tally).meters < meters:
        if sight := look(world):
            yield from _place(world, sight, pace, temper)
        else:
            yield from _wait(world, 1)
    return world.score.points


def _place(world: World, first: Sight, pace: int, temper: Temper) -> Iterator[None]:
    goal = yield from advise(first, temper)
    action = ""
    while action != "drop":
        yield from _wait(world, pace)
        # Gravity moves the piece meanwhile, so find the way afresh for every press.
        now = look(world)
        if now is None or now.stack is not first.stack:
            return
        route = now.stack.route(now.tile, now.where, goal) if goal else ("drop",)
        if not route:
            return
        world.press(action := route[0])
        yield


def _forge(world: World, pace: int) -> Iterator[None]:
    # With no solution, or no room for it, it can only drop the meter and lose.
    plan = (yield from plan_for(world)) or ()
    for start in range(len(plan) + 1):
        for action in presses_for(world, plan[start:]) or presses_for(world, ()) or ():
            yield from _wait(world, pace)
            world.press(action)
            yield
        if world.score.over:
            return


def _wait(world: World, ticks: int) -> Iterator[None]:
    for _ in range(ticks):
        world.advance(1)
        yield

"""The bot's choice of move, from nothing but what is on the player's screen."""

from dataclasses import dataclass

from engine import resource
from games.quantris.bot.beam import search
from games.quantris.bot.solver import meter_landing, solve
from games.quantris.components import Falling, Round, State, Work, optional
from games.quantris.objectives import Objective
from games.quantris.pieces import Pose, Tile
from games.quantris.stack import STEERING, Stack

BEAM_WIDTH = 12


@dataclass(frozen=True)
class Sight:
    stack: Stack
    tile: Tile
    pose: Pose
    coming: tuple[Tile, ...]
    objective: Objective
    last: bool


def look() -> Sight | None:
    """What the active world shows, if it has a piece to place and an objective to meet."""
    falling, this = optional(Falling), resource(Round)
    if not (falling and this.objective):
        return None
    coming = tuple(this.queue[: this.preview])
    return Sight(
        resource(State).stack, falling.tile, falling.pose, coming, this.objective, this.last
    )


def advise(sight: Sight) -> Work[Pose | None]:
    """Where to land the piece, or None if it sees no way to go on."""
    stack, tile, objective = sight.stack, sight.tile, sight.objective
    if tile.is_meter:
        return meter_landing(stack, tile, sight.pose, objective)
    tiles = (tile, *sight.coming)
    if sight.last and tiles[-1].is_meter:
        solution = yield from solve(stack, tiles, objective)
        return solution[0] if solution else None
    pieces = [each for each in tiles if not each.is_meter]
    in_reach = {stack.landing(tile, pose) for pose, _ in stack.paths(tile, sight.pose, STEERING)}
    # If the piece can no longer get to the best places, rank all that are left.
    for queue, width in ((pieces, BEAM_WIDTH), ([tile], 64)):
        for plan in (yield from search(stack, queue, objective, width)):
            if plan.poses and plan.poses[0] in in_reach:
                return plan.poses[0]
    return None

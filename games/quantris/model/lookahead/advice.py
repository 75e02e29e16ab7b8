"""The bot's choice of move, from nothing but what is on the player's screen."""

from dataclasses import dataclass

from engine.ecs import World
from games.quantris.model.arcade import Reactive
from games.quantris.model.components import Deal, Falling, State
from games.quantris.model.forge import Forge
from games.quantris.model.lookahead.arcade_bot import PLANNER, Temper, choose
from games.quantris.model.lookahead.beam import search
from games.quantris.model.lookahead.shortest import Plan, measuring, presses, shortest
from games.quantris.model.lookahead.solver import meter_landing, solve
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import STEERING, Stack

BEAM_WIDTH = 12


@dataclass(frozen=True)
class Sight:
    stack: Stack
    tile: Tile
    where: Placement
    coming: tuple[Tile, ...]
    objective: Objective
    last: bool
    reactive: Reactive | None = None


def look(world: World) -> Sight | None:
    """What a world shows, if it has a piece to place and an objective to meet."""
    falling, this = world.find(Falling), world.resource(Deal)
    if not (falling and this.objective):
        return None
    coming = tuple(this.queue[: this.preview])
    stack = world.resource(State).stack
    reactive = world.find(Reactive)
    return Sight(stack, falling.tile, falling.where, coming, this.objective, this.last, reactive)


def advise(sight: Sight, temper: Temper = PLANNER) -> Work[Placement | None]:
    """Where to land the piece, or None if it sees no way to go on. `temper` is for Arcade."""
    stack, tile, objective = sight.stack, sight.tile, sight.objective
    if sight.reactive:
        identities, seen = sight.reactive.identities, (tile, *sight.coming)
        return (yield from choose(identities, stack, sight.where, seen, objective, temper))
    if tile.is_meter:
        return meter_landing(stack, tile, sight.where, objective)
    tiles = (tile, *sight.coming)
    if sight.last and tiles[-1].is_meter:
        solution = yield from solve(stack, tiles, objective)
        return solution[0] if solution else None
    pieces = [each for each in tiles if not each.is_meter]
    in_reach = {stack.landing(tile, where) for where, _ in stack.paths(tile, sight.where, STEERING)}
    # If the piece can no longer get to the best places, rank all that are left.
    for queue, width in ((pieces, BEAM_WIDTH), ([tile], 64)):
        for plan in (yield from search(stack, queue, objective, width)):
            if plan.placements and plan.placements[0] in in_reach:
                return plan.placements[0]
    return None


def bag_order(world: World) -> list[Tile]:
    """The piece in hand, and then the rest as `next` brings them."""
    falling = world.find(Falling)
    return ([falling.tile] if falling else []) + world.resource(Deal).queue


def plan_for(world: World) -> Work[Plan | None]:
    """The shortest way on in the Forge."""
    bag = [tile for tile in bag_order(world) if not tile.is_meter]
    return shortest(world.resource(State).stack, bag, world.resource(Forge).behaviour)


def presses_for(world: World, plan: Plan) -> list[str] | None:
    """For the plan's first piece, or with none left for the meter."""
    order = bag_order(world)
    if not plan:
        return measuring(order)
    return presses(world.resource(State).stack, order, world.resource(Falling).where, plan[0])

"""Ways to meet an objective with a known queue, checked move by move against the rules."""

from collections.abc import Sequence

from engine import EngineError
from games.quantris.model.lookahead.beam import search
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import Stack

MAX_POSITIONS = 50_000

Placements = tuple[Placement, ...]


class SearchLimitError(EngineError):
    """A puzzle has too many positions to tell whether it can be solved."""


def meter_landing(
    stack: Stack, meter: Tile, start: Placement, objective: Objective
) -> Placement | None:
    """The place that passes and sweeps the most, if any passes."""
    for where in sorted(stack.landings(meter, start), key=lambda where: -where.column):
        if objective.judge(stack.state_before(where.column), where.wire).passed:
            return where
    return None


def routes(
    stack: Stack, tiles: Sequence[Tile], placements: Placements
) -> list[tuple[str, ...]] | None:
    """The presses for each piece, unless one cannot reach its place."""
    found = []
    for tile, where in zip(tiles, placements, strict=True):
        if not (route := stack.route(tile, stack.entry(tile), where)):
            return None
        found.append(route)
        stack = stack.after(tile, where)[0]
    return found


def quick_solution(
    stack: Stack, tiles: Sequence[Tile], objective: Objective, width: int
) -> Work[Placements | None]:
    """A landing for each tile and the meter that ends them. It may miss one that exists."""
    *pieces, meter = tiles
    plans = yield from search(stack, pieces, objective, width, pinned=meter.pinned)
    for plan in [plan for plan in plans if plan.met and len(plan.placements) == len(pieces)][:3]:
        last = meter_landing(plan.stack, meter, plan.stack.entry(meter), objective)
        if last and routes(stack, tiles, (*plan.placements, last)):
            return (*plan.placements, last)
        yield
    return None


def solve(
    stack: Stack, tiles: Sequence[Tile], objective: Objective, width: int = 24
) -> Work[Placements | None]:
    """Like `quick_solution`, but None means that no way exists, tucks and spins included."""
    quick = yield from quick_solution(stack, tiles, objective, width)
    return quick or (yield from _exhaust(stack, tiles, objective, set()))


def _exhaust(
    stack: Stack, tiles: Sequence[Tile], objective: Objective, seen: set[tuple[int, str]]
) -> Work[Placements | None]:
    key = (len(tiles), str(stack.circuit))
    if key in seen or stack.overflows:
        return None
    seen.add(key)
    if len(seen) > MAX_POSITIONS:
        raise SearchLimitError(
            f"No solution turned up in {MAX_POSITIONS:,} positions, and there are more. "
            "With fewer pieces or wires the search can finish."
        )
    yield
    tile, *rest = tiles
    if not rest:
        last = meter_landing(stack, tile, stack.entry(tile), objective)
        return (last,) if last else None
    for where in stack.landings(tile, stack.entry(tile)):
        if found := (yield from _exhaust(stack.after(tile, where)[0], rest, objective, seen)):
            return (where, *found)
    return None

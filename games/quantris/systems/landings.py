"""What follows a landing: measuring, clearing, losing, and the new state."""

from collections.abc import Callable

import esper

from engine import Score, Started, Tick, add_resource, despawn, find_resource, resource
from games.quantris.model import Board, Cell, Deal, Face, Meter, State, Tally
from games.quantris.model.arcade import Reactive
from games.quantris.model.blocks import Position
from games.quantris.model.components import BLOCK_POINTS, LINE_POINTS
from games.quantris.model.events import BoardChanged, Cleared, Landed, LevelReached, Measured
from games.quantris.model.rules import Levels
from games.quantris.model.stack import closed_up
from games.quantris.systems import blocks


def measure(tick: Tick) -> None:
    if find_resource(Reactive):
        return
    for landed in tick.events(Landed):
        this, tally = resource(Deal), resource(Tally)
        if not (landed.tile.is_meter and this.objective):
            continue
        column, wire = min(landed.cells.values())
        verdict = this.objective.judge(blocks.stack().state_before(column), wire)
        swept: dict[Cell, Face] = {}
        if verdict.passed and not this.last:
            for entity, _ in list(esper.get_component(Meter)):
                despawn(entity)
            swept = _remove_columns(column.__gt__)
        else:
            # Everything stays, so that the player can see why.
            add_resource(verdict)
            (tick.win if verdict.passed else tick.lose)()
        points = BLOCK_POINTS * len(swept) * tally.level
        resource(Score).points += points
        tally.meters += verdict.passed
        tick.emit(Measured(verdict, column, swept, points))


def clear_lines(tick: Tick) -> None:
    if all(landed.tile.is_meter for landed in tick.events(Landed)):
        return
    if full := resource(Board).full_columns(blocks.stack().grid):
        tally = resource(Tally)
        # A mod's longer piece can clear more than four.
        points = LINE_POINTS[min(len(full), 4)] * tally.level
        resource(Score).points += points
        tally.lines += len(full)
        tick.emit(Cleared(_remove_columns(full.__contains__), len(full), points))


def _remove_columns(doomed: Callable[[int], bool]) -> dict[Cell, Face]:
    """Remove whole columns, so that no control loses its target, and close up the rest."""
    removed, kept = {}, {}
    for entity, (cell, face) in blocks.resting().items():
        if doomed(cell[0]):
            removed[cell] = face
            despawn(entity)
        else:
            kept[entity] = cell
    places = closed_up(kept.values())
    for entity, (column, _) in kept.items():
        esper.component_for_entity(entity, Position).column = places[column]
    return removed


def lose_on_overflow(tick: Tick) -> None:
    if tick.events(Landed) and blocks.stack().overflows and not find_resource(Reactive):
        tick.lose("A block came to rest beyond the right edge.")


def raise_level(tick: Tick) -> None:
    if (levels := find_resource(Levels)) and tick.events(Measured):
        tally = resource(Tally)
        if (level := 1 + tally.meters // levels.meters_each) > tally.level:
            tally.level = level
            tick.emit(LevelReached(level))


def simulate(tick: Tick) -> None:
    if [*tick.events(BoardChanged), *tick.events(Started)] or not find_resource(State):
        stack = blocks.stack()
        add_resource(State(stack, stack.circuit.statevector()))

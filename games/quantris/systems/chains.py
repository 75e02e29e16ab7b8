"""What follows a landing in Arcade and Versus: the meter's sample, settling and reactions.

A `Cascade` takes one step at a time, with a pause after each for the player to follow it.
"""

from collections.abc import Iterable
from dataclasses import replace

import esper

from engine import (
    Score,
    Tick,
    add_resource,
    despawn,
    find_resource,
    remove_resource,
    resource,
)
from games.quantris.content.arcade import known_identities
from games.quantris.model import Cell, Deal, Face, Meter, Tally
from games.quantris.model.arcade import (
    SUSPENSE,
    Cascade,
    Chained,
    Feats,
    LifeLost,
    Lives,
    Reacted,
    Reactive,
    Sampled,
    bet,
    link_points,
)
from games.quantris.model.blocks import Position
from games.quantris.model.events import BoardChanged, Landed, Measured
from games.quantris.model.identities import bricks_of, grid_of, settled
from games.quantris.systems import blocks

SUSPENSE_TICKS, SETTLE_TICKS, REACT_TICKS, SWEEP_TICKS = 45, 7, 26, 40


def learn_identities(tick: Tick) -> None:
    if find_resource(Feats):
        add_resource(Reactive(known_identities(tick)))


def due(tick: Tick) -> Cascade | None:
    """The cascade, if it is time for its next step."""
    cascade = find_resource(Cascade)
    ready = cascade and cascade.due <= tick.start + tick.steps and not resource(Score).over
    return cascade if ready else None


def pause(tick: Tick, ticks: int) -> None:
    resource(Cascade).due = tick.start + tick.steps + ticks
    tick.emit(BoardChanged())


def _remove(cells: Iterable[Cell]) -> dict[Cell, Face]:
    doomed, removed = set(cells), {}
    for entity, (cell, face) in blocks.resting().items():
        if cell in doomed:
            removed[cell] = face
            despawn(entity)
    return removed


def start_cascade(tick: Tick) -> None:
    if find_resource(Reactive):
        for landed in tick.events(Landed):
            add_resource(cascade := Cascade(tick.start))
            if landed.tile.is_meter and (objective := resource(Deal).objective):
                cascade.meter = min(landed.cells.values())
                if 0 < bet(blocks.stack(), cascade.meter, objective, 1).chance < 1:
                    pause(tick, SUSPENSE_TICKS)
                    tick.play(SUSPENSE)


def sample_meter(tick: Tick) -> None:
    cascade = due(tick)
    if not (cascade and (cell := cascade.meter) and (objective := resource(Deal).objective)):
        return
    tally, feats, cascade.meter = resource(Tally), resource(Feats), None
    offer = bet(blocks.stack(), cell, objective, tally.level)
    read = tick.random("meter").choice(len(offer.chances), p=offer.chances / offer.chances.sum())
    hit = bool(objective.chances[read])
    for entity, _ in list(esper.get_component(Meter)):
        despawn(entity)
    resource(Score).points += (points := offer.points * hit)
    tally.meters += 1
    found = objective.judge(blocks.stack().state_before(cell[0]), cell[1])
    verdict = replace(found, chances=offer.chances, miss=float(not hit))
    tick.emit(Measured(verdict, cell[0], _remove(offer.cone), points))
    tick.emit(Sampled(format(read, f"0{objective.size}b")[::-1], offer.chance, hit, cell, points))
    if hit:
        feats.hits += 1
        feats.longest_odds = min(feats.longest_odds, offer.chance)
    else:
        _lose_life(tick, {}, "The meter missed, and that was the last life.")
    pause(tick, SWEEP_TICKS)


def _lose_life(tick: Tick, wiped: dict[Cell, Face], last_words: str) -> None:
    lives = resource(Lives)
    lives.left -= 1
    tick.emit(LifeLost(lives.left, wiped))
    if lives.left <= 0:
        tick.lose(last_words)


def settle(tick: Tick) -> None:
    if not due(tick):
        return
    stack = blocks.stack()
    bricks, columns = bricks_of(stack.grid)
    places = zip(bricks, columns, settled(bricks, stack.board.wires)[0], strict=True)
    moves = {(old, wire): new for it, old, new in places if new != old for wire in it.wires}
    for entity, (cell, _) in blocks.resting().items():
        if cell in moves:
            esper.component_for_entity(entity, Position).column = moves[cell]
    if moves:
        pause(tick, SETTLE_TICKS)


def react(tick: Tick) -> None:
    if not (cascade := due(tick)):
        return
    bricks, columns = bricks_of(blocks.stack().grid)
    if not (reactions := resource(Reactive).identities.reactions(bricks)):
        return
    cascade.links += 1
    events = []
    for identity, places, anchor in reactions:
        before = _remove(grid_of(identity.run, (columns[at] for at in places)))
        after: dict[Cell, Face] = {}
        after |= identity.result.symbols(columns[anchor]) if identity.result else {}
        for cell, face in after.items():
            blocks.spawn_block(cell, face)
        events.append(Reacted(str(identity), before, after, cascade.links))
        tick.emit(events[-1])
    points = link_points(reactions, cascade.links) * resource(Tally).level
    resource(Score).points += points
    resource(Feats).longest_chain = max(resource(Feats).longest_chain, cascade.links)
    tick.emit(Chained(cascade.links, tuple(events), points))
    pause(tick, REACT_TICKS)


def end_cascade(tick: Tick) -> None:
    if not due(tick):
        return None
    if not (stack := blocks.stack()).overflows:
        return remove_resource(Cascade)
    # The last stack stays, so that the player can see why.
    wiped = _remove(stack.grid) if resource(Lives).left > 1 else {}
    _lose_life(tick, wiped, "The stack overflowed, and that was the last life.")
    return pause(tick, SWEEP_TICKS)

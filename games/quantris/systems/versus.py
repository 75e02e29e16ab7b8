"""The other board and its player, and error gates, in modes with `Crossfire`."""

from functools import partial

from engine import (
    TICKS_PER_SECOND,
    Command,
    CommandError,
    Score,
    Tick,
    add_resource,
    find_resource,
    resource,
)
from games.quantris.content.arcade import ERRORS
from games.quantris.content.modes import Mode
from games.quantris.model import Board, Cell, Deal, Face, Tally
from games.quantris.model.arcade import Cascade, Chained, LifeLost, Reactive, link_errors
from games.quantris.model.blocks import Transform
from games.quantris.model.events import LevelReached
from games.quantris.model.identities import Brick, bricks_of, settled
from games.quantris.model.stack import MOVES
from games.quantris.model.versus import (
    HUMAN,
    STRENGTHS,
    Crossfire,
    ErrorsComing,
    ErrorsLanded,
    ErrorsSent,
    Opponent,
    SecondBoard,
    Stray,
    Threat,
)
from games.quantris.systems import blocks, chains

WARNING_TICKS = 3 * TICKS_PER_SECOND
MOST_AT_ONCE = 18
MOST_WAITING = 36
# The pieces that are always left between errors landing and the meter.
PIECES_TO_MEND = 3
SECOND_MOVES = {f"second_{move}": move for move in (*MOVES, "drop")}


def seat_opponent(_: Tick) -> None:
    if find_resource(Crossfire) and not find_resource(SecondBoard):
        opponent = Opponent(resource(Mode))
        if last := find_resource(Opponent):
            opponent.name = last.name
            last.close()
        add_resource(opponent)


def choose_opponent(tick: Tick) -> None:
    if not (opponent := find_resource(Opponent)):
        return
    for command in tick.sent("opponent"):
        if (name := command.args.get("name")) not in (names := (*STRENGTHS, HUMAN)):
            raise CommandError(f"The opponent must be one of {', '.join(names)}, not {name!r}.")
        if tick.start >= TICKS_PER_SECOND:
            raise CommandError("The opponent can be chosen only in a game's first second.")
        opponent.name = str(name)


def pass_on_keys(tick: Tick) -> None:
    if not (tick.commands and (opponent := find_resource(Opponent))):
        return
    for command in tick.commands:
        if command.action == "repeat":
            opponent.world.send(command)
        elif move := SECOND_MOVES.get(command.action):
            if opponent.name != HUMAN:
                raise CommandError(f"The bot has the second board. Choose the opponent '{HUMAN}'.")
            if not resource(Score).over:
                opponent.world.send(Command(move, released=command.released))


def play_opponent(tick: Tick) -> None:
    opponent = find_resource(Opponent)
    if not opponent or resource(Score).over:
        return
    for _ in range(tick.steps):
        # The bot's choices are recorded, so that a replay outlives a change to how it thinks.
        opponent.play(partial(tick.settle, "opponent"))
        opponent.world.advance(1)


def send_errors(tick: Tick) -> None:
    """A chain that errors set off by landing was nobody's work, and sends none."""
    fire, cascade = find_resource(Crossfire), find_resource(Cascade)
    if not (fire and cascade) or cascade.struck:
        return
    for chained in tick.events(Chained):
        if count := link_errors(len(chained.reactions), chained.link):
            parried = min(count, len(fire.incoming))
            del fire.incoming[:parried]
            fire.outgoing += count - parried
            tick.emit(ErrorsSent(count - parried, parried))


def exchange_errors(tick: Tick) -> None:
    if opponent := find_resource(Opponent):
        here, there = resource(Crossfire), opponent.world.resource(Crossfire)
        for sender, receiver in ((here, there), (there, here)):
            receiver.received += sender.outgoing
            sender.outgoing = 0
        if (score := opponent.world.score).lost:
            tick.win("The other board is out of lives.")
        elif score.won:
            tick.lose(score.reason or "The other board has won.")


def share_level(tick: Tick) -> None:
    """The faster player sets the speed for both, so that dawdling is no defence."""
    if opponent := find_resource(Opponent):
        here, there = resource(Tally), opponent.world.resource(Tally)
        if there.level > here.level:
            tick.emit(LevelReached(there.level))
        here.level = there.level = max(here.level, there.level)


def warn_of_errors(tick: Tick) -> None:
    """Spread them over the wires, each as a gate that nothing now there would cancel."""
    if not (fire := find_resource(Crossfire)):
        return
    # However long a chain is, it takes only one life.
    if any(lost.wiped for lost in tick.events(LifeLost)):
        fire.incoming.clear()
    count, fire.received = min(fire.received, MOST_WAITING - len(fire.incoming)), 0
    if not count:
        return
    random, identities = tick.random("errors"), resource(Reactive).identities
    bricks = bricks_of(blocks.stack().grid)[0] + [
        Brick(it.gate, (it.wire,)) for it in fire.incoming
    ]
    for _ in range(count):
        load = [threat.wire for threat in fire.incoming]
        wire = min(random.permutation(resource(Board).wires).tolist(), key=load.count)
        choices = [Brick(ERRORS[index], (wire,)) for index in random.permutation(len(ERRORS))]
        bricks.append(min(choices, key=lambda it: len(identities.reactions([*bricks, it]))))
        fire.incoming.append(Threat(bricks[-1].gate, wire, tick.start + WARNING_TICKS))
    tick.emit(ErrorsComing(count))


def land_errors(tick: Tick) -> None:
    """Once between pieces, and never so near the meter that they could not be corrected."""
    cascade, fire = chains.due(tick), find_resource(Crossfire)
    if not (cascade and fire) or cascade.struck or 0 < len(resource(Deal).queue) <= PIECES_TO_MEND:
        return
    if not (ripe := [it for it in fire.incoming[:MOST_AT_ONCE] if it.due <= tick.start]):
        return
    del fire.incoming[: len(ripe)]
    heights = settled(bricks_of(blocks.stack().grid)[0], resource(Board).wires)[1]
    landed: dict[Cell, Face] = {}
    for threat in ripe:
        landed[cell := (heights[threat.wire], threat.wire)] = threat.gate
        # It is drawn from the edge, and so flies in.
        edge = Transform(max(resource(Board).columns, cell[0]), threat.wire)
        blocks.spawn_block(cell, threat.gate, Stray(), edge)
        heights[threat.wire] += 1
    cascade.struck, cascade.links = True, 0
    tick.emit(ErrorsLanded(landed))
    chains.pause(tick, chains.REACT_TICKS)

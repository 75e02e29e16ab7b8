"""Choosing from the bag, and testing a behaviour, in puzzles that have a `Forge`."""

from engine import Score, Tick, add_resource, find_resource, resource
from games.quantris.model import Deal, Falling, State, Tally
from games.quantris.model.behaviour import deciding
from games.quantris.model.events import Landed, Measured
from games.quantris.model.forge import Forge, Helped, cycled, meter_in_hand
from games.quantris.systems import blocks


def cycle_bag(tick: Tick) -> None:
    forge, falling = find_resource(Forge), blocks.in_play()
    if forge and falling and tick.pressed("next"):
        this = resource(Deal)
        this.queue = cycled([falling.tile, *this.queue])
        blocks.remove_piece()


def note_help(tick: Tick) -> None:
    forge, asked = find_resource(Forge), tick.pressed("hint") or tick.pressed("bot_move")
    if forge and asked and not resource(Score).won:
        add_resource(Helped())


def remember_meter(tick: Tick) -> None:
    # Here it can be dropped before any piece, or by a slip, so it is a move of its own.
    falling = find_resource(Falling)
    if find_resource(Forge) and falling and falling.landed and falling.tile.is_meter:
        tick.checkpoint()


def try_inputs(tick: Tick) -> None:
    """The meter tries every input. It comes to hand by itself once all would pass."""
    if not (forge := find_resource(Forge)):
        return
    for landed in tick.events(Landed):
        this, circuit = resource(Deal), resource(State).stack.circuit
        if not landed.tile.is_meter:
            if forge.behaviour.met_by(circuit):
                this.queue = meter_in_hand(this.queue)[0]
            continue
        trial = deciding(forge.behaviour.trials(circuit))
        points = 0
        if trial.verdict.passed:
            points = forge.medal(forge.used(this.queue), bool(find_resource(Helped))).value
            resource(Score).points += points
            resource(Tally).meters += 1
            tick.win()
        else:
            tick.lose(f"Input: {trial.given}. Wanted: {trial.wanted}. Found: {trial.found}.")
        tick.emit(Measured(trial.verdict, min(landed.cells.values())[0], {}, points))

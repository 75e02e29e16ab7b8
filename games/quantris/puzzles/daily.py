"""A puzzle for each date, the same on every machine.

Results are kept by date, so any change here that changes a day's puzzle needs a new name for it.
"""

import math
from contextlib import suppress
from datetime import date
from functools import lru_cache

import numpy as np

from engine.circuit.analysis import bloch_vector
from engine.circuit.gates import H, S, T, X, Z
from engine.circuit.operations import Operation
from games.quantris.model import Board, Stack
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.lookahead.shortest import luck, shortest, written_out
from games.quantris.model.objectives import prepared_by
from games.quantris.model.pieces import meter
from games.quantris.model.slow_work import finish
from games.quantris.puzzles.writer import circuit_of, puzzle_text, sorted_bag, step_of

_WIRES, _LENGTH, _PARS = 3, 9, range(5, 7)
# Well under one in a hundred, as it is only an estimate.
_GAMES, _MOST_LUCK = 2000, 0.003
_SINGLES, _CONTROLLED = (H, H, H, X, Z, S, S, T), (X, X, Z)
_WORDS = {
    "acts_as": (
        "Do just what the circuit below does, on every input, with fewer gates.",
        "Slide each gate past those that it commutes with, and see what cancels or merges.",
    ),
    "state": (
        "Make the state that the circuit below makes, with fewer gates.",
        "Only the input 000 matters, so work from the wanted state and not from the circuit.",
    ),
}


def daily_name(day: date) -> str:
    return f"daily-{day.isoformat()}"


def day_named(name: str) -> date | None:
    with suppress(ValueError):
        if name == daily_name(day := date.fromisoformat(name.removeprefix("daily-"))):
            return day
    return None


def _draw(random: np.random.RandomState) -> list[Operation]:
    """A circuit in which no gate directly follows its like."""
    operations: list[Operation] = []
    while len(operations) < _LENGTH:
        if random.randint(5) < 2:
            top, way = random.randint(_WIRES - 1), random.randint(2)
            gate = _CONTROLLED[random.randint(len(_CONTROLLED))]
            new = Operation(gate, (top + way,), ((top + 1 - way, 1),))
        else:
            new = Operation(_SINGLES[random.randint(len(_SINGLES))], (random.randint(_WIRES),))
        before = [each for each in operations if set(each.wires) & set(new.wires)][-1:]
        if not any(set(it.wires) == set(new.wires) and it.action is new.action for it in before):
            operations.append(new)
    return operations


@lru_cache(maxsize=4)
def daily_text(day: date) -> str:
    """A random circuit to shorten: its whole behaviour on even days, and its state on odd ones."""
    # Unlike Generator's, this stream is the same in every release of numpy.
    random = np.random.RandomState(day.toordinal())
    kind, stack = list(_WORDS)[day.toordinal() % 2], Stack(Board(15, _WIRES, False), {})
    while True:
        operations = _draw(random)
        circuit = circuit_of(_WIRES, operations)
        bag = sorted_bag([step_of(each).tile for each in operations])
        behaviour = Behaviour.like("", circuit)
        if kind == "state":
            # A state with no entanglement, such as 111, is a dull one to make.
            vector = circuit.statevector()
            if all(math.hypot(*bloch_vector(vector, wire)) > 0.999 for wire in range(_WIRES)):
                continue
            behaviour = Behaviour.reaching(prepared_by("", circuit), _WIRES, 0)
        plan = finish(shortest(stack, bag, behaviour, most=_PARS[-1])) or ()
        joined = {step.wire for step in plan if step.tile.shape.size > 1}
        hard = len(plan) in _PARS and len(joined) == _WIRES - 1
        if hard and luck(stack, bag, behaviour, _GAMES) < _MOST_LUCK:
            break
    keys = {
        "name": f"Daily puzzle, {day.isoformat()}",
        "task": _WORDS[kind][0],
        "hint": _WORDS[kind][1],
        "explanation": "No shorter circuit than par can be made from this bag.",
        "objective": "Shorter",
        kind: circuit,
        "par": len(plan),
        "solution": written_out(stack, [*bag, meter(_WIRES, 0)], plan),
    }
    return puzzle_text(_WIRES, bag, keys)

"""Running a circuit. A measurement or a reset midway can split one run into two."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np

from engine.circuit import analysis, kronecker
from engine.circuit.errors import CircuitError
from engine.circuit.gates import Amplitudes, Reals
from engine.circuit.operations import Act, Operation, Schedule

MAX_SPLITS = 1024
# A chance below this is rounding: its amplitude is under 1e-10.
_NEVER = 1e-20

# An operation with its column.
Step = tuple[int, Operation]
# How a run's weight divides between the outcomes 0 and 1 of a step, given the chance of 1.
Divide = Callable[[Step, float, float], tuple[float, float]]


def separate(schedule: Schedule) -> tuple[list[Step], list[Operation]]:
    """The steps to run, and the final measurements, on which nothing later depends."""
    steps, final, wires, bits = [], [], set[int](), 0
    for column in reversed(range(len(schedule.columns))):
        for operation in reversed(schedule.columns[column]):
            plain = operation.action is Act.MEASURE and not operation.condition.mask
            if plain and operation.targets[0] not in wires and not operation.written & bits:
                final.append(operation)
            else:
                steps.append((column, operation))
                wires.update(operation.wires)
                bits |= operation.condition.mask | operation.written
    return steps[::-1], final[::-1]


def _runs(
    steps: Sequence[Step], wires: int, weight: float, divide: Divide
) -> Iterator[tuple[float, Amplitudes, int]]:
    """The weight, the last state and the classical bits of each run."""
    start = np.zeros(2**wires, np.complex128)
    start[0] = 1
    waiting = [(weight, start, 0, 0)]
    while waiting:
        weight, state, bits, first = waiting.pop()
        gates = []
        for index in range(first, len(steps)):
            operation = steps[index][1]
            if bits & operation.condition.mask == operation.condition.value:
                if operation.collapses:
                    break
                gates.append(operation)
        else:
            yield weight, kronecker.evolve(gates, state, wires), bits
            continue
        found = outcomes(operation, kronecker.evolve(gates, state, wires))
        shares = divide(steps[index], weight, found[1][1]) if len(found) > 1 else (weight,)
        # With the lighter run taken first, few states wait at once.
        for share, (value, _, after) in sorted(zip(shares, found, strict=True), key=_heavier):
            if share:
                written = bits & ~operation.written | value * operation.written
                waiting.append((share, after, written, index + 1))


def _heavier(run: tuple[float, object]) -> float:
    return -run[0]


def outcomes(operation: Operation, state: Amplitudes) -> list[tuple[int, float, Amplitudes]]:
    """The value, the chance and the state after it, for each outcome that can happen."""
    halves = state.reshape(-1, 2, 1 << operation.targets[0])
    found = []
    for value, chance in enumerate(analysis.marginal(state, operation.targets)):
        if chance > _NEVER:
            after = np.zeros_like(halves)
            after[:, value * (operation.action is Act.MEASURE)] = halves[:, value] / chance**0.5
            found.append((value, min(float(chance), 1.0), after.ravel()))
    if len(found) > 1 and operation.action is Act.RESET:
        # Resetting a wire that is not entangled gives one state, whatever the wire held.
        first, second = found[0][2], found[1][2]
        if (abs(second - (first.conj() * second).sum() * first) ** 2).sum() < _NEVER:
            return found[:1]
    return found


def _at_random(random: np.random.Generator) -> Divide:
    def divide(_: Step, shots: float, chance: float) -> tuple[float, float]:
        ones = random.binomial(int(shots), chance)
        return shots - ones, ones

    return divide


def _refuse(step: Step, *_: float) -> tuple[float, float]:
    column, operation = step
    what = "measurement" if operation.action is Act.MEASURE else "reset"
    raise CircuitError(
        f"There is no single state: the {what} of wire {operation.targets[0]} in column {column} "
        "has two outcomes. Use sample() or probabilities(), or give a seed to follow one run."
    )


def statevector(schedule: Schedule, columns: int, seed: int | None) -> Amplitudes:
    steps = [step for step in separate(schedule)[0] if step[0] < columns]
    divide = _refuse if seed is None else _at_random(np.random.default_rng(seed))
    return next(_runs(steps, schedule.wires, 1, divide))[1]


def operator(schedule: Schedule, column: int) -> Amplitudes:
    operations = [operation for index, operation in separate(schedule)[0] if index == column]
    if any(each.collapses or each.condition.mask for each in operations):
        raise CircuitError(
            f"Column {column} has no matrix: it holds a measurement, a reset or a condition."
        )
    identity = np.eye(2**schedule.wires, dtype=np.complex128)
    return kronecker.evolve(operations, identity, schedule.wires).T


def marginal(schedule: Schedule, wires: Sequence[int]) -> Reals:
    """The chances on some wires at the end, over every run."""
    splits = count(1)

    def divide(_: Step, weight: float, chance: float) -> tuple[float, float]:
        if next(splits) > MAX_SPLITS:
            raise CircuitError(
                f"The measurements split this circuit more than {MAX_SPLITS:,} times, which is "
                "the limit for exact chances. Use sample()."
            )
        return weight * (1 - chance), weight * chance

    runs = _runs(separate(schedule)[0], schedule.wires, 1, divide)
    return np.asarray(sum(weight * analysis.marginal(state, wires) for weight, state, _ in runs))


def sample(schedule: Schedule, shots: int, seed: int | None) -> Counter[int]:
    """How often the classical bits end as each number. Shots that go one way share one run."""
    random, counts = np.random.default_rng(seed), Counter[int]()
    steps, final = separate(schedule)
    sources = {operation.bit: operation.targets[0] for operation in final}
    wires, kept = sorted(set(sources.values())), ~sum(1 << bit for bit in sources)
    masks = [sum(1 << bit for bit in sources if sources[bit] == wire) for wire in wires]
    for share, state, bits in _runs(steps, schedule.wires, shots, _at_random(random)):
        chances = analysis.marginal(state, wires)
        drawn = random.multinomial(int(share), chances / chances.sum())
        for outcome in np.flatnonzero(drawn).tolist():
            ones = sum(mask for place, mask in enumerate(masks) if outcome >> place & 1)
            counts[bits & kept | ones] += int(drawn[outcome])
    return counts

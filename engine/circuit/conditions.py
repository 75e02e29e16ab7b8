"""Tests of classical bits. Any test is a list of conditions, of which at most one holds."""

from collections.abc import Iterable, Iterator, Sequence

from engine.circuit.errors import CircuitError
from engine.circuit.operations import Condition, Operation, Schedule, singly

MAX_CASES = 4096

Cases = list[Condition]


def equal(bits: Sequence[int], number: int) -> Cases:
    """The first of the bits is the number's lowest."""
    value = sum((number >> place & 1) << bit for place, bit in enumerate(bits))
    return [] if number >> len(bits) else [Condition(sum(1 << bit for bit in bits), value)]


def _below(bits: Sequence[int], number: int) -> Cases:
    if number >> len(bits):
        return [Condition()]
    places = [place for place in range(len(bits)) if number >> place & 1]
    return [equal(bits[place:], (number >> place) - 1)[0] for place in places]


def compare(bits: Sequence[int], sign: str, number: int) -> Cases:
    if sign in ("==", "!="):
        cases = equal(bits, number)
    else:
        cases = _below(bits, number + (sign in ("<=", ">")))
    return negate(cases) if sign in ("!=", ">", ">=") else cases


def both(first: Cases, second: Cases) -> Cases:
    if len(first) * len(second) > MAX_CASES:
        raise CircuitError(f"this condition has more than the limit of {MAX_CASES:,} cases.")
    return [
        Condition(a.mask | b.mask, a.value | b.value)
        for a in first
        for b in second
        if not (a.value ^ b.value) & a.mask & b.mask
    ]


def negate(cases: Cases) -> Cases:
    rest = [Condition()]
    for mask, value in cases:
        # One case for each bit that can be the highest to differ.
        misses = [Condition(mask & -bit, (value ^ bit) & -bit) for bit in singly(mask)]
        rest = both(rest, misses)
    return rest


def either(first: Cases, second: Cases) -> Cases:
    return first + both(negate(first), second)


def differ(first: Cases, second: Cases) -> Cases:
    return both(first, negate(second)) + both(negate(first), second)


def switch(bits: Sequence[int], labels: Sequence[Sequence[int]]) -> list[Cases]:
    """For each arm, from its numbers. The default is the arm that has none."""
    numbers = [number for arm in labels for number in arm]
    if len(set(numbers)) < len(numbers) or sum(not arm for arm in labels) > 1:
        raise CircuitError("this 'switch' has the same case twice.")
    arms = [[case for number in arm for case in equal(bits, number)] for arm in labels]
    taken = [case for arm in arms for case in arm]
    return [cases if arm else negate(taken) for cases, arm in zip(arms, labels, strict=True)]


def branch(arms: Iterable[tuple[Cases, Sequence[Operation]]]) -> list[Operation]:
    """The operations of an `if` or a `switch`, each with a condition of its own."""
    found, written = [], 0
    for cases, operations in arms:
        for operation in operations:
            for case in cases:
                if case.mask & written:
                    raise CircuitError("this branch goes on after measuring a bit that it tests.")
                merged = both([case], [operation.condition])
                found += [operation._replace(condition=each) for each in merged]
                written |= operation.written
    return found


def tests(condition: Condition, schedule: Schedule) -> Iterator[tuple[str, int | None, int]]:
    """A condition as registers, each with an index or else taken whole, and their values."""
    if condition.mask:
        for name, bits in schedule.registers:
            whole = (1 << len(bits)) - 1
            mask, value = (part >> bits.start & whole for part in condition)
            if mask == whole:
                yield name, None, value
            else:
                yield from (
                    (name, bit.bit_length() - 1, int(value & bit > 0)) for bit in singly(mask)
                )

"""What a gate's name stands for in OpenQASM, and what modifiers and calls make of it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import Angle
from engine.circuit.formats.blocks import Block, Values, Wires
from engine.circuit.formats.library import LIBRARY
from engine.circuit.gates import Gate
from engine.circuit.operations import Operation, inverse
from engine.circuit.rotations import power


class Definition(NamedTuple):
    angles: int
    wires: int
    block: Block


@cache
def built_in(name: str) -> Definition:
    angles, count, make = LIBRARY[name]
    size = len(make(*[0.0] * angles))
    block = Block(size, 0, lambda values, wires: [each.on(wires) for each in make(*values)])
    return Definition(angles, count, block)


def opaque(name: str, angles: int, wires: int) -> Definition:
    """It is refused only where it is used."""
    if name in LIBRARY and LIBRARY[name][:2] == (angles, wires):
        return built_in(name)

    def refuse(*_: object) -> list[Operation]:
        raise CircuitError(f"the gate {name[:40]!r} is opaque: the file does not say what it does.")

    return Definition(angles, wires, Block(1, 0, refuse))


def with_controls(gate: Definition, count: int, on: int) -> Definition:
    def expand(values: Values, wires: Wires) -> list[Operation]:
        controls = tuple((wire, on) for wire in wires[:count])
        return [each.under(controls) for each in gate.block.expand(values, wires[count:])]

    block = Block(gate.block.size, gate.block.depth + 1, expand)
    return Definition(gate.angles, gate.wires + count, block)


def to_power(gate: Definition, exponent: float) -> Definition:
    whole = exponent.is_integer()
    repeats = abs(int(exponent)) if whole else 1

    def expand(values: Values, wires: Wires) -> list[Operation]:
        operations = gate.block.expand(values, wires)
        if whole:
            return (inverse(operations) if exponent < 0 else operations) * repeats
        match operations:
            case [Operation(Gate() as only, [_]) as operation]:
                return [operation._replace(action=power(only, exponent))]
        raise CircuitError("'pow' with a fraction needs a single gate that acts on one wire.")

    block = Block(gate.block.size * (repeats or 1), gate.block.depth + 1, expand)
    return gate._replace(block=block)


def call(gate: Definition, angles: Sequence[Angle], rows: Sequence[Wires]) -> Block:
    """The gate on each row of wires."""

    def expand(values: Values, wires: Wires) -> list[Operation]:
        given = [angle(values) for angle in angles]
        return [each for row in rows for each in gate.block.expand(given, [wires[w] for w in row])]

    return Block(gate.block.size * len(rows) or 1, gate.block.depth, expand)

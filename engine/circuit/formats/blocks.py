"""Parts of a circuit whose size is known before they are expanded, and can be refused at once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from engine.circuit.conditions import Cases, branch
from engine.circuit.limits import check_size
from engine.circuit.operations import Operation

Values = Sequence[float]
Wires = Sequence[int]


@dataclass(frozen=True)
class Block:
    size: int
    """The operations that it gives. Whatever gives none counts as one, as it still takes time."""
    depth: int
    expand: Callable[[Values, Wires], list[Operation]]
    """From the values of its variables, and the wires that its own stand for."""

    def __post_init__(self) -> None:
        check_size(operations=self.size, nesting=self.depth)


def fixed(operations: Sequence[Operation]) -> Block:
    return Block(len(operations) or 1, 0, lambda _, wires: [o.on(wires) for o in operations])


def sequence(blocks: Iterable[Block], deeper: int = 0) -> Block:
    parts, size = [], 0
    for block in blocks:
        check_size(operations=(size := size + block.size))
        parts.append(block)
    return Block(
        size or 1,
        max((part.depth for part in parts), default=0) + deeper,
        lambda values, wires: [each for part in parts for each in part.expand(values, wires)],
    )


def choice(arms: Sequence[tuple[Cases, Block]]) -> Block:
    return Block(
        sum(block.size * (len(cases) or 1) for cases, block in arms) or 1,
        max((block.depth for _, block in arms), default=0) + 1,
        lambda values, wires: branch((cases, block.expand(values, wires)) for cases, block in arms),
    )

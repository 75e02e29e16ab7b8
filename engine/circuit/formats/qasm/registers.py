"""The wires and bits that an OpenQASM program declares, and the operands that name them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.circuit.errors import CircuitError
from engine.circuit.formats.qasm.tokens import Tokens
from engine.circuit.limits import check_size

_KINDS = {
    "quantum": "a quantum register",
    "classical": "a classical register",
    "formal": "a wire of this gate",
}


class Operand(NamedTuple):
    members: range
    whole: bool
    """Whether it is a register, over which a statement is repeated."""


class Registers:
    """Those of one kind, numbered in the order of their declarations."""

    def __init__(self, kind: str) -> None:
        self.kind, self.count = kind, 0
        self.named: dict[str, Operand] = {}

    def declare(self, name: str, size: int | None = None) -> None:
        if name in self.named:
            raise CircuitError(f"{name[:40]!r} is declared twice.")
        start, self.count = self.count, self.count + (1 if size is None else size)
        check_size(**{"bits" if self.kind == "classical" else "wires": self.count})
        self.named[name] = Operand(range(start, self.count), size is not None)

    def read(self, tokens: Tokens) -> Operand:
        # A transpiled circuit names a device's wires $0, $1 and so on, and declares none.
        if self.kind == "quantum" and not self.named and tokens.next[:1] == "$" != tokens.next:
            wire = int(tokens.take()[1:400])
            check_size(wires=wire + 1)
            self.count = max(self.count, wire + 1)
            return Operand(range(wire, wire + 1), whole=False)
        if (name := tokens.name()) not in self.named:
            raise CircuitError(f"{name[:40]!r} is not declared as {_KINDS[self.kind]}.")
        members = self.named[name].members
        if not tokens.skip("["):
            return self.named[name]
        if (index := tokens.whole()) >= len(members):
            cause = f"{name[:40]}[{index}] is past the end of a register of {len(members)}."
            raise CircuitError(cause)
        tokens.expect("]")
        return Operand(members[index : index + 1], whole=False)

    def read_all(self, tokens: Tokens) -> list[int]:
        """The members of every operand up to the end of the statement."""
        operands = tokens.listed(lambda: self.read(tokens), ";")
        return [member for operand in operands for member in operand.members]


def broadcast(operands: Sequence[Operand]) -> list[tuple[int, ...]]:
    """A row for each place in the whole registers, with single members repeated."""
    sizes = {len(members) for members, whole in operands if whole}
    if len(sizes) > 1:
        raise CircuitError(f"these registers differ in size: {sorted(sizes)}.")
    places = range(sizes.pop() if sizes else 1)
    return [tuple(members[place * whole] for members, whole in operands) for place in places]

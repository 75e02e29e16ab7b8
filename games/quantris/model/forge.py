"""What sets a Forge puzzle apart: a bag of pieces taken in any order, a par, and medals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from engine.circuit import Circuit, CircuitError, Control, Gate
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.pieces import Face, Tile
from games.quantris.model.shapes import Shape

SILVER_SLACK = 2


class Medal(IntEnum):
    """Each is the score that it earns, so a best score is a best medal."""

    BRONZE = 100
    SILVER = 200
    GOLD = 300

    @classmethod
    def of(cls, points: float) -> "Medal | None":
        return max((medal for medal in cls if medal <= points), default=None)


class Helped:
    """The player has had a hint. Undo does not take it back."""


@dataclass(frozen=True)
class Forge:
    """A mode's rules switch the bag on by adding this resource."""

    behaviour: Behaviour
    bag: tuple[Tile, ...]
    par: int
    model: Circuit | None = None
    """The circuit whose behaviour it is, to be shown."""

    def used(self, left: Iterable[Tile]) -> int:
        return len(self.bag) - sum(not tile.is_meter for tile in left)

    def medal(self, used: int, helped: bool = False) -> Medal:
        if used <= self.par and not helped:
            return Medal.GOLD
        return Medal.SILVER if used <= self.par + SILVER_SLACK else Medal.BRONZE


def cycled(order: Sequence[Tile]) -> list[Tile]:
    """The piece in hand comes first in an order. It goes to the back, with the rest of its kind."""
    kind = next((index for index, tile in enumerate(order) if tile != order[0]), 0)
    return [*order[kind:], *order[:kind]]


def cycled_to(order: Sequence[Tile], tile: Tile) -> tuple[list[Tile], int]:
    """The order that has a piece in hand, and the presses of `next` that lead to it."""
    order, presses = list(order), 0
    while order.index(tile):
        order, presses = cycled(order), presses + 1
    return order, presses


def meter_in_hand(order: Sequence[Tile]) -> tuple[list[Tile], int]:
    return cycled_to(order, next(tile for tile in order if tile.is_meter))


@cache
def _upright(height: int) -> Shape:
    cells = tuple((0, wire) for wire in range(height))
    return Shape("upright", (cells, cells[::-1])[:height])


@cache
def block_of(gate: Gate) -> Gate:
    """Blocks are found by their exact class, so a gate with angles needs a plain twin."""
    if type(gate) is Gate:
        return gate
    twin = Gate("U", gate.matrix, gate.about, hue=gate.hue)
    twin.name = gate.name
    return twin


def bag_piece(circuit: Circuit) -> Tile:
    """One gate with the controls beside it. It turns end over end."""
    operations = list(circuit.schedule)
    if len(operations) != 1 or not isinstance(gate := operations[0].action, Gate):
        raise CircuitError("a piece in a bag is one gate, with its controls if it has any.")
    (target,), controls = operations[0].targets, dict(operations[0].controls)
    beside = all(abs(wire - target) == 1 for wire in controls)
    if operations[0].condition.mask or circuit.wires > 1 + len(controls) or not beside:
        raise CircuitError("a piece in a bag has no gap or condition, and a control to a side.")
    faces: list[Face] = [
        Control(controls[wire], target - wire) if wire in controls else block_of(gate)
        for wire in range(circuit.wires)
    ]
    # Always the same way up, so that equal pieces are one kind.
    if controls.get(0, -1) < controls.get(circuit.wires - 1, -1):
        faces = [Control(f.on, -f.aim) if isinstance(f, Control) else f for f in faces[::-1]]
    return Tile(_upright(circuit.wires), tuple(faces))

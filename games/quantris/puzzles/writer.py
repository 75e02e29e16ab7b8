"""Making a Forge puzzle's file from a circuit."""

from collections.abc import Iterator, Mapping, Sequence

from engine.circuit import Circuit, CircuitError, runs
from engine.circuit.gates import X
from engine.circuit.operations import Act, Operation, pack
from engine.circuit.rotations import IDLE
from engine.files.literals import write_value
from games.quantris.model import Placement, Tile
from games.quantris.model.forge import bag_piece
from games.quantris.model.lookahead.shortest import Step
from games.quantris.model.objectives import MAX_METER
from games.quantris.puzzles.keys import FORMAT


def circuit_of(wires: int, operations: Sequence[Operation]) -> Circuit:
    return Circuit.of(pack(wires, operations, {}))


def gates_of(circuit: Circuit) -> list[Operation]:
    """Its operations, less the final measurements."""
    if circuit.wires > MAX_METER:
        raise CircuitError(f"has {circuit.wires} wires, and a meter takes at most {MAX_METER}.")
    operations = [each for _, each in runs.separate(circuit.schedule)[0]]
    if any(each.collapses or each.condition.mask for each in operations):
        raise CircuitError("has a measurement midway, a reset or a condition. Use only gates.")
    return [each for each in operations if each.action is not IDLE]


def cnot(control: int, target: int) -> Operation:
    return Operation(X, (target,), ((control, 1),))


def on_neighbours(operation: Operation) -> Iterator[Operation]:
    """The same operation from pieces, whose controls are all beside their targets."""
    action, (target, *other), controls = operation[:3]
    if action is Act.SWAP:
        outer = cnot(other[0], target)
        for each in (outer, cnot(target, other[0]).under(controls), outer):
            yield from on_neighbours(each)
    elif len(controls) > 2:
        raise CircuitError(f"has a gate with {len(controls)} controls, and a piece has up to 2.")
    elif not (far := [wire for wire, _ in controls if abs(wire - target) > 1]):
        yield operation
    elif action is X and controls == ((far[0], 1),) and abs(far[0] - target) == 2:
        middle = (far[0] + target) // 2
        yield from [cnot(far[0], middle), cnot(middle, target)] * 2
    else:
        # Swap a far control one wire towards the target, or past it, and then back.
        wire, way = far[0], 1 if far[0] < target else -1
        if wire + way in operation.wires:
            wire += way
        places = list(range(max(operation.wires) + 1))
        places[wire], places[wire + way] = wire + way, wire
        swap = Operation(Act.SWAP, (wire, wire + way))
        for each in (swap, operation.on(places), swap):
            yield from on_neighbours(each)


def step_of(operation: Operation) -> Step:
    """The piece that is an operation on neighbours, and where it goes."""
    top, wires = min(operation.wires), len(operation.wires)
    piece = circuit_of(wires, [operation.on([wire - top for wire in range(top + wires)])])
    tile = bag_piece(piece)
    turns = range(len(tile.shape.turns))
    return Step(tile, top, next(turn for turn in turns if str(_drawn(tile, turn)) == str(piece)))


def _drawn(tile: Tile, turn: int = 0) -> Circuit:
    return Circuit(tile.shape.size, tile.symbols(Placement(0, 0, turn)))


def sorted_bag(tiles: Sequence[Tile]) -> list[Tile]:
    """In an order that gives nothing away."""
    return sorted(tiles, key=lambda tile: (tile.shape.size, str(_drawn(tile))))


def puzzle_text(wires: int, bag: Sequence[Tile], keys: Mapping[str, object]) -> str:
    """A circuit among the keys is written on lines of its own."""
    lines = {"format": FORMAT, **keys, "board": Circuit(wires)}
    lines["bag"] = [str(_drawn(tile)) for tile in bag]
    lines["solution"] = lines.pop("solution")
    return "".join(
        f'{key} = """\n{value}\n"""\n'
        if isinstance(value, Circuit)
        else f"{key} = {write_value(value)}\n"
        for key, value in lines.items()
    )

"""Choosing pieces, gates and wires, and sampling shots, in modes that have a `Workbench`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from engine import CommandError, Score, Tick, add_resource, despawn, find_resource, resource
from engine.circuit import Control, Gate
from games.quantris.content.gates import H, X
from games.quantris.content.shapes import SINGLE
from games.quantris.model import Board, Deal, Face, Shape, State, Tile
from games.quantris.model.events import BoardChanged, Entered
from games.quantris.model.pieces import cornered
from games.quantris.model.rules import Workbench
from games.quantris.systems import blocks

SHOTS = 1000
MAX_WIRES = 16


def _edits(tick: Tick, action: str) -> Iterator[tuple[Workbench, Mapping[str, Any]]]:
    if tick.commands and (bench := find_resource(Workbench)):
        yield from ((bench, command.args) for command in tick.sent(action))


def shape_fits(shape: Shape, wires: int) -> bool:
    return all(wire < wires for _, wire in cornered(shape.turns[0]))


def _swap_piece(tick: Tick, bench: Workbench, tile: Tile) -> None:
    bench.tile = tile
    if falling := blocks.in_play():
        stays = falling.tile.shape is tile.shape and blocks.stack().fits(tile, falling.where)
        blocks.remove_piece()
        blocks.enter(tick, tile, falling.where if stays else None)


def _with_face(tile: Tile, block: int, face: Face) -> Tile:
    return replace(tile, faces=(*tile.faces[:block], face, *tile.faces[block + 1 :]))


def choose_shape(tick: Tick) -> None:
    for bench, args in _edits(tick, "shape"):
        shape = tick.entry(Shape, args.get("name", ""))
        if not shape_fits(shape, resource(Board).wires):
            raise CommandError(f"The {shape.name} piece needs more wires. Add some first.")
        tile = Tile(shape, (X,) * shape.size)
        if shape.control is not None:
            tile = _with_face(tile, shape.control, Control(1, 1))
        _swap_piece(tick, bench, tile)
        bench.block = 0


def choose_gate(tick: Tick) -> None:
    """Put a gate on the marked block, and mark the next, so that a piece can be typed."""
    for bench, args in _edits(tick, "gate"):
        gate = tick.entry(Gate, args.get("name", ""))
        _swap_piece(tick, bench, _with_face(bench.tile, bench.block, gate))
        bench.block = (bench.block + 1) % bench.tile.shape.size


def cycle_control(tick: Tick) -> None:
    for bench, _ in _edits(tick, "control"):
        if (block := bench.tile.shape.control) is None:
            raise CommandError(
                "This piece cannot carry a control. Choose another, such as the pair."
            )
        following: dict[Face, Face] = {Control(1, 1): Control(0, 1), Control(0, 1): X}
        face = following.get(bench.tile.faces[block], Control(1, 1))
        _swap_piece(tick, bench, _with_face(bench.tile, block, face))


def mark_a_gate_block(tick: Tick) -> None:
    if not (bench := find_resource(Workbench)):
        return
    for entered in tick.events(Entered):
        bench.tile = entered.tile
    bench.block %= bench.tile.shape.size
    if isinstance(bench.tile.faces[bench.block], Control):
        bench.block = (bench.block + 1) % bench.tile.shape.size


def set_wires(tick: Tick) -> None:
    for bench, args in _edits(tick, "wires"):
        count = args.get("count")
        if type(count) is not int or not 1 <= count <= MAX_WIRES:
            raise CommandError(f"The sandbox takes 1 to {MAX_WIRES} wires, not {count!r}.")
        _start_again(tick, bench, count, keep=count)


def wipe(tick: Tick) -> None:
    for bench, _ in _edits(tick, "wipe"):
        _start_again(tick, bench, resource(Board).wires, keep=0)


def _start_again(tick: Tick, bench: Workbench, wires: int, keep: int) -> None:
    """Change the board, keeping the blocks on its first wires. Undo brings back the others."""
    tick.checkpoint()
    stack = blocks.stack()
    doomed = {cell for cell in stack.grid if cell[1] >= keep or cell[0] >= stack.board.columns}
    for (column, wire), face in stack.grid.items():
        # A control and its target go together: half of the pair would be another gate.
        if isinstance(face, Control) and doomed & (
            pair := {(column, wire), (column, wire + face.aim)}
        ):
            doomed |= pair
    for entity, (cell, _) in blocks.resting().items():
        if cell in doomed:
            despawn(entity)
    blocks.remove_piece()
    add_resource(Score(resource(Score).points))
    if not shape_fits(bench.tile.shape, wires):
        bench.tile = Tile(SINGLE, (H,))
    add_resource(replace(stack.board, wires=wires))
    add_resource(Deal([bench.tile]))
    tick.emit(BoardChanged())


def sample(tick: Tick) -> None:
    if tick.events(BoardChanged) and (stale := find_resource(Workbench)):
        stale.counts = None
    for bench, _ in _edits(tick, "sample"):
        # Rounded, so that the last bits of one machine's arithmetic cannot shift the stream.
        chances = (np.abs(resource(State).vector) ** 2).round(12)
        bench.counts = tick.random("shots").multinomial(SHOTS, chances / chances.sum())

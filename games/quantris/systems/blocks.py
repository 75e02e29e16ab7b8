"""Reading and changing block entities. Occupancy is derived here, and never stored."""

import esper

from engine import Score, Tick, add_resource, despawn, find_resource, remove_resource, resource
from engine.circuit import Control, Gate
from games.quantris.model import Board, Cell, Face, Falling, Meter, Placement, Stack, Tile
from games.quantris.model.blocks import Piece, Position
from games.quantris.model.events import Entered

FACES: tuple[type[Face], ...] = (Gate, Control, Meter)


def spawn_block(cell: Cell, face: Face, *more: object) -> int:
    return esper.create_entity(Position(*cell), face, *more)


def resting() -> dict[int, tuple[Cell, Face]]:
    """The blocks at rest, by entity."""
    falling = {entity for entity, _ in esper.get_component(Piece)}
    return {
        entity: (position.cell, face)
        for kind in FACES
        for entity, (position, face) in esper.get_components(Position, kind)
        if entity not in falling
    }


def stack() -> Stack:
    grid = {cell: face for cell, face in resting().values() if not isinstance(face, Meter)}
    return Stack(resource(Board), grid)


def in_play() -> Falling | None:
    """The piece, while it can still be moved."""
    falling = find_resource(Falling)
    return None if falling is None or falling.landed or resource(Score).over else falling


def enter(tick: Tick, tile: Tile, where: Placement | None = None) -> None:
    where = where or stack().entry(tile)
    for index, (cell, face) in enumerate(tile.blocks(where).items()):
        spawn_block(cell, face, Piece(index))
    add_resource(Falling(tile, where, deepest=min(tile.cells(where))[0]))
    tick.emit(Entered(tile))


def place(falling: Falling, where: Placement) -> None:
    """Move the piece's entities, and aim its control anew."""
    falling.where = where
    cells, faces = falling.tile.cells(where), falling.tile.aimed[where.turn]
    for entity, (position, piece) in list(esper.get_components(Position, Piece)):
        position.column, position.wire = cells[piece.index]
        if isinstance(face := faces[piece.index], Control):
            esper.add_component(entity, face)


def remove_piece() -> None:
    for entity, _ in list(esper.get_component(Piece)):
        despawn(entity)
    remove_resource(Falling)

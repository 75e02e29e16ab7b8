"""Putting a game into a chosen position."""

import esper

from engine import add_resource, despawn
from engine.circuit import STANDARD_GATES
from engine.circuit.formats.notation import read_grid
from engine.circuit.gates import Z
from games.quantris.model.components import Deal, Falling, Piece, Position, State, withdraw
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Tile, meter
from games.quantris.model.shapes import Shape
from games.quantris.systems import blocks


def plain(session, shape):
    """A piece of Z gates alone, which leaves wires that are 0 as they are."""
    shape = session.registry.get(Shape, shape)
    return Tile(shape, (Z,) * shape.size)


def arrange(session, board, tile, where=None):
    """Replace the resting blocks with notation or cells, and the falling piece with a tile."""
    grid = (
        read_grid(board, STANDARD_GATES)[1] if isinstance(board, str) else dict.fromkeys(board, Z)
    )
    with session.world.active():
        for entity in list(blocks.resting()):
            despawn(entity)
        for cell, face in grid.items():
            blocks.spawn_block(cell, face)
        withdraw(State)
        blocks.remove_piece()
        where = where or blocks.stack().entry(tile)
        for index, (cell, face) in enumerate(tile.blocks(where).items()):
            blocks.spawn_block(cell, face, Piece(index))
        add_resource(Falling(tile, where, deepest=min(tile.cells(where))[0]))
    session.advance(0)


def arrange_meter(session, board, name, where=None):
    objective = session.registry.get(Objective, name)
    arrange(session, board, meter(objective.size), where)
    with session.world.active():
        add_resource(Deal([], objective))


def cells(session, *having):
    """Where the blocks are, by entity."""
    with session.world.active():
        return {entity: found[0].cell for entity, found in esper.get_components(Position, *having)}


def piece(session):
    return set(cells(session, Piece).values())


def where(session):
    return session.get(Falling).where


def press(session, actions):
    for action in actions.split():
        session.press(action)


def overhear(session, kind):
    """A list that collects one kind of event from now on."""
    heard = []
    session.listeners.append(lambda event: isinstance(event, kind) and heard.append(event))
    return heard

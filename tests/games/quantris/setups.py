"""Putting a game into a chosen position."""

import esper

from engine import despawn
from engine.circuit.gates import STANDARD_GATES, Z
from engine.circuit.notation import read_grid
from engine.core.tick import add_resource
from games.quantris.components import Falling, Piece, Position, Round, State, withdraw
from games.quantris.objectives import Objective
from games.quantris.pieces import Tile, meter
from games.quantris.shapes import Shape
from games.quantris.systems import blocks


def plain(session, shape):
    """A piece of Z gates alone, which leaves wires that are 0 as they are."""
    shape = session.registry.get(Shape, shape)
    return Tile(shape, (Z,) * shape.size)


def arrange(session, board, tile, pose=None):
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
        pose = pose or blocks.stack().entry(tile)
        for index, (cell, face) in enumerate(tile.blocks(pose).items()):
            blocks.spawn_block(cell, face, Piece(index))
        add_resource(Falling(tile, pose, deepest=min(tile.cells(pose))[0]))
    session.advance(0)


def arrange_meter(session, board, name, pose=None):
    objective = session.registry.get(Objective, name)
    arrange(session, board, meter(objective.size), pose)
    with session.world.active():
        add_resource(Round([], objective))


def cells(session, *having):
    """Where the blocks are, by entity."""
    with session.world.active():
        return {entity: found[0].cell for entity, found in esper.get_components(Position, *having)}


def piece(session):
    return set(cells(session, Piece).values())


def pose(session):
    return session.get(Falling).pose


def press(session, actions):
    for action in actions.split():
        session.press(action)


def overhear(session, kind):
    """A list that collects one kind of event from now on."""
    heard = []
    session.listeners.append(lambda event: isinstance(event, kind) and heard.append(event))
    return heard

"""Putting a game into a chosen position."""

import esper

from engine import add_resource, despawn, remove_resource
from engine.circuit import STANDARD_GATES
from engine.circuit.formats.notation import read_grid
from engine.circuit.gates import Z
from games.quantris.model.blocks import Piece, Position
from games.quantris.model.components import Deal, Falling, State
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Tile, meter
from games.quantris.model.shapes import Shape
from games.quantris.systems import blocks


def plain(world, shape):
    """A piece of Z gates alone, which leaves wires that are 0 as they are."""
    shape = world.registry.get(Shape, shape)
    return Tile(shape, (Z,) * shape.size)


def arrange(world, board, tile, where=None):
    """Replace the resting blocks with notation or cells, and the falling piece with a tile."""
    grid = (
        read_grid(board, STANDARD_GATES)[1] if isinstance(board, str) else dict.fromkeys(board, Z)
    )
    with world.active():
        for entity in list(blocks.resting()):
            despawn(entity)
        for cell, face in grid.items():
            blocks.spawn_block(cell, face)
        remove_resource(State)
        blocks.remove_piece()
        where = where or blocks.stack().entry(tile)
        for index, (cell, face) in enumerate(tile.blocks(where).items()):
            blocks.spawn_block(cell, face, Piece(index))
        add_resource(Falling(tile, where, deepest=min(tile.cells(where))[0]))
    world.advance(0)


def arrange_meter(world, board, name, where=None):
    objective = world.registry.get(Objective, name)
    arrange(world, board, meter(objective.size), where)
    with world.active():
        add_resource(Deal([], objective))


def cells(world, *having):
    """Where the blocks are, by entity."""
    with world.active():
        return {entity: found[0].cell for entity, found in esper.get_components(Position, *having)}


def piece(world):
    return set(cells(world, Piece).values())


def where(world):
    return world.resource(Falling).where


def press(world, actions):
    for action in actions.split():
        world.press(action)


def overhear(world, kind):
    """A list that collects one kind of event from now on."""
    heard = []
    world.listeners.append(lambda event: isinstance(event, kind) and heard.append(event))
    return heard

"""The oracle is upright SRS, written out here as it is usually published."""

import esper
import numpy as np
import pytest

from engine.circuit import Control
from engine.circuit.gates import H, X
from games.quantris.content.shapes import TETROMINOES
from games.quantris.model.blocks import Piece, Position
from games.quantris.model.components import Tally
from games.quantris.model.pieces import Placement, Tile, random_tile
from tests.games.quantris.setups import arrange, cells, piece, plain, where

UPRIGHT = {
    "I": "..../####/..../....",
    "O": "##/##",
    "T": ".#./###/...",
    "S": ".##/##./...",
    "Z": "##./.##/...",
    "J": "#../###/...",
    "L": "..#/###/...",
}
KICKS = {
    (0, 1): [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    (1, 0): [(1, 0), (1, -1), (0, 2), (1, 2)],
    (1, 2): [(1, 0), (1, -1), (0, 2), (1, 2)],
    (2, 1): [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    (2, 3): [(1, 0), (1, 1), (0, -2), (1, -2)],
    (3, 2): [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    (3, 0): [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    (0, 3): [(1, 0), (1, 1), (0, -2), (1, -2)],
}
I_KICKS = {
    (0, 1): [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    (1, 0): [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    (1, 2): [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    (2, 1): [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    (2, 3): [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    (3, 2): [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    (3, 0): [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    (0, 3): [(-1, 0), (2, 0), (-1, 2), (2, -1)],
}
EVERYWHERE = {(column, wire) for column in range(2, 12) for wire in range(8)}


def upright(name, turn, x, y):
    """A piece's cells with its box at (x, y), turned a quarter so that down is left."""
    picture = np.rot90([list(row) for row in UPRIGHT[name].split("/")], -turn)[::-1]
    return {(y + int(up), x + int(across)) for up, across in np.argwhere(picture == "#")}


@pytest.mark.parametrize("name", "ITSZJL")
def test_every_kick(classic, name):
    used = set()
    for (start, end), kicks in (I_KICKS if name == "I" else KICKS).items():
        before = upright(name, start, 2, 5)
        tries = [upright(name, end, 2 + x, 5 + y) for x, y in [(0, 0), *kicks]]
        # Room for one try, then for it and all later ones, and at last for none.
        for room in [*tries, *(set().union(*tries[first:]) for first in range(6))]:
            arrange(
                classic, EVERYWHERE - before - room, plain(classic, name), Placement(5, 2, start)
            )
            assert piece(classic) == before
            classic.press("clockwise" if (end - start) % 4 == 1 else "anticlockwise")
            expected = next((each for each in tries if each <= before | room), before)
            assert piece(classic) == expected
            used |= {(start, end, tries.index(expected))} if expected != before else set()
    # A T has four kicks that can never be reached, as an earlier try then always fits.
    assert len(used) == (36 if name == "T" else 40)


def test_o_never_kicks_but_its_gates_go_round(classic):
    tile, room = plain(classic, "O"), upright("O", 0, 2, 5)
    arrange(classic, EVERYWHERE - room, tile, Placement(5, 2, 0))
    before = cells(classic, Piece)
    classic.press("clockwise")
    onward = {(5, 2): (6, 2), (6, 2): (6, 3), (6, 3): (5, 3), (5, 3): (5, 2)}
    assert cells(classic, Piece) == {entity: onward[cell] for entity, cell in before.items()}


def test_t_spin_triple(classic):
    rows = ["XX......", "X.......", "X.XXXXXX", "X..XXXXX", "X.XXXXXX"][::-1]
    filled = [(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "X"]
    arrange(classic, filled, plain(classic, "T"), Placement(2, 1, 0))
    classic.press("clockwise")
    assert where(classic) == Placement(0, 0, 1)
    classic.press("drop")
    assert (classic.resource(Tally).lines, classic.score.points) == (3, 500)


@pytest.mark.parametrize("shape", TETROMINOES[1:], ids=lambda shape: shape.name)
def test_a_control_aims_at_its_own_piece_in_its_column(classic, shape):
    arrange(classic, [], random_tile(shape, [X, H], np.random.default_rng(0)))
    controls, targets = set(), set()
    for _ in range(4):
        with classic.active():
            ((entity, (at, control)),) = esper.get_components(Position, Control)
        by_cell = {cell: entity for entity, cell in cells(classic, Piece).items()}
        touching = [c for c in by_cell if abs(c[0] - at.column) + abs(c[1] - at.wire) == 1]
        assert len(touching) == (3 if shape.name == "T" else 2)
        controls.add(entity)
        targets.add(by_cell[at.column, at.wire + control.aim])
        classic.press("clockwise")
    assert (len(controls), len(targets)) == (1, 2)


def test_a_t_with_two_neighbours_keeps_to_the_same_arm():
    tile = Tile(TETROMINOES[2], (X, Control(1, 1), H, X))
    assert [tile.aimed[turn][1].aim for turn in (0, 2)] == [-1, 1]

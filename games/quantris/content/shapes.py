"""The pieces that ship."""

from games.quantris.model import Shape
from games.quantris.model.shapes import KICKS, Kicks, turning

I_KICKS: Kicks = (
    ((-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((1, 0), (-2, 0), (1, -2), (-2, 1)),
)
TETROMINOES = (
    Shape("I", turning(4, (2, 0), (2, 1), (2, 2), (2, 3)), None, I_KICKS),
    Shape("O", turning(2, (0, 0), (0, 1), (1, 1), (1, 0)), 0),
    Shape("T", turning(3, (1, 0), (1, 1), (1, 2), (2, 1)), 1, KICKS),
    Shape("S", turning(3, (1, 0), (1, 1), (2, 1), (2, 2)), 1, KICKS),
    Shape("Z", turning(3, (2, 0), (2, 1), (1, 1), (1, 2)), 2, KICKS),
    Shape("J", turning(3, (2, 0), (1, 0), (1, 1), (1, 2)), 1, KICKS),
    Shape("L", turning(3, (1, 0), (1, 1), (1, 2), (2, 2)), 2, KICKS),
)
SINGLE = Shape("single", (((0, 0),),))
# It flips end over end: lying along one wire, its control would have no target.
PAIR = Shape("pair", (((0, 0), (0, 1)), ((0, 1), (0, 0))), 0)

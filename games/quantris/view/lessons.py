"""The steps of the introduction. Each is a tiny puzzle."""

from dataclasses import dataclass
from pathlib import Path

from engine.circuit import STANDARD_GATES
from engine.circuit.formats.notation import read_grid
from engine.ui.widgets import Hint
from games.quantris.content.objectives import CLASSIC_OBJECTIVES, SIGNS
from games.quantris.content.shapes import PAIR, SINGLE
from games.quantris.model import Board, Objective, Puzzle, Stack
from games.quantris.model.pieces import meter, tile_from

_ONE, _PHI, _MINUS = CLASSIC_OBJECTIVES[1], CLASSIC_OBJECTIVES[2], SIGNS[1]
_MOVE, _DROP = (["UP", "DOWN"], "Move"), (["RIGHT", "SPACE"], "Drop left")


@dataclass(frozen=True)
class Lesson:
    heading: str
    task: str
    keys: tuple[Hint, ...]
    retry: str
    moral: str
    board: str
    pieces: tuple[str, ...]
    objective: Objective
    wire: int | None
    """The top wire that counts. With none, the lesson is to land the meter."""

    @property
    def puzzle(self) -> Puzzle:
        wires, grid = read_grid(self.board, STANDARD_GATES)
        grids = (read_grid(piece, STANDARD_GATES)[1] for piece in self.pieces)
        tiles = [tile_from(each, (SINGLE, PAIR)) for each in grids]
        tiles.append(meter(self.objective.size, self.wire))
        stack, words = Stack(Board(8, wires, clears=False), grid), (self.task, "", self.moral)
        return Puzzle(
            Path("introduction"), "", self.heading, stack, tuple(tiles), self.objective, *words, ()
        )


LESSONS = (
    Lesson(
        "Pieces fall to the left",
        "Each wire is a qubit that starts as 0. Move the X to the shaded wire, and drop it.",
        (_MOVE, _DROP),
        "That was another wire. Move down first, then drop.",
        "X flipped the wire from 0 to 1. A thick wire is sure to read 1.",
        ".\n.\n.", ("X",), _ONE, 2,
    ),
    Lesson(
        "Between 0 and 1",
        "Drop the H and then the Z on the shaded wire, and watch the wire change.",
        (_DROP,),
        "Both belong on the shaded wire. Just drop them.",
        "After H the wire is half thick: it may read 0 or 1. Z kept that, and turned the phase.",
        "X\n.\n.", ("H", "Z"), _MINUS, 1,
    ),
    Lesson(
        "Two wires, one state",
        "A dot lets its X act only where the dot's wire is 1, or 0 if it is hollow. "
        "Turn the dot to the top, and drop.",
        ((["Z", "X"], "Turn"), _MOVE, _DROP),
        "The dot belongs on the wire with the H, and the X on the shaded wire below it.",
        "The wires are entangled, and drawn as chains: each is random, yet they always agree.",
        "H\n.\nX", ("X\nC^",), _PHI, 0,
    ),
    Lesson(
        "Land the meter",
        "A round ends with the meter. This one wants a sure 1: move it to the ✓, and drop it.",
        (_MOVE, _DROP),
        "That wire was not sure to read 1. Look for the thick wire, with the ✓.",
        "That is the game: get a ✓, then land the meter there. The menu's Puzzles teach more, "
        "with no clock.",
        "H Cv\n. X\nX Z", (), _ONE, None,
    ),
)  # fmt: skip

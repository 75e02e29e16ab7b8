"""The keys of a puzzle file, and which of them go together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool

from engine import Whole
from engine.errors import Problem
from engine.files.documents import Document
from games.quantris.model.behaviour import Judge

FORMAT = 2
MAX_PUZZLE_WIRES = 8
MAX_FORGE_WIRES = 5
MAX_COLUMNS = 15
PROSE = ("format", "name", "task", "hint", "explanation", "solution")
"""The keys that change nothing in play."""
MAX_BAG = 24

_Prose = Annotated[str, Field(max_length=400)]
_Notation = Annotated[str, Field(max_length=4000)]
_FORGE_KEYS = ("bag", "par", "acts_as", "test", "judge")


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty. Give the puzzle a name")
    return text


def _bare_bit(value: object) -> object:
    # Longer patterns need their quotes, as a number has no leading zeros.
    return str(value) if type(value) is int and value in (0, 1) else value


_Ket = Annotated[str, Field(max_length=400), BeforeValidator(_bare_bit)]


@dataclass(frozen=True)
class InputAndOutput:
    input: _Ket
    """A state of all the wires."""
    output: _Ket
    """The state wanted on the meter's wires."""
    label: Annotated[str, Field(max_length=40)] = ""
    """Shown in place of the input."""


@dataclass(frozen=True)
class PuzzleFile:
    name: Annotated[str, Field(max_length=80), AfterValidator(_not_blank)]
    """Shown to the player."""
    board: _Notation
    """The blocks at the start, one line a wire."""
    objective: Annotated[str, Field(max_length=40), BeforeValidator(_bare_bit)]
    """An objective's name or a pattern of bits. With `state`, `acts_as` or `test`, any label."""
    format: Whole = 1
    """The version of this format. A puzzle with a bag needs 2."""
    queue: Annotated[tuple[_Notation, ...], Field(max_length=12)] = ()
    """The pieces, in order. A puzzle has either this or a bag."""
    bag: Annotated[tuple[_Notation, ...], Field(max_length=MAX_BAG)] = ()
    """The pieces to choose from, in any order."""
    par: Annotated[Whole, Field(le=MAX_BAG)] | None = None
    """The most pieces from the bag that earn gold."""
    state: _Notation | None = None
    """A circuit that prepares the exact state to reach."""
    acts_as: _Notation | None = None
    """A circuit that the board must equal on every input."""
    test: Annotated[tuple[InputAndOutput, ...], Field(max_length=16)] = ()
    """Inputs, and the outputs wanted for them."""
    judge: Judge = "amplitudes"
    """What counts in the tests: phases between them too, each one's state, or only its chances."""
    meter: Whole | None = None
    """The meter's top wire. Without one the player chooses, but with a bag it is 0."""
    columns: Annotated[Whole, Field(ge=4, le=MAX_COLUMNS)] = 8
    """The board's length. A bag lengthens it to make room."""
    clears: StrictBool = False
    """Whether full columns clear."""
    task: _Prose = ""
    """What to do."""
    hint: _Prose = ""
    """Shown on request."""
    explanation: _Prose = ""
    """Shown after a win."""
    solution: Annotated[tuple[_Notation, ...], Field(max_length=MAX_BAG + 1)] = ()
    """The moves for each piece, and then for the meter."""


def mismatches(document: Document, file: PuzzleFile) -> Iterator[Problem]:
    """Keys that are sound in themselves, but lack or contradict another."""
    given = document.data
    forge = [key for key in _FORGE_KEYS if key in given]
    goals = [key for key in ("state", "acts_as", "test") if key in given]
    rules = [
        ("queue", not forge and "queue" not in given, "is missing. Add it."),
        ("".join(forge[:1]), forge and file.format < 2, "needs `format = 2` at the top."),
        ("".join(goals[1:2]), goals[1:], f"cannot go with `{''.join(goals[:1])}`. Keep one."),
        ("test", "test" in given and not file.test, "is empty. Give an input and an output."),
        ("judge", "judge" in given and "test" not in given, "is only for `[[test]]` tables."),
    ]
    if "bag" in given:
        rules += [
            ("queue", "queue" in given, "cannot go with `bag`. Keep one."),
            ("bag", not file.bag, "is empty. Put a piece in it."),
            ("par", file.par is None, "is missing. Add a guess, and `solve` will give the least."),
            ("par", (file.par or 0) > len(file.bag) > 0, "is more pieces than the bag holds."),
            ("clears", file.clears, "cannot be true with a bag."),
        ]
    else:
        rules += [(key, True, "needs a `bag` in place of the `queue`.") for key in forge[:1]]
    return (document.problem((key,), cause) for key, broken, cause in rules if broken)

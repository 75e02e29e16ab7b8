"""A round of several holes: whose turn it is, the scores, and its file."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field as Limits

from engine import FileError, NonNegative, Number, Positive
from engine.ecs import Replay
from engine.files.folders import data_folder
from engine.files.validation import build, check_format
from engine.files.writing import write_atomically, write_dated
from engine.notices import notify
from engine.saves.replays import read_json

FORMAT = 1
MAX_PLAYERS, MAX_HOLES, MAX_NAME = 4, 18, 14
MOST_OVER_PAR = 4

Name = Annotated[str, Limits(min_length=1, max_length=MAX_NAME)]


@dataclass(frozen=True, kw_only=True)
class Match:
    """Each player plays out a hole, and then the next player does."""

    format: int = FORMAT
    title: str
    players: Annotated[tuple[Name, ...], Limits(min_length=1, max_length=MAX_PLAYERS)]
    holes: Annotated[tuple[str, ...], Limits(min_length=1, max_length=MAX_HOLES)]
    pars: tuple[Positive, ...]
    scores: tuple[Number, ...] = ()
    """In the order in which they were made."""
    carried: NonNegative = 0.0
    """The strokes on this hole before the player last went back to the tee."""
    attempt: Replay | None = None
    """The play since then."""

    def __post_init__(self) -> None:
        if len(self.pars) != len(self.holes):
            raise ValueError("there must be one par for each hole")
        if len(self.scores) > len(self.holes) * len(self.players):
            raise ValueError("there are more scores than the players have holes")

    @property
    def hole(self) -> int:
        return len(self.scores) // len(self.players)

    @property
    def player(self) -> int:
        return len(self.scores) % len(self.players)

    @property
    def over(self) -> bool:
        return self.hole == len(self.holes)

    @property
    def limit(self) -> float:
        """The most that this hole can cost."""
        return self.pars[self.hole] + MOST_OVER_PAR

    def card(self, player: int) -> tuple[float, ...]:
        return self.scores[player :: len(self.players)]

    def over_par(self, player: int) -> float:
        card = self.card(player)
        return sum(card) - sum(self.pars[: len(card)])

    def leaders(self) -> list[str]:
        margins = [self.over_par(player) for player in range(len(self.players))]
        return [it for it, own in zip(self.players, margins, strict=True) if own == min(margins)]

    def holed(self, score: float) -> Self:
        """With this turn over, in so many strokes since the tee."""
        scores = (*self.scores, min(self.carried + score, self.limit))
        return replace(self, scores=scores, carried=0.0, attempt=None)

    def teed_again(self, score: float) -> Self:
        """The strokes so far still count. With none left, the turn is over."""
        if self.carried + score >= self.limit:
            return self.holed(score)
        return replace(self, carried=self.carried + max(score, 0), attempt=None)


def _folder() -> Path:
    return data_folder() / "rounds"


def save_match(match: Match, path: Path | None) -> Path | None:
    """Write to its file, or with None to a new one, and return where it lies."""
    attempt = match.attempt and json.loads(match.attempt.to_json())
    content = json.dumps(vars(match) | {"attempt": attempt}).encode()
    try:
        if path is None:
            return write_dated(_folder(), match.title, {".json": content})
        write_atomically(path, content)
    except FileError as error:
        notify(f"{error} The round goes on, but is not saved.")
    return path


def read_match(path: Path) -> Match:
    document = read_json(path, "a saved round")
    check_format(document, FORMAT)
    return build(Match, document.data, document)


def latest_match() -> tuple[Match, Path] | None:
    """The round that was last played. One that cannot be read is left as it is, with a notice."""
    with suppress(OSError):
        if paths := list(_folder().glob("*.json")):
            path = max(paths, key=lambda each: (each.stat().st_mtime_ns, each.stem))
            try:
                return read_match(path), path
            except FileError as error:
                notify(str(error))
    return None

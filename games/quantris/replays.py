"""Recording games, and opening recorded ones."""

from pathlib import Path

from engine import EngineError, FileError
from engine.ecs.registry import Registry
from engine.ecs.replay import Playback, Replay, record
from engine.errors import Problem
from engine.files.documents import parse_document
from engine.notices import plain
from engine.saves.scores import best_scores, record_score, score_name
from games.quantris.model.components import Outcome, Score
from games.quantris.puzzles import puzzle_from, puzzle_name
from games.quantris.session import Session

GAME = "quantris"


def _won(session: Session) -> bool:
    outcome = session.find(Outcome)
    return outcome is not None and outcome.won


def replay_of(session: Session) -> Replay:
    puzzle = session.puzzle
    return record(
        session.world,
        game=GAME,
        level=(puzzle_name(puzzle, session.registry) or puzzle.path.stem)
        if puzzle
        else session.mode.name,
        source=puzzle.source if puzzle else "",
        options={"mode": session.mode.name},
        score=session.get(Score).points,
        won=_won(session),
    )


def save_result(session: Session) -> bool:
    """Keep a solved puzzle or a best score, and say whether it is new."""
    if session.puzzle:
        name = puzzle_name(session.puzzle, session.registry)
        return bool(name and _won(session)) and record_score(f"puzzle/{name}", replay_of(session))
    level = score_name(session.mode.name, session.registry)
    return session.get(Score).points > 0 and record_score(level, replay_of(session))


def best_score(mode: str, registry: Registry) -> int:
    return int(best_scores(GAME).get(score_name(mode, registry), 0))


def solved_puzzles() -> set[str]:
    return {
        name.removeprefix("puzzle/") for name in best_scores(GAME) if name.startswith("puzzle/")
    }


def open_replay(replay: Replay, file: Path, registry: Registry) -> Session:
    try:
        document = parse_document(replay.source, plain(replay.level))
        puzzle = puzzle_from(document, registry) if replay.source else None
        return Session(str(replay.options.get("mode", replay.level)), replay.seed, puzzle, registry)
    except EngineError as error:
        raise FileError(Problem(str(file), f"its game cannot be set up: {error}")) from None


def check_replay(replay: Replay, session: Session) -> str:
    """Play it to its end, and return the result in words. It raises if the record is untrue."""
    with session:
        playback = Playback(replay, session.world)
        playback.advance(playback.left)
        return playback.verdict(session.get(Score).points, _won(session))

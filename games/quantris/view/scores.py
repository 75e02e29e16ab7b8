"""Keeping and reading best scores and solved puzzles."""

from engine.ecs import Registry, World, record
from engine.saves.scores import PUZZLE, best_scores, record_score, score_name
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle
from games.quantris.puzzles import puzzle_name
from games.quantris.session import GAME


def save_result(world: World) -> bool:
    """Keep a solved puzzle or a best score, and say whether it is new."""
    if puzzle := world.find(Puzzle):
        name = puzzle_name(puzzle, world.registry)
        return bool(name and world.score.won) and record_score(f"{PUZZLE}{name}", record(world))
    level = score_name(world.resource(Mode).name, world.registry)
    return world.score.points > 0 and record_score(level, record(world))


def best_score(mode: str, registry: Registry) -> int:
    return int(best_scores(GAME).get(score_name(mode, registry), 0))


def puzzle_scores() -> dict[str, float]:
    """Of those that are solved. In the Forge the score is the medal."""
    scores = best_scores(GAME).items()
    return {name.removeprefix(PUZZLE): it for name, it in scores if name.startswith(PUZZLE)}

"""The links that a game of Quantris can give."""

from engine.ecs import Registry, World, record
from engine.files.folders import ASSETS
from engine.saves.links import replay_link, text_link
from engine.ui.sharing import Maker
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle
from games.quantris.model.rules import Workbench
from games.quantris.puzzles import puzzle_name
from games.quantris.puzzles.daily import day_named
from games.quantris.session import GAME


def puzzle_link(puzzle: Puzzle, registry: Registry) -> str:
    """By its name, if everyone has it."""
    name = puzzle_name(puzzle, registry)
    if name and (puzzle.path.is_relative_to(ASSETS) or day_named(name)):
        return f"#{GAME}/{name}"
    return text_link(GAME, "puzzle", puzzle.source)


def shares_of(world: World) -> dict[str, Maker]:
    choices: dict[str, Maker] = {}
    if puzzle := world.find(Puzzle):
        choices["This puzzle"] = lambda: puzzle_link(puzzle, world.registry)
        if world.score.won:
            choices["This puzzle and my solution"] = lambda: replay_link(record(world))
    else:
        # Where any piece can be chosen a score means nothing, and its link would be refused.
        if not world.find(Workbench):
            choices["This game, as a score to beat"] = lambda: replay_link(record(world))
        choices["This mode"] = lambda: f"#{GAME}/{world.resource(Mode).name}"
    return choices

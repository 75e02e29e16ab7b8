"""The links that a hole can give."""

from engine.ecs import World, record
from engine.files.documents import Document
from engine.files.levels import Level
from engine.saves.links import replay_link, text_link
from engine.saves.replays import read_replay
from engine.saves.scores import best_replay_path, score_name
from engine.ui.sharing import Maker
from games.picoputt.levels import bundled_levels
from games.picoputt.session import GAME


def level_link(document: Document) -> str:
    """Its level must have been built, which is what gathers the pictures."""
    return text_link(GAME, "level", document.text, document.enclosed)


def shares_of(world: World, name: str) -> dict[str, Maker]:
    choices: dict[str, Maker] = {}
    if world.score.won:
        choices["This round, as a score to beat"] = lambda: replay_link(record(world))
    if (best := best_replay_path(GAME, score_name(name, world.registry))).is_file():
        choices["My best round here"] = lambda: replay_link(read_replay(best))
    if name in bundled_levels():
        return choices | {"This hole": lambda: f"#{GAME}/{name}"}
    return choices | {"This hole": lambda: level_link(world.resource(Level).document)}

"""What the player has won so far. Medals and the notebook both follow from the best scores."""

from engine.ecs import World, record
from engine.files.levels import Level
from engine.mods.catalogue import readable
from engine.saves.scores import best_scores, record_score, score_name
from games.picoputt.levels import COURSES, EXTRA, level_files, level_names, load_level
from games.picoputt.model.components import Course
from games.picoputt.plugin import registry
from games.picoputt.session import GAME

TITLES = {
    "tour": "The Tour", "open": "The Open", "workshop": "The Workshop", "spin": "Spin",
    EXTRA: "Mods and yours",
}  # fmt: skip


def courses() -> dict[str, list[str]]:
    """The levels' names, for each course that has any."""
    names = {course: level_names(course) for course in COURSES}
    bundled = {name for each in names.values() for name in each}
    names[EXTRA] = [name for name in level_files(registry()) if name not in bundled]
    return {course: each for course, each in names.items() if each}


def load_all(names: list[str]) -> dict[str, Level[Course]]:
    return readable(names, lambda name: load_level(name, registry()))


def bests() -> dict[str, float]:
    """By level, with the mods that are loaded now."""
    scores = best_scores(GAME)
    keys = {name: score_name(name, registry()) for name in level_files(registry())}
    return {name: scores[key] for name, key in keys.items() if key in scores}


def record_best(name: str, world: World) -> bool:
    """It returns whether this win beats the best so far."""
    return record_score(score_name(name, world.registry), record(world), lowest=True)

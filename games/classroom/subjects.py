"""What an assignment needs to know of each game."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass

from engine import TICKS_PER_SECOND, FileError
from engine.ecs import Registry, Replay, World
from engine.errors import Problem
from engine.files.documents import Document, read_document
from engine.mods.loading import Assembly
from engine.mods.packs import LEVELS, PUZZLES, Pack, Task
from engine.wave.measurement import RULES
from engine.wave.solvers.backends import choose_backend
from games.picoputt import plugin as picoputt
from games.picoputt import session as hole_session
from games.picoputt.levels import PROSE as LEVEL_PROSE
from games.picoputt.levels import load_level
from games.picoputt.model.components import TURNS_PER_SECOND, Options
from games.quantris import plugin as quantris
from games.quantris import session as puzzle_session
from games.quantris.model.forge import Forge
from games.quantris.model.lookahead.advice import bag_order
from games.quantris.puzzles import load_puzzle
from games.quantris.puzzles.keys import PROSE as PUZZLE_PROSE


@dataclass(frozen=True)
class Heading:
    title: str
    par: float | None
    document: Document


class Discipline(ABC):
    registry: Assembly
    prose: Collection[str]
    """The keys of its files that change nothing in play."""
    steps_a_second: int
    most_minutes: int
    most_commands: int
    only_shown: Collection[str]
    """Commands that cost time to replay and decide nothing."""
    paced = False
    """Whether its time runs on between presses, so that their speed means something."""

    @abstractmethod
    def heading(self, task: Task, rules: Registry) -> Heading: ...

    @abstractmethod
    def open(self, task: Task, rules: Registry, replay: Replay) -> World:
        """The teacher's file, with the attempt's seed and rules."""

    @abstractmethod
    def spent(self, world: World) -> float | None:
        """What is counted against par."""


class Holes(Discipline):
    registry, prose, only_shown = picoputt.registry, LEVEL_PROSE, ("meters", "ghost")
    steps_a_second, most_minutes, most_commands = TURNS_PER_SECOND, 10, 2_000

    def heading(self, task: Task, rules: Registry) -> Heading:
        level = load_level(task.path, rules)
        return Heading(level.header.name, level.header.par, level.document)

    def open(self, task: Task, rules: Registry, replay: Replay) -> World:
        level, rule = load_level(task.path, rules), replay.options.get("measurement")
        practice = replay.options.get("practice") is True
        options = Options(practice, str(rule) if rule in RULES else Options().measurement)
        backend = choose_backend("auto", level.header.size)
        return hole_session.open_world(level, rules, backend, replay.seed, options)

    def spent(self, world: World) -> float:
        return world.score.points


class Puzzles(Discipline):
    registry, prose, only_shown = quantris.registry, PUZZLE_PROSE, ()
    steps_a_second, most_minutes, most_commands = TICKS_PER_SECOND, 180, 20_000
    paced = True

    def heading(self, task: Task, rules: Registry) -> Heading:
        puzzle = load_puzzle(task.path, rules)
        par = puzzle.forge.par if puzzle.forge else None
        return Heading(puzzle.name, par, read_document(task.path))

    def open(self, task: Task, rules: Registry, replay: Replay) -> World:
        return puzzle_session.open_world(
            "puzzle", replay.seed, load_puzzle(task.path, rules), rules
        )

    def spent(self, world: World) -> float | None:
        return forge.used(bag_order(world)) if (forge := world.find(Forge)) else None


SUBJECTS: dict[str, Discipline] = {LEVELS: Holes(), PUZZLES: Puzzles()}


def subject_of(task: Task, pack: Pack) -> Discipline:
    subject = SUBJECTS[task.shelf]
    if not pack.manifest.serves(game := subject.registry.game):
        cause = f"keeps {game} from opening {task.path.name}. Remove that line."
        raise FileError(Problem(str(pack.folder / "mod.toml"), cause, key="game"))
    return subject

"""What a link to Quantris opens."""

from functools import partial

from engine import EngineError
from engine.circuit import Circuit
from engine.ecs import Replay, World
from engine.ecs.replay import mods_of
from engine.errors import suggest
from engine.saves.links import SharedLink, sealed
from engine.ui import App, Scene
from engine.ui.challenge import Challenge, check_mods
from games.quantris.content.modes import SANDBOX, Mode
from games.quantris.model import Puzzle
from games.quantris.model.forge import Medal
from games.quantris.plugin import registry
from games.quantris.puzzles import load_puzzle, puzzle_files, puzzle_from
from games.quantris.puzzles.daily import day_named
from games.quantris.session import open_world
from games.quantris.view.replay_screen import replay_of
from games.quantris.view.sandbox.sheet import Sheet, gates
from games.quantris.view.title import Title, screen_of


def open_link(app: App, link: SharedLink) -> None:
    modes = registry().all(Mode)
    if link.kind == "replay":
        app.push(_challenge(link.replay()))
    elif link.kind == "puzzle":
        app.push(Title(modes["puzzle"], None, puzzle_from(link.document(), registry())))
    elif link.kind == "circuit":
        app.push(
            Title(SANDBOX, None, Sheet(Circuit.parse(link.text(), gates()).schedule, "shared"))
        )
    elif link.kind:
        raise EngineError(f"Quantris cannot open a {link.kind}. It may need a newer release.")
    elif not link.name or link.name in modes:
        app.push(Title(modes.get(link.name)))
    elif puzzle := _named(link.name):
        app.push(Title(modes["puzzle"], None, puzzle))
    else:
        tip = suggest(link.name, [*modes, "daily", *puzzle_files(registry())])
        raise EngineError(f"There is no mode or puzzle named {link.name[:60]!r}. {tip}")


def _named(name: str) -> Puzzle | None:
    """Only by the catalogue, as any other name would be taken for a path."""
    known = name == "daily" or day_named(name) or name in puzzle_files(registry())
    return load_puzzle(name, registry()) if known else None


def _result(puzzle: Puzzle | None, score: float, won: bool | None) -> str:
    if not puzzle:
        return f"a win with {score:,.15g} points" if won else f"{score:,.15g} points"
    if won is False:
        return "no solution"
    medal = Medal.of(score) if puzzle.forge else None
    return f"a {medal.name.lower()} medal" if medal else "a solution"


def _challenge(replay: Replay) -> Challenge:
    check_mods(replay, mods_of(registry()))
    mode = registry().get(Mode, str(replay.options.get("mode", replay.level))[:60])
    puzzle, caveats = None, []
    if mode is SANDBOX:
        raise EngineError("It was played in the sandbox, where any piece can be chosen.")
    if replay.source and not ((puzzle := _named(replay.level)) and puzzle.source == replay.source):
        puzzle = puzzle_from(sealed(replay.source, {}, "puzzle"), registry())
        caveats.append("The puzzle came with the link, and keeps no best score.")
    if not puzzle:
        caveats.append(f"You get the same pieces, from seed {replay.seed}.")
    seats = [cue.args.get("name") for cue in replay.commands if cue.action == "opponent"]
    caveats += [f"The opponent was {name!r:.20}." for name in seats[:1]]

    def world() -> World:
        return open_world(mode.name, replay.seed, puzzle)

    def play() -> Scene:
        screen = screen_of(world(), keep_seed=True)
        screen.to_beat = None if puzzle else int(replay.score)
        return screen

    title, choices = (
        puzzle.name if puzzle else mode.title,
        (play, lambda: replay_of(world()).watch(replay)),
    )
    return Challenge(title, replay, world(), partial(_result, puzzle), choices, caveats)

"""What becomes of a file that the user drops, picks or pastes."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from engine.errors import EngineError, FileError, Problem
from engine.files.documents import read_document
from engine.files.folders import data_folder
from engine.files.pictures import read_bitmap
from engine.files.writing import write_atomically
from engine.mods.catalogue import packed
from engine.notices import notify
from engine.saves.links import replay_link
from engine.saves.progress import import_progress, keep_beside, read_progress
from engine.saves.replays import read_replay, read_replay_for
from engine.ui import App, Scene
from games.classroom.opening import open_archive
from games.picoputt import plugin as picoputt
from games.picoputt import session as holes
from games.picoputt.levels import load_level
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.shares import level_link
from games.picoputt.view.solver_startup import preferred_backend, start_solver
from games.quantris import plugin as quantris
from games.quantris import session as boards
from games.quantris.puzzles import load_puzzle
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen
from games.quantris.view.replay_screen import replay_of
from games.quantris.view.sandbox import open_circuit_file
from games.quantris.view.shares import puzzle_link

LOWEST_IS_BEST = (holes.GAME,)


def scene_for(path: Path) -> Scene:
    """It plays a replay, or one of the player's own levels or puzzles."""
    if path.suffix == ".json":
        return _watch(path)
    shelf = path.parent.name
    registry = (picoputt if shelf == "levels" else quantris).registry()
    name = next((name for name, each in packed(registry, shelf).items() if each == path), path)
    if shelf == "levels":
        return start_solver(None, Navigator(name).play)
    return PuzzleScreen(boards.open_world("puzzle", None, load_puzzle(name, registry)))


def link_to(path: Path) -> str:
    if path.suffix == ".json":
        return replay_link(read_replay(path))
    if path.parent.name == "levels":
        return level_link(load_level(path, picoputt.registry()).document)
    return puzzle_link(load_puzzle(path, quantris.registry()), quantris.registry())


def _watch(path: Path) -> Scene:
    if read_replay(path).game == holes.GAME:
        replay = read_replay_for(holes.GAME, picoputt.registry(), path)

        def viewer() -> Scene:
            world = holes.open_replay(replay, path, picoputt.registry(), preferred_backend(None))
            return CourseReplay(world, "REPLAY").watch(replay)

        return start_solver(None, viewer)
    replay = read_replay_for(boards.GAME, quantris.registry(), path)
    return replay_of(boards.open_replay(replay, path, quantris.registry())).watch(replay)


def _open_progress(_app: App, name: str, content: bytes) -> bool:
    files = read_progress(name, content) if name.endswith(".zip") else None
    if files is not None:
        notify(import_progress(files, LOWEST_IS_BEST))
    return files is not None


def _open_data(app: App, name: str, content: bytes) -> bool:
    if (opener := _BY_ENDING.get(Path(name).suffix)) is None:
        return False
    with tempfile.TemporaryDirectory() as scratch:
        write_atomically(path := Path(scratch, name), content)
        try:
            opener(app, path)
        except FileError as error:
            raise EngineError(str(error).replace(str(path), name)) from None
    return True


def _keep_and_play(app: App, arrived: Path) -> None:
    is_level = not read_document(arrived).data.keys().isdisjoint(("ball", "hole", "size"))
    shelf = data_folder() / ("levels" if is_level else "puzzles")
    path, new = keep_beside(shelf / arrived.name, arrived.read_bytes())
    try:
        if is_level:
            load_level(path, picoputt.registry())
        else:
            load_puzzle(path, quantris.registry())
    except FileError as error:
        # A copy that does not load would only complain in every list.
        if new:
            path.unlink()
        raise EngineError(str(error).replace(str(path), arrived.name)) from None
    app.push(scene_for(path))


def _keep_picture(_app: App, arrived: Path) -> None:
    try:
        read_bitmap(arrived)
    except ValueError as error:
        raise FileError(Problem(str(arrived), f"{error}.")) from None
    path, _ = keep_beside(data_folder() / "levels" / arrived.name, arrived.read_bytes())
    notify(f"Your levels and the editor can now use the picture {path.name}.")


_BY_ENDING: dict[str, Callable[[App, Path], None]] = {
    ".toml": _keep_and_play,
    ".png": _keep_picture,
    ".json": lambda app, path: app.push(scene_for(path)),
}
OPENERS: list[Callable[[App, str, bytes], bool]] = [
    _open_progress,
    open_archive,
    _open_data,
    open_circuit_file,
]

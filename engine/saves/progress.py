"""Carrying a player's progress to another machine, and merging it with what is there."""

import glob
import io
import json
import re
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from engine.errors import FileError, Problem
from engine.files.documents import Document
from engine.files.folders import data_folder
from engine.files.validation import check_format
from engine.files.writing import unused, write_atomically
from engine.notices import notify, plain_line
from engine.saves.replays import read_replay
from engine.saves.scores import names_proved, record_score

FORMAT = 1
MAX_BYTES, MAX_FILES = 200_000_000, 5_000

_MARK = "quantum-games-progress.json"
# Only data. Settings and mods stay out, since together they could switch code on.
_CARRIED = re.compile(
    r"(?!settings\.)[\w-]+\.(toml|json)"
    r"|circuits/drafts/[\w-]+\.txt"
    r"|(levels|puzzles|circuits|replays|rounds)/"
    r"([^/\\:.][^/\\:]*/)*[^/\\:.][^/\\:]*\.(toml|json|png|qasm)",
    re.IGNORECASE,
)
_BEST = re.compile(r"replays/[^/]+/best/[^/]+")


def export_progress() -> bytes:
    """A .zip of the replays, which hold the scores, and of what the player has made."""
    home, stream = data_folder(), io.BytesIO()
    try:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MARK, json.dumps({"format": FORMAT}))
            for path in sorted(home.rglob("*")):
                name = plain_line(path.relative_to(home).as_posix())
                if _CARRIED.fullmatch(name) and name != _MARK and path.is_file():
                    archive.writestr(name, path.read_bytes())
    except OSError as error:
        raise FileError(
            Problem(str(error.filename), f"cannot be read: {error.strerror}.")
        ) from None
    return stream.getvalue()


def read_progress(name: str, content: bytes) -> dict[str, bytes] | None:
    """Its files by their paths, or None if it is some other .zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            # Safari unzips a download, and zipping it again adds a folder.
            marks = [it for it in members if it.filename.rpartition("/")[2] == _MARK]
            if not marks:
                return None
            if len(members) > MAX_FILES or sum(it.file_size for it in members) > MAX_BYTES:
                cause = f"unpacks to more than {MAX_FILES:,} files or {MAX_BYTES:,} bytes."
                raise FileError(Problem(name, cause))
            check_format(Document(name, "", dict(json.loads(archive.read(marks[0])))), FORMAT)
            root = marks[0].filename.removesuffix(_MARK)
            paths = {it.filename.removeprefix(root): it for it in members if it is not marks[0]}
            return {
                path: archive.read(it) for path, it in paths.items() if _CARRIED.fullmatch(path)
            }
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, TypeError, ValueError) as error:
        cause = f"is not a .zip file that can be read: {plain_line(error)[:200]}."
        raise FileError(Problem(name, cause)) from None


def import_progress(files: dict[str, bytes], lowest: Collection[str]) -> str:
    """Merge every file, and say what came of it. In the games `lowest`, a low score is best."""
    counts = Counter(merge_file(path, content, lowest) for path, content in files.items())
    return f"Imported. New best scores: {counts['score']}. Other new files: {counts['file']}."


def merge_file(path: str, content: bytes, lowest: Collection[str]) -> str:
    """It returns "score" or "file" for what is new. The better score wins, and no file is lost."""
    if not _CARRIED.fullmatch(path):
        return ""
    target = data_folder() / path
    if _BEST.fullmatch(path):
        with tempfile.TemporaryDirectory() as scratch:
            write_atomically(copy := Path(scratch, "replay.json"), content)
            try:
                replay = read_replay(copy)
            except FileError as error:
                notify(f"{plain_line(path)} is passed over: it {error.problems[0].cause}")
                return ""
        if names := names_proved(replay, target):
            return "score" if record_score(names[0], replay, lowest=replay.game in lowest) else ""
    return "file" if keep_beside(target, content)[1] else ""


def keep_beside(path: Path, content: bytes) -> tuple[Path, bool]:
    """Write a file, with a number if another has its name. It returns where, and if it is new."""
    for other in (path, *path.parent.glob(f"{glob.escape(path.stem)}-*{path.suffix}")):
        if other.is_file() and other.read_bytes() == content:
            return other, False
    write_atomically(kept := unused(path), content, replace=False)
    if kept != path:
        notify(
            f"Another file is named {plain_line(path.name)}, so this is {plain_line(kept.name)}."
        )
    return kept, True

"""The circuit in the sandbox: where it came from, its undo, and the files that keep it."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Self

from engine import FileError
from engine.circuit import Circuit, CircuitError, Gate
from engine.circuit.formats import files
from engine.circuit.limits import check_text
from engine.circuit.operations import Schedule
from engine.errors import Problem
from engine.files.documents import read_text, text_of
from engine.files.folders import data_folder
from engine.files.writing import safe_name, unused, write_atomically
from engine.notices import plain_line
from engine.saves.links import text_link
from games.quantris import plugin
from games.quantris.model.drafting import measuring_last, untangled
from games.quantris.session import GAME

_UNDOS = 200
# The notation spells out every empty cell, so a draft can be far longer than its source.
_DRAFT_BYTES = 64_000_000


def gates() -> list[Gate]:
    return list(plugin.registry().all(Gate).values())


def is_circuit(name: str) -> bool:
    """Whether a file's name says so."""
    return Path(name).suffix.lower() in (".qasm", ".qasm2", ".qasm3", ".txt")


def circuits_folder() -> Path:
    return data_folder() / "circuits"


def drafts_folder() -> Path:
    return circuits_folder() / "drafts"


def newest_first(folder: Path) -> list[Path]:
    with suppress(OSError):
        found = (it for it in folder.iterdir() if it.is_file() and not it.name.startswith("."))
        return sorted(found, key=lambda path: -path.stat().st_mtime_ns)
    return []


def as_qasm(schedule: Schedule) -> str:
    """Version 2, which more programs read, if it has a statement for each operation."""
    circuit, statements = Circuit.of(schedule), 3 + len(schedule.registers) + len([*schedule])
    with suppress(CircuitError):
        if (text := circuit.to_qasm(2)).count(";") == statements:
            return text
    return circuit.to_qasm(3)


class Sheet:
    def __init__(self, schedule: Schedule, name: str = "", source: Path | None = None) -> None:
        self.schedule = self._saved = self._kept = untangled(schedule)
        self.name, self.source = plain_line(name) or "circuit", source
        self.past, self.future = deque[Schedule](maxlen=_UNDOS), list[Schedule]()
        self._file: Path | None = None
        self._draft: Path | None = None
        self._written: dict[Path, str] = {}

    @classmethod
    def blank(cls) -> Self:
        return cls(Schedule(3, ()))

    @classmethod
    def load(cls, path: Path) -> Self:
        if path.parent != drafts_folder():
            return cls(measuring_last(files.read_file(path, gates())), path.stem, path)
        text = read_text(path, _DRAFT_BYTES)
        try:
            sheet = cls(Circuit.parse(text, gates()).schedule, path.stem)
        except CircuitError as error:
            raise FileError(Problem(str(path), str(error))) from None
        sheet._draft, sheet._written[path] = path, text
        return sheet

    @classmethod
    def pasted(cls, text: str) -> Self:
        if files.is_link(text):
            return cls._read(text, "The link", "from Quirk")
        return cls._read(text, "The pasted text", "pasted")

    @classmethod
    def received(cls, name: str, content: bytes) -> Self:
        return cls._read(text_of(content, name), name, Path(name).stem)

    @classmethod
    def _read(cls, text: str, origin: str, name: str) -> Self:
        check_text(text, "A circuit")
        return cls(measuring_last(files.read_written(text, origin, gates())), name)

    @classmethod
    def named(cls, text: str) -> Self:
        """By a link, or by a file's path."""
        return cls.pasted(text) if files.is_link(text) else cls.load(Path(text))

    @property
    def edited(self) -> bool:
        return self.schedule is not self._saved

    @property
    def kept(self) -> bool:
        return self.schedule is self._kept

    def edit(self, schedule: Schedule) -> None:
        if schedule != self.schedule:
            self.past.append(self.schedule)
            self.schedule, self.future = schedule, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.schedule)
            self.schedule = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.schedule)
            self.schedule = self.future.pop()

    def _is_ours(self, path: Path | None) -> bool:
        """Whether the file still holds what this sheet put there."""
        with suppress(FileError):
            return path is not None and read_text(path, _DRAFT_BYTES) == self._written.get(path)
        return False

    def _write(self, path: Path, text: str, replace: bool) -> None:
        write_atomically(path, text.encode(), replace=replace or self._is_ours(path))
        self._written[path] = text

    def keep(self) -> None:
        """Write any change to a draft, in the notation, which has the columns as they stand."""
        if not self.kept:
            if not (self._draft and self._is_ours(self._draft)):
                self._draft = unused(drafts_folder() / f"{self.stem}.txt")
            self._write(self._draft, f"{Circuit.of(self.schedule)}\n", False)
            self._kept = self.schedule

    def link(self) -> str:
        return text_link(GAME, "circuit", str(Circuit.of(self.schedule)))

    @property
    def stem(self) -> str:
        return safe_name(self.name) or "circuit"

    def destination(self) -> Path:
        """Where it can be saved with no loss: where it last was, or else under a new name."""
        if self._file and self._is_ours(self._file):
            return self._file
        return unused(circuits_folder() / f"{self.stem}.qasm")

    def save(self, path: Path, *, replace: bool = False) -> None:
        self._write(path, as_qasm(self.schedule), replace)
        self._file, self._saved, self.name = path, self.schedule, plain_line(path.stem)

"""A circuit from a file in any of the written formats."""

import re
from collections.abc import Iterable
from pathlib import Path

from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.formats.notation import read_notation
from engine.circuit.formats.qasm import read_qasm
from engine.circuit.formats.quirk import read_quirk
from engine.circuit.gates import Gate
from engine.circuit.operations import Schedule
from engine.errors import FileError, Problem
from engine.files.documents import read_text
from engine.notices import plain

_LINK = re.compile(r"\s*+(?=\{|[^\s/]\S*?(?:#|%23)circuit|https?:)")


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def read_file(path: Path, gates: Iterable[Gate]) -> Schedule:
    return read_written(read_text(path), str(path), gates)


def read_written(text: str, name: str, gates: Iterable[Gate]) -> Schedule:
    """The text decides the format, so that a file's name may be anything."""
    link = _LINK.match(text)
    try:
        if link:
            return read_quirk(text)
        if ";" in text or name.lower().endswith(".qasm"):
            return read_qasm(text)
        return read_notation(text, gates)
    except NotationError as error:
        raise FileError(Problem(name, plain(error.cause), error.line)) from None
    except CircuitError as error:
        line = link[0].count("\n") + 1 if link else None
        raise FileError(Problem(name, plain(str(error)), line)) from None

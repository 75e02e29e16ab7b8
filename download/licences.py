"""The licences of whatever went into a download."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from engine.files.folders import ASSETS

_OURS = "quantum-games"
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def libraries(modules: Iterable[str]) -> set[str]:
    """The installed distributions that these modules come from."""
    owners = packages_distributions()
    return {name for module in modules for name in owners.get(module.split(".")[0], ())} - {_OURS}


def _texts(names: Iterable[str]) -> Iterator[tuple[str, list[Path]]]:
    homes = {Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))}
    python = sorted(path for home in homes for path in home.glob("LICENSE*.txt"))
    yield f"Python {sys.version.split()[0]}", python
    yield "The fonts", sorted(ASSETS.glob("fonts/LICENSE*"))
    for library in map(distribution, sorted(names, key=str.lower)):
        found = [each for each in library.files or () if _LICENCE.search(each.as_posix())]
        yield f"{library.name} {library.version}", [Path(each.locate()) for each in found]


def licences(names: Iterable[str]) -> bytes:
    """One text for Python, the fonts and these distributions, none of which may lack a licence."""
    parts = []
    for title, paths in _texts(names):
        if not paths:
            raise LookupError(f"{title} has no licence file, so it cannot be given away.")
        for path in paths:
            parts += [f"==== {title}: {path.name} ====".encode(), path.read_bytes()]
    return b"\n\n".join(parts)

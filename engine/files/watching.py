"""Noticing that files have been saved, and holding the mistakes in them on the screen."""

from collections.abc import Callable, Iterable
from pathlib import Path

from engine.errors import EngineError
from engine.notices import faults

_INTERVAL = 0.25


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size)


class FileWatch:
    """Polls, which costs little for a few files and needs nothing of the platform."""

    def __init__(self, paths: Iterable[Path | str]) -> None:
        self._seen = self._settled = {path: _stamp(path) for path in map(Path, paths)}
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """True once a change has stood for a moment: editors save in several steps."""
        self._waited += seconds
        if self._waited < _INTERVAL:
            return False
        self._waited = 0
        before, self._seen = self._seen, {path: _stamp(path) for path in self._seen}
        if self._seen != before or self._seen == self._settled:
            return False
        self._settled = self._seen
        return True

    def poll(self, seconds: float, reload: Callable[[], object]) -> None:
        """Call `reload` after a change. If it fails, its message stays up until it succeeds."""
        if self.changed(seconds):
            self.close()
            try:
                reload()
            except EngineError as error:
                faults[self] = f"{error}\nThe last good version is still running."

    def close(self) -> None:
        faults.pop(self, None)

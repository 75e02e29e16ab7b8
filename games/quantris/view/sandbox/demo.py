"""The sandbox with nobody at it: for a picture, or for a terminal with no display."""

from collections.abc import Callable

from engine.circuit import Circuit
from games.quantris.view.sandbox.screen import SandboxScreen
from games.quantris.view.sandbox.sheet import Sheet

_GHZ = "H Cv . .\n. X Cv .\n. . X Cv\n. . . X"
_SECONDS_A_COLUMN, _MOST_STEPS, _MOST_PRINTED = 0.5, 12, 32


class SandboxDemo(SandboxScreen):
    """It steps through a circuit, and samples it."""

    def __init__(self, say: Callable[[str], None], sheet: Sheet | None, seed: int) -> None:
        super().__init__(sheet or Sheet(Circuit.parse(_GHZ).schedule, "GHZ state"), seed)
        self._say, self._last, self._age, self._done = say, self.desk.cursor, 0.0, False
        say(f"Quantris: the sandbox steps through {self.desk.sheet.name}, and samples it.")

    @property
    def _share(self) -> float:
        return min(self._age / _SECONDS_A_COLUMN / min(self._last + 1, _MOST_STEPS), 1)

    @property
    def progress(self) -> float:
        return 1 if self._done else 0.99 * self._share

    def update(self, seconds: float) -> None:
        desk = self.desk
        if not self._done:
            self._age += seconds
            desk.step_to(round(self._share * self._last))
            if not desk.counts:
                desk.sample(self.app.host)
        super().update(seconds)
        if not self._done and desk.counts and desk.ready and desk.cursor == self._last:
            self._done = True
            self._report(desk.counts)

    def _report(self, counts: dict[str, int]) -> None:
        if self.desk.view.depth <= _MOST_PRINTED:
            self._say(str(Circuit.of(self.desk.schedule)))
        order = "bit 0 first, and registers as declared" if self.desk.measures else "wire 0 first"
        self._say(f"Outcomes, {order}:")
        for outcome, count in counts.items():
            self._say(f"  {outcome}: {count} shots")

"""How much game time, and how much detail, a frame gets."""

import time
from collections.abc import Callable

from engine.saves.settings import settings
from engine.ui.app import Pacer
from games.picoputt.model.components import TURNS_PER_SECOND, TURNS_PER_TICK

SLOW_MOTION = 0.2
# The longest that a frame may simulate for. Past it the game slows down, and stays responsive.
_BUDGET_SECONDS = 0.03
# Lateness adds up from frame to frame, but one hitch counts for little.
_FRAME_SECONDS, _HITCH_SECONDS, _PATIENCE_SECONDS = 1 / 59.5, 0.004, 0.03


class Pace:
    def __init__(self) -> None:
        self.paused = self.slow = self.fast = self.behind = False
        self.waiting = 0.0
        """Seconds until time starts."""
        self.capacity = 0.0
        """The turns a second that this machine could do."""
        self._pacer = Pacer()

    def spend(self, seconds: float, advance: Callable[[int], bool]) -> None:
        """Call `advance` with the turns that are due, while it returns True."""
        self.waiting = 0 if self.fast else max(self.waiting - seconds, 0)
        if self.waiting or (self.paused and not self.fast):
            return
        size, rate = (1, SLOW_MOTION) if self.slow and not self.fast else (TURNS_PER_TICK, 1.0)
        due = self._pacer.due(seconds, rate * TURNS_PER_SECOND / size)
        began, done, spent = time.perf_counter(), 0, 0.0
        while (done < due or self.fast) and spent < _BUDGET_SECONDS:
            going = advance(size)
            done, spent = done + 1, time.perf_counter() - began
            if not going:
                break
        self.behind = spent >= _BUDGET_SECONDS / 2
        if spent:
            weight = min(2 * seconds, 1) if self.capacity else 1
            self.capacity += weight * (done * size / spent - self.capacity)


class Detail:
    """Chooses how finely the course is lit, from the quality setting and the frame times."""

    def __init__(self) -> None:
        self._late = 0.0
        self._reduced = False

    def note(self, seconds: float, late_anyway: bool) -> None:
        """`late_anyway` says that the solver is to blame, so less detail would not help."""
        if not late_anyway:
            self._late = max(self._late + min(seconds - _FRAME_SECONDS, _HITCH_SECONDS), 0)
        # One way only: going back up would make the picture flicker between the two.
        self._reduced |= self._late > _PATIENCE_SECONDS

    @property
    def plain(self) -> bool:
        quality = settings().quality
        return quality == "low" or (quality == "auto" and self._reduced)

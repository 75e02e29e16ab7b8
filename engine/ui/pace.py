"""How much game time a frame gets."""

import math
import time
from collections.abc import Callable

from engine.ecs.tick import TICKS_PER_SECOND

# The longest that a frame may simulate for. Past it the game slows down, and stays responsive.
BUDGET_SECONDS = 0.03


class Pacer:
    """Turns uneven frame times into whole ticks, or into steps at another rate."""

    def __init__(self) -> None:
        # Starting halfway keeps jitter at 60 frames a second from giving 0 ticks and then 2.
        self._owed = 0.5

    def due(self, seconds: float, rate: float = TICKS_PER_SECOND) -> int:
        whole, self._owed = divmod(self._owed + seconds * rate, 1)
        return int(whole)


class Pace:
    """Pausing, speed and fast-forward, for a game with so many steps to a tick."""

    def __init__(self, steps_per_tick: int) -> None:
        self.paused = self.fast = self.behind = False
        self.speed, self.budget = 1.0, math.inf
        self.waiting = 0.0
        """Seconds until time starts."""
        self.held = False
        """Whether the game is not ready for time to pass, even in fast-forward."""
        self.capacity = 0.0
        """The steps a second that this machine could do."""
        self._per_tick, self._pacer = steps_per_tick, Pacer()

    def on_action(self, name: str) -> bool:
        """It returns whether the action was its own."""
        self.paused ^= name == "pause"
        self.fast |= name == "fast"
        return name in ("pause", "fast")

    def shift(self, notches: int) -> None:
        self.speed = min(max(self.speed * 2.0**notches, 0.25), 16)

    def spend(self, seconds: float, advance: Callable[[int], object]) -> None:
        """Call `advance` with the steps that are due."""
        if self.held:
            return
        self.waiting = 0 if self.fast else max(self.waiting - seconds, 0)
        if self.waiting or (self.paused and not self.fast):
            return
        size = 1 if self.speed < 1 and not self.fast else self._per_tick
        due = self._pacer.due(seconds, self.speed * TICKS_PER_SECOND * self._per_tick / size)
        began, done, spent = time.perf_counter(), 0, 0.0
        while (done < due and spent < self.budget) or (self.fast and spent < BUDGET_SECONDS):
            advance(size)
            done, spent = done + 1, time.perf_counter() - began
        self.behind = spent >= BUDGET_SECONDS / 2
        if spent:
            weight = min(2 * seconds, 1) if self.capacity else 1
            self.capacity += weight * (done * size / spent - self.capacity)

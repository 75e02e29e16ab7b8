"""A second thread that takes half of each turn, for as long as that pays.

A turn is too short to wake a sleeping thread for, so the second thread spins between parts. It
is therefore started only for unbroken work, and ends as soon as the work pauses. A part that it
has not taken is done by the caller, who never waits for it to be given a core.
"""

import threading
from contextlib import suppress
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.wave.solvers.cpu import intrinsics
from engine.wave.solvers.cpu.intrinsics import Floats, Pointer, exchange, helper, peek, pointer
from engine.wave.solvers.cpu.machine_code import Kernel
from engine.wave.solvers.cpu.pyramid import Pyramid, traverse
from engine.wave.solvers.cpu.steps import LOWER, MARGIN_ROWS, PARTS, UPPER, sweep

# The threads share one integer: the number of the part on offer, counted through the turn, or:
NONE, _TAKEN = -1, -2
# Looks for an offer, for about a millisecond, before asking whether to leave.
_PATIENCE = 700_000
# With the second thread, a turn should take no more than this share of its time alone.
_WORTH = 0.9
# In seconds: a gap that breaks the work, the unbroken work that calls for the thread, the time
# that it may lose before another program is taken to want the core, and its rest after that.
_GAP, _WARM_UP, _STAKE, _SHORTEST_REST, _LONGEST_REST = 0.001, 0.005, 0.003, 0.01, 0.3


class Turn(NamedTuple):
    """All the memory that a turn touches. `kept` is empty if nothing absorbs."""

    real: Floats
    imag: Floats
    potential: Floats
    drag: Floats
    stride: int
    dragged: bool
    rates: Floats
    pyramid: Pyramid
    kept: Floats


@helper
def next_own(offer: Pointer, done: int, count: int) -> int:
    """The caller's next part. It offers each upper half, and takes it back if it is still there."""
    number = done + 1
    if number == count:
        return NONE
    if number % len(PARTS) == LOWER:
        exchange(offer, NONE, number + 1)
    elif number % len(PARTS) == UPPER and not exchange(offer, number, NONE):
        while peek(offer) == _TAKEN:
            pass
        return number + 1
    return number


@helper
def next_offered(offer: Pointer) -> int:
    """The second thread's next part, once it has said that its last is done."""
    exchange(offer, _TAKEN, NONE)
    for _ in range(_PATIENCE):
        number = peek(offer)
        if number != NONE and exchange(offer, number, _TAKEN):
            return number
    return NONE


@intrinsics.kernel
def _work(turn: Turn, shared: NDArray[np.int64], second: bool) -> None:
    """Both threads run this one loop, as two compiled copies of a part might round differently."""
    saved = intrinsics.swap_mode(intrinsics.NO_DENORMALS)
    re, im = pointer(turn.real, 0), pointer(turn.imag, 0)
    v, d = pointer(turn.potential, 0), pointer(turn.drag, 0)
    for i in range(0 if second else len(turn.kept)):
        re[i] *= turn.kept[i]
        im[i] *= turn.kept[i]
    stride, offer, number = turn.stride, pointer(shared, 0), NONE
    count = len(PARTS) * (1 + turn.dragged * turn.pyramid.stages)
    while (number := next_offered(offer) if second else next_own(offer, number, count)) != NONE:
        stage, part = divmod(number, len(PARTS))
        if stage == 0:
            sweep(re, im, v, d, (len(turn.real) // stride, stride), turn.dragged, part)
        else:
            cells = pointer(d, MARGIN_ROWS * stride)
            traverse(turn.pyramid, cells, stride, turn.rates, stage - 1, part, cells, 0)
    intrinsics.swap_mode(saved)


class SecondThread:
    def __init__(self, turn: Any, work: Kernel[..., None] = _work) -> None:
        self._turn, self._work = turn, work
        self._work_alone()
        self._ended = self._call_at = self._credit = self._alone = 0.0
        self._rest = _SHORTEST_REST

    def _work_alone(self) -> None:
        self._offer, self._helped = np.full(1, NONE), False
        self._own_part = self._work.bound(self._turn, self._offer, False)

    def _paused(self, now: float) -> bool:
        return now - self._ended > _GAP + 2 * self._alone

    def _help(self, offer: NDArray[np.int64]) -> None:
        work = self._work.bound(self._turn, offer, True)
        while offer is self._offer and not self._paused(perf_counter()):
            work()

    def _dismiss(self, until: float) -> None:
        if self._helped:
            self._work_alone()
        self._call_at = max(self._call_at, until)

    def run(self) -> None:
        """Carry out the turn once. Which thread runs a part changes no result."""
        began = perf_counter()
        if self._paused(began):
            self._dismiss(began + _WARM_UP)
        elif not self._helped and began > self._call_at:
            self._helped, self._credit, self._ended = True, _STAKE, began
            with suppress(RuntimeError):  # No thread is to be had.
                threading.Thread(target=self._help, args=(self._offer,)).start()
        self._own_part()
        self._ended = perf_counter()
        took = self._ended - began
        if not self._helped:
            # The best of late, so that one interruption does not flatter the second thread.
            self._alone = min(took, 1.01 * self._alone or took)
            return
        self._credit += _WORTH * self._alone - took
        if self._credit > 3 * _STAKE:
            self._credit, self._rest = 3 * _STAKE, _SHORTEST_REST
        elif self._credit < 0:
            self._dismiss(self._ended + self._rest)
            self._rest = min(2 * self._rest, _LONGEST_REST)

"""A second thread that takes half of each turn, for as long as that pays.

A turn is too short to wake a sleeping thread for, so the partner spins between jobs. It is
therefore started only for unbroken work, and ends as soon as the work pauses. A job that it
has not taken is done by the caller, who never waits for it to be given a core.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from engine.wave.solvers.cpu.intrinsics import Job, exchange, kernel, peek, pointer, run_job

Integers = NDArray[np.int64]

_IDLE, _OFFERED, _TAKEN = range(3)
_COLUMNS = 15
# Looks at an idle board, for about a millisecond, before asking whether to leave.
_PATIENCE = 700_000
# With a partner, a turn should take no more than this share of its time alone.
_WORTH = 0.9
# In seconds: a gap that breaks the work, the unbroken work that calls for a partner, the time
# that it may lose before another program is taken to want the core, and its rest after that.
_GAP, _WARM_UP, _STAKE, _SHORTEST_REST, _LONGEST_REST = 0.001, 0.005, 0.003, 0.01, 0.3


def plan(jobs: Sequence[Job]) -> Integers:
    """Jobs come in threes: two that may run at once, and then one more."""
    return np.array([(*job, *[0] * (_COLUMNS - len(job))) for job in jobs], np.int64)


@kernel
def _share(board: Integers, jobs: Integers) -> None:
    """The board holds the state of the offer, and then the job on offer."""
    state = pointer(board, 0)
    for row in range(0, len(jobs), 3):
        for column in range(_COLUMNS):
            board[1 + column] = jobs[row + 1, column]
        exchange(state, _IDLE, _OFFERED)
        run_job(pointer(jobs, row * _COLUMNS))
        if exchange(state, _OFFERED, _IDLE):
            run_job(pointer(board, 1))
        while peek(state) == _TAKEN:
            pass
        run_job(pointer(jobs, (row + 2) * _COLUMNS))


@kernel
def _serve(board: Integers, patience: int) -> None:
    state, waited = pointer(board, 0), 0
    while waited < patience:
        waited += 1
        if peek(state) == _OFFERED and exchange(state, _OFFERED, _TAKEN):
            run_job(pointer(board, 1))
            exchange(state, _TAKEN, _IDLE)
            waited = 0


class SecondThread:
    def __init__(self) -> None:
        self._board = np.zeros(1 + _COLUMNS, np.int64)
        self._helped = False
        self._ended = self._call_at = self._credit = self._alone = 0.0
        self._rest = _SHORTEST_REST
        _serve(self._board, 0)  # To compile it now, and not in the middle of play.

    def _paused(self, now: float) -> bool:
        return now - self._ended > _GAP + 2 * self._alone

    def _help(self, board: Integers) -> None:
        while board is self._board and not self._paused(perf_counter()):
            _serve(board, _PATIENCE)

    def _dismiss(self, until: float) -> None:
        if self._helped:
            self._board, self._helped = np.zeros_like(self._board), False
        self._call_at = max(self._call_at, until)

    def run(self, jobs: Integers) -> None:
        """Carry out a `plan`. Which thread runs a job changes no result."""
        began = perf_counter()
        if self._paused(began):
            self._dismiss(began + _WARM_UP)
        elif not self._helped and began > self._call_at:
            self._helped, self._credit, self._ended = True, _STAKE, began
            with suppress(RuntimeError):  # No thread is to be had.
                threading.Thread(target=self._help, args=(self._board,)).start()
        _share(self._board, jobs)
        self._ended = perf_counter()
        took = self._ended - began
        if not self._helped:
            # The best of late, so that one interruption does not flatter the partner.
            self._alone = min(took, 1.01 * self._alone or took)
            return
        self._credit += _WORTH * self._alone - took
        if self._credit > 3 * _STAKE:
            self._credit, self._rest = 3 * _STAKE, _SHORTEST_REST
        elif self._credit < 0:
            self._dismiss(self._ended + self._rest)
            self._rest = min(2 * self._rest, _LONGEST_REST)

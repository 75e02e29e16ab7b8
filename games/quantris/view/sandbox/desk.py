"""What the player has in front of them: a sheet, a place in its run, a selection and shots."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from engine.circuit import Circuit, CircuitError, runs
from engine.circuit.operations import Act, Operation, Schedule
from engine.ui import Host
from games.quantris.model import drafting
from games.quantris.model.drafting import Edit, Site
from games.quantris.model.stepping import Moment, Walk
from games.quantris.view.readout import Readout
from games.quantris.view.sandbox.scrolling import Viewport
from games.quantris.view.sandbox.sheet import Sheet

SHOTS = 1000

_SECONDS_PER_FRAME, _NOTICE_SECONDS = 0.008, 5.0
# Operations, on ten wires or fewer, that can be run between two frames.
_QUICK = 1500


class Desk:
    def __init__(self, sheet: Sheet, seed: int) -> None:
        self.sheet, self.view, self.walk = sheet, Viewport(), Walk(sheet.schedule, seed)
        self.chosen: Site | None = None
        """A wire's label is in column -1."""
        self.cursor = len(sheet.schedule.columns)
        """The number of columns after which the state is shown."""
        if all(
            it.action is Act.MEASURE for it in drafting.column_at(self.schedule, self.cursor - 1)
        ):
            self.cursor = max(self.cursor - 1, 0)
        self.shown: tuple[Moment, Readout] | None = None
        self.qiskit_order, self.rolls = False, 1
        self.notice, self._notice_left = "", 0.0
        self._seed, self._samples = seed, 0
        self._job: tuple[Schedule, Future[dict[str, int]]] | None = None
        self._follow()

    @property
    def schedule(self) -> Schedule:
        return self.sheet.schedule

    @property
    def operation(self) -> Operation | None:
        return self.chosen and drafting.operation_at(self.schedule, self.chosen)

    @property
    def ready(self) -> bool:
        """Whether what is shown is this run, at the cursor."""
        moment = self.shown and self.shown[0]
        return bool(moment and moment is self.walk.moment and moment.columns == self.cursor)

    @property
    def sampling(self) -> bool:
        return self._job is not None

    def say(self, words: str) -> None:
        self.notice, self._notice_left = words, _NOTICE_SECONDS

    def step_to(self, columns: int) -> None:
        self.cursor = min(max(columns, 0), self.view.depth)
        self.view.show(self.cursor)

    def roll(self) -> None:
        self.walk, self.rolls = Walk(self.schedule, self.walk.seed + 1), self.rolls + 1

    def edit(self, change: Callable[[Schedule], Edit | Schedule]) -> None:
        try:
            result = change(self.schedule)
        except CircuitError as error:
            return self.say(str(error))
        schedule, self.chosen = result if isinstance(result, tuple) else (result, None)
        self.sheet.edit(schedule)
        self._changed()
        if self.chosen:
            # So that the state shows what the edit did.
            self.cursor = min(max(self.cursor, self.chosen.column + 1), self.view.depth)
        return None

    def alter(self, operation: Operation) -> None:
        """Put another in place of the chosen one."""
        if site := self.chosen:
            self.edit(lambda schedule: drafting.change(schedule, site, operation))

    def _wire(self) -> int:
        return self.chosen.wire if self.chosen and self.chosen.column < 0 else self.view.wires - 1

    def add_wire(self) -> None:
        self.edit(partial(drafting.add_wire, below=(wire := self._wire())))
        if wire + 2 == self.view.wires:
            self.view.glide(0, self.view.extent[1])

    def remove_wire(self) -> None:
        self.edit(partial(drafting.remove_wire, gone=self._wire()))

    def delete(self) -> None:
        if self.chosen and self.chosen.column < 0:
            self.remove_wire()
        elif self.chosen:
            self.edit(partial(drafting.remove, site=self.chosen))

    def undo(self, forwards: bool = False) -> None:
        (self.sheet.redo if forwards else self.sheet.undo)()
        self.chosen = None
        self._changed()

    def _changed(self) -> None:
        if self.schedule is not self.walk.schedule:
            depth = len(self.schedule.columns)
            self.cursor = depth if self.cursor == self.view.depth else min(self.cursor, depth)
            self.walk = Walk(self.schedule, self.walk.seed, self.walk)
            self._follow()

    def _follow(self) -> None:
        schedule = self.schedule
        if schedule.wires != self.view.wires:
            self.shown = None
        self.view.depth, self.view.wires = len(schedule.columns), schedule.wires
        self.size = sum(map(len, schedule.columns))
        self.measures = any(each.written for each in schedule)
        self.counts: dict[str, int] | None = None
        cost = self.size * max(2**schedule.wires >> 10, 1)
        if cost < _QUICK:
            cost <<= sum(each.collapses for _, each in runs.separate(schedule)[0])
        self._quick = cost < _QUICK
        if self._quick:
            self.counts = self._shots()()

    def _shots(self) -> Callable[[], dict[str, int]]:
        self._samples += 1
        return partial(Circuit.of(self.schedule).sample, SHOTS, self._seed + self._samples)

    def sample(self, host: Host) -> None:
        if self._quick:
            self.counts = self._shots()()
        elif not self._job:
            self._job = self.schedule, host.start(self._shots())

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self._notice_left -= seconds
        self.notice *= self._notice_left > 0
        if self._job and self._job[1].done():
            (schedule, job), self._job = self._job, None
            self.counts = job.result() if schedule is self.schedule else self.counts
        columns, deadline = self.view.columns, time.perf_counter() + _SECONDS_PER_FRAME
        for _ in self.walk.work(self.cursor, range(columns.start, columns.stop + 1)):
            if time.perf_counter() > deadline:
                break
        moment = self.walk.moment
        if moment and not (self.shown and self.shown[0] is moment):
            self.shown = moment, Readout(moment.state, self.walk.blochs[moment.columns], [], None)

"""The first start: another process compiles the `cpu` kernels while the player reads and aims.

A thread would not do. The compiler would hold the GIL against the frames, and keep its memory.
"""

import atexit
import os
import subprocess
import sys
import time
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from engine.wave.grid import Complex, Landscape, Real
from engine.wave.putt import Putt
from engine.wave.solvers.cpu.machine_code import is_compiled
from engine.wave.solvers.numpy import open_numpy
from engine.wave.solvers.protocol import Solver, Sums


class Compilation:
    def __init__(self) -> None:
        quiet = subprocess.DEVNULL
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=env)
        atexit.register(self._process.terminate)

    def awaited(self, linked: bool) -> bool:
        """Whether it is still at work on one solver's kernels."""
        return self._process.poll() is None and not is_compiled(linked)


class StandIn:
    """A solver that the reference answers for, until time first has to pass.

    The real one is then given the same calls, so the round is that of any other start.
    """

    def __init__(
        self,
        landscape: Landscape,
        waiting: Callable[[], bool],
        open_real: Callable[[Landscape], Solver],
    ) -> None:
        self._waiting, self._open_real = waiting, open_real
        self._landscape, self._solver = deepcopy(landscape), open_numpy(landscape)
        self._calls: list[tuple[str, object]] = []
        self._real = False

    def _call(self, name: str, argument: object) -> None:
        getattr(self._solver, name)(argument)
        if self._real:
            return
        if name == "load":
            # Of all that came before a new state, only the last call of each setter still counts.
            last = {call[0]: call for call in self._calls if call[0].startswith("set_")}
            self._calls = [call for call in self._calls if call is last.get(call[0])]
        self._calls.append((name, deepcopy(argument)))

    def advance(self, turns: int) -> None:
        if not self._real:
            while self._waiting():
                time.sleep(0.05)
            self._solver, self._real = self._open_real(self._landscape), True
            while self._calls:
                self._call(*self._calls.pop(0))
        self._solver.advance(turns)

    def set_landscape(self, landscape: Landscape) -> None:
        self._call("set_landscape", landscape)

    def set_potential(self, potential: Real) -> None:
        self._call("set_potential", potential)

    def set_target(self, state: Any) -> None:
        self._call("set_target", state)

    def load(self, psi: Complex) -> None:
        self._call("load", psi)

    def putt(self, putt: Putt) -> None:
        self._call("putt", putt)

    def read(self) -> Complex:
        return self._solver.read()

    def sums(self) -> Sums:
        return self._solver.sums()

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._solver.drag_potential()

    def close(self) -> None:
        self._solver.close()


if __name__ == "__main__":
    from engine.wave.solvers.cpu.solver import compile_kernels

    compile_kernels()
    if is_compiled():  # Otherwise no folder is writable.
        # Play has probably begun, and needs the cores more.
        if hasattr(os, "nice"):
            os.nice(5)
        compile_kernels(linked=True)

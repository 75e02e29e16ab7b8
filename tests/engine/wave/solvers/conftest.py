from contextlib import closing
from functools import partial

import pytest

from engine.errors import EngineError
from engine.wave.solvers.backends import BACKENDS, load_backend
from tests.support.pyodide import Pyodide, RemoteSolver


@pytest.fixture(scope="session")
def pyodide():
    try:
        runtime = Pyodide()
    except EngineError as error:
        pytest.skip(str(error))
    with closing(runtime):
        yield runtime


@pytest.fixture(params=[name for name in BACKENDS if name != "auto"])
def open_solver(request):
    """Opens solvers of each back end in turn, and closes them afterwards."""
    if request.param == "wasm":
        opener = partial(RemoteSolver, request.getfixturevalue("pyodide"))
    else:
        try:
            opener = load_backend(request.param)
        except EngineError as error:
            pytest.skip(str(error))
    opened = []

    def make(landscape):
        opened.append(opener(landscape))
        return opened[-1]

    yield make
    for solver in opened:
        solver.close()

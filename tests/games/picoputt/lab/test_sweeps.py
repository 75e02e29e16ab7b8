import multiprocessing
import os
import warnings

import esper
import numpy as np
import pytest
from pytest import approx

from engine import BackendError, CommandError
from games.picoputt import Round, sweep


def test_a_sweep_runs_a_local_function_elsewhere_and_brings_back_warnings_and_errors():
    def lowest(cells):
        warnings.warn("Mind the gap.", stacklevel=1)
        return Round.from_arrays(np.zeros(cells), backend="numpy").eigenstates(1)[0][0], os.getpid()

    with pytest.warns(UserWarning, match="Mind the gap") as caught:
        energies, processes = zip(*sweep(lowest, np.arange(5, 9), workers=2), strict=True)
    assert len(caught) == 1
    assert energies == approx(1 - np.cos(np.pi / np.arange(6, 10)))
    assert os.getpid() not in processes
    with pytest.raises(CommandError, match="at least 3"):
        sweep(lowest, [5, 1], workers=2)
    with pytest.raises(CommandError, match="a function, and then"):
        sweep([5], lowest)
    assert sweep(lowest, []) == []


def backend_of(name):
    with Round.from_arrays(np.zeros((9, 9)), backend=name) as game:
        game.advance(5)
        return game.backend


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork")
def test_a_forked_pool_keeps_off_its_parents_opengl(gl):
    backend_of("cpu")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(backend_of, ("auto",)).get(60) == "cpu"
        with pytest.raises(BackendError, match="fork"):
            pool.apply_async(backend_of, ("gl",)).get(60)


def test_rounds_that_are_dropped_unclosed_do_not_pile_up():
    kept, before = Round.from_arrays([0] * 9, backend="numpy"), len(esper.list_worlds())
    for _ in range(5):
        Round.from_arrays([0] * 9, backend="numpy")
    assert len(esper.list_worlds()) <= before + 1
    with kept:
        kept.advance(1)

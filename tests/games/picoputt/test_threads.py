"""Rounds in several threads are right, or are refused with the reason."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine import BackendError
from games.picoputt import Round

LEVEL = """
    size = [48, 32]
    ball = {at = [14, 16], sigma = 3}
    hole = {at = [34, 16], radius = 9}
    wall = [{rect = [24, 0, 26, 12]}]
    detector = [{rect = [0, 0, 14, 32], every = 0.05}]
"""


def test_rounds_in_threads_equal_those_played_in_turn(level):
    path = level(LEVEL)

    def play(seed):
        with Round(path, ["cpu", "numpy", "cpu"][seed % 3], seed) as game:
            game.putt((14, 16), (0.3, seed / 20))
            for _ in range(6):
                game.advance(5)
            game.measure()
            return game.psi

    expected, interval = list(map(play, range(12))), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert np.array_equal(list(pool.map(play, range(12))), expected)
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("backend", ["gl"], indirect=True)
def test_opengl_is_refused_in_another_thread_and_auto_does_without(level, backend):
    path = level(LEVEL)
    with Round(path, backend) as game, ThreadPoolExecutor(1) as pool:
        before = game.psi
        for attempt in (lambda: Round(path, backend), lambda: game.advance(5), game.close):
            with pytest.raises(BackendError, match="thread"):
                pool.submit(attempt).result()
        assert np.array_equal(game.psi, before)
        game.advance(5)
        with pool.submit(Round, path).result() as other:
            assert other.backend == "cpu"

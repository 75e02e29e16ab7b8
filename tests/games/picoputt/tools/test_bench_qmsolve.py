import sys

import pytest

from engine import EngineError
from games.picoputt.tools import bench_qmsolve


def test_our_side_nears_theory_as_the_square_of_the_cell():
    coarse, fine = (bench_qmsolve._ours("cpu", size) for size in (63, 126))
    assert coarse / fine == pytest.approx(4, rel=0.1)
    assert fine < 0.02


def test_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "qmsolve", None)
    with pytest.raises(EngineError, match="pip install qmsolve"):
        bench_qmsolve.beside_qmsolve("numpy")

"""Kernels are compiled once, kept on the disk, and called without numba."""

import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from engine.wave.solvers.cpu import compiler
from engine.wave.solvers.cpu.machine_code import Kernel
from engine.wave.solvers.cpu.solver import compile_kernels
from tests.support.desktop import ROOT


class Given(NamedTuple):
    table: np.ndarray
    row: int
    doubled: bool


def sample(given, scale) -> tuple[float, complex]:
    given.table[0, 0] = given.table.shape[1]
    return given.table[given.row, 1] * scale, complex(1, 1 + given.doubled)


def called(dtype=np.float32):
    table = np.arange(6, dtype=dtype).reshape(2, 3)
    return Kernel(sample)(Given(table, 1, True), 0.5), table[0, 0]


RIGHT = ((2.0, 1 + 2j), 3)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_each_form_of_arguments_is_compiled_once(cache, monkeypatch):
    assert called() == called(np.int64) == RIGHT
    monkeypatch.delattr(compiler, "object_code")
    assert called() == called(np.int64) == RIGHT


def test_a_damaged_file_is_compiled_again(cache):
    called()
    (path,) = cache.glob("*/*")
    path.write_bytes(path.read_bytes()[:200])
    assert called() == RIGHT
    assert path.stat().st_size > 200


def test_it_works_with_nowhere_to_write(cache):
    cache.touch()
    assert called() == RIGHT


def test_a_strided_array_is_refused():
    with pytest.raises(TypeError, match="contiguous"):
        Kernel(sample)(Given(np.zeros((4, 4))[:, ::2], 1, True), 0.5)


def test_a_warm_round_imports_neither_numba_nor_scipy():
    compile_kernels()
    code = (
        "import sys; from games.picoputt import Round; Round(backend='cpu').advance(5); "
        "print({'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"

import runpy
from pathlib import Path

import numpy as np
from pytest import approx

EXAMPLE = Path(__file__).parents[4] / "examples" / "tunnelling.py"


def test_the_tunnelling_example_matches_theory(capsys):
    runpy.run_path(str(EXAMPLE))
    momentum, measured, theory = np.loadtxt(capsys.readouterr().out.splitlines()[1:]).T
    assert momentum == approx([0.4, 0.5, 0.6, 0.7, 0.8], abs=0.025)
    assert measured == approx(theory, abs=0.02)

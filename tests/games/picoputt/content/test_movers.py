"""Windmills and gates: soft barriers that move, and lose no probability."""

import math

import numpy as np
import pytest
from pytest import approx

from engine.wave import Particle

MINUTE = 60 * 300
BALL = "ball = {at = [7, 16], sigma = 2.5}\n"
# Both at about the highest speed allowed.
MOVERS = {
    "windmill": "windmill = [{at = [24.5, 16.5], radius = 10, period = 1.1}]",
    "gate": "gate = [{rect = [22, 0, 26, 14], travel = [0, 19], period = 0.8}]",
}


def particle(game):
    # `Round.psi` is normalised, and would hide a loss.
    return game._world.resource(Particle)


@pytest.mark.parametrize("mover", MOVERS)
def test_a_mover_loses_under_half_a_percent_in_a_minute(play, mover):
    game = play(BALL + MOVERS[mover], (49, 33))
    game.advance(MINUTE)
    # The sum of |ψ|². The steps' own R² + I₊I₋ is below it by a term in the energy squared,
    # and a mover this fast heats the wave a great deal.
    assert particle(game).sums.weight == approx(1, abs=0.005)


@pytest.mark.parametrize("mover", MOVERS)
def test_every_back_end_meets_a_mover_alike(play, backend, mover):
    ours, reference = (play(BALL + MOVERS[mover], (49, 33), each) for each in (backend, "numpy"))
    ours.advance(400)
    reference.advance(400)
    assert abs(np.vdot(ours.psi, reference.psi)) ** 2 > 0.9999
    assert particle(ours).solver.sums().weight == approx(1, abs=0.005)


def test_a_moving_gate_returns_the_wave_as_a_moving_mirror_does(play, backend):
    # It reaches its top speed after one second, when the ball gets there.
    game = play(
        """ball = {at = [56, 16.5], sigma = 7, momentum = [0.36, 0]}
        gate = [{rect = [110, -9, 118, 49], travel = [-16, 0], period = 4}]""",
        (129, 33),
        backend,
    )
    game.advance(520)
    mirror = 16 * math.pi / 4 / 120
    # In the mirror's frame the energy 1 − cos p + u p is the same before and after.
    p = np.linspace(-1, -0.3, 701)
    back = p[abs(mirror * (p - 0.36) - np.cos(p) + math.cos(0.36)).argmin()]
    assert game.observe().momentum[0] == approx(back, rel=0.06)


@pytest.mark.parametrize(("period", "up"), [(4, True), (-4, False)])
def test_a_windmill_turns_a_quarter_in_a_quarter_of_its_period(play, period, up):
    game = play(
        f"""ball = {{at = [8, 8], sigma = 2}}
        windmill = [{{at = [32, 32], radius = 20, blades = 1, period = {period}}}]""",
        (65, 65),
    )

    def blade(x, y):
        return particle(game).terrain.landscape.potential[y, x] > 0.9

    assert blade(48, 32)
    game.advance(300)
    assert (blade(48, 32), blade(32, 48), blade(32, 16)) == (False, up, not up)
    game.restart()
    assert blade(48, 32)


def test_movers_do_not_depend_on_how_the_time_is_divided(play):
    level = BALL + MOVERS["windmill"]
    whole, pieces = play(level, (49, 33)), play(level, (49, 33))
    whole.advance(210)
    for _ in range(30):
        pieces.advance(7)
    assert np.array_equal(whole.psi, pieces.psi)

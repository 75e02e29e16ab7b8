"""Detectors follow the Born rule, and leave the right state for both answers."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest, norm

SIZE = (65, 49)
BALL = "ball = {at = [30, 24.5], sigma = 4, momentum = [0.2, 0]}\n"
RIGHT = "rect = [32, -9, 99, 99]"
INSIDE = np.arange(65) >= 32


def answered(game, wanted):
    """Restart until the detector gives an answer, and return ψ from just before."""
    for _ in range(50):
        game.restart()
        before = game.psi
        if game.detect() == [wanted]:
            return before
    raise AssertionError(f"The answer was never {wanted}")


@pytest.mark.parametrize("answer", [True, False])
def test_a_sharp_detector_projects(play, backend, answer):
    game = play(f"{BALL}detector = [{{{RIGHT}, softness = 0}}]", SIZE, backend)
    kept = answered(game, answer) * (answer == INSIDE)
    assert abs(np.vdot(kept, game.psi)) ** 2 == approx(np.sum(abs(kept) ** 2), rel=1e-4)
    assert game.score == 0.5
    assert game.detect() == [answer]


def test_a_soft_detectors_two_answers_add_up_to_the_density_before(play, backend):
    game = play(f"{BALL}detector = [{{{RIGHT}}}]", SIZE, backend)
    before, after = abs(answered(game, True)) ** 2, [abs(game.psi) ** 2]
    answered(game, False)
    after.append(abs(game.psi) ** 2)
    chances, *_ = np.linalg.lstsq(np.reshape(after, (2, -1)).T, before.ravel())
    assert np.tensordot(chances, after, 1) == approx(before, abs=1e-6)
    assert chances == approx([norm.sf(0.5), norm.cdf(0.5)], abs=0.02)


def test_answers_follow_the_born_rule(play):
    game = play(f"{BALL}detector = [{{{RIGHT}, softness = 0}}]", SIZE)
    found = 0
    for _ in range(300):
        game.restart()
        found += game.detect()[0]
    assert binomtest(found, 300, norm.sf(0.5)).pvalue > 0.01


def test_a_timed_detector_fires_by_itself_on_time_and_for_nothing(play, backend):
    game = play(f"{BALL}detector = [{{{RIGHT}, softness = 0, every = 0.1}}]", SIZE, backend)

    def inside():
        return np.sum(abs(game.psi) ** 2 * INSIDE)

    assert game.detect() == []
    game.advance(29)
    assert 0.3 < inside() < 0.7
    game.advance(1)
    assert min(inside(), 1 - inside()) < 1e-6
    game.advance(29)
    assert min(inside(), 1 - inside()) > 0.01
    game.advance(1)
    assert min(inside(), 1 - inside()) < 1e-6
    assert game.score == 0


def test_detectors_fire_together_for_one_fee_and_never_both_find_the_ball(play):
    halves = f"[{{{RIGHT}, softness = 0}}, {{{RIGHT}, softness = 0, outside = true}}]"
    game = play(f"{BALL}detector = {halves}", SIZE)
    for _ in range(10):
        game.restart()
        assert sorted(game.detect()) == [False, True]
        assert game.score == 0.5


def test_asking_often_does_not_count_as_a_loss_to_distant_water(play):
    game = play(
        """ball = {at = [24, 24.5], sigma = 3.5}
        bowl = [{at = [24, 24.5], radius = 20, depth = 0.35}]
        water = [{rect = [56, -99, 99, 99]}]
        detector = [{rect = [56, -99, 99, 99], every = 0.02}]""",
        SIZE,
    )
    game.advance(3000)
    assert game.survival > 0.995

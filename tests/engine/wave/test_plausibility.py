import numpy as np
import pytest

from engine.wave.measurement import RULES, Outcome
from engine.wave.plausibility import could_give, leeway
from engine.wave.states import moving, packet

FREE = np.ones((60, 90), bool)
FREE[20:40, 44:46] = False
PSI = sum(moving(packet(at, 6, FREE), (p, 0.1)) for at, p in (((35, 30), 0.3), ((60, 25), -0.2)))
WAVE = (PSI, 4.0, FREE, None)


def drawn(rule, psi, seed):
    outcome = RULES[rule](psi, 4.0, FREE, np.random.default_rng(seed))
    return outcome, np.random.default_rng(seed).random(3)


@pytest.mark.parametrize("rule", RULES)
def test_what_a_slightly_different_wave_gave_is_never_called_impossible(rule):
    other = PSI * (1 + 1e-3 * np.linspace(-1, 1, 60))[:, None]
    differing = 0
    for seed in range(40):
        outcome, draws = drawn(rule, other, seed)
        differing += outcome.position != drawn(rule, PSI, seed)[0].position
        assert could_give(outcome, rule, draws, leeway(300), WAVE), seed
    assert differing > 3


@pytest.mark.parametrize("rule", RULES)
def test_another_seeds_outcome_is_impossible(rule):
    rounds = [drawn(rule, PSI, seed) for seed in range(21)]
    pairs = zip(rounds, rounds[1:], strict=False)  # noqa: RUF007
    assert not any(could_give(a[0], rule, b[1], leeway(300), WAVE) for a, b in pairs)


def test_an_edited_momentum_or_a_place_in_a_wall_is_impossible():
    outcome, draws = drawn("joint", PSI, 1)
    edits = [Outcome(outcome.position, (0, 0)), Outcome((44.5, 30.5), outcome.momentum)]
    edits.append(Outcome((-3.5, 1e9), outcome.momentum))
    assert not any(could_give(each, "joint", draws, leeway(0), WAVE) for each in edits)

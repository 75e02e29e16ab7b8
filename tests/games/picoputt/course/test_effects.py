"""Each hole turns on the effect that its explanation names."""

import math
from dataclasses import replace

import numpy as np
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.linalg import eigvalsh_tridiagonal

from engine.wave import TURN_TIME
from engine.wave.observables import observe, spectrum, vortices
from games.picoputt.model.components import MAX_PUTT
from tests.games.picoputt.course.playing import Variant

cells = np.s_


def test_first_putt_the_ghost_stops_at_the_bottom_and_the_wave_keeps_its_zero_point_energy():
    hole = Variant.of("first-putt")
    cup, step = hole.part("hole"), 0.1
    # The radial Schrödinger equation, by finite volumes.
    r = np.arange(step / 2, 3 * cup.radius, step)
    well = -cup.depth * np.cos(np.pi / 2 * np.minimum(r / cup.radius, 1)) ** 2
    hop = -(r[:-1] + step / 2) / np.sqrt(r[:-1] * r[1:]) / (2 * step**2)
    lowest = eigvalsh_tridiagonal(well + 1 / step**2, hop)[0]
    with hole.play(ghost=True) as game:
        assert game.until(6000).ghost.position == approx(cup.at, abs=1)
        assert game.ghost.momentum == approx((0, 0), abs=1e-3)
        assert game.seen.energy + cup.depth == approx(lowest + cup.depth, rel=0.1)


def test_spreading_follows_theory_and_a_smaller_ball_ends_wider():
    hole = Variant.of("spreading")
    free = hole.without("well").without("sand").without("hole").first_strokes(0)
    drag, widths = hole.level.header.drag, []
    for sigma in (3.5, hole.part("ball").sigma):
        # A Gaussian stays one under drag, with σ'' = 1 / 4σ³ − b σ'.
        law = solve_ivp(
            lambda _, s: (s[1], 1 / (4 * s[0] ** 3) - drag * s[1]), (0, 80), (sigma, 0), rtol=1e-6
        )
        with free.changed("ball", sigma=sigma, at=(120, 46)).play() as game:
            widths.append(game.until(200).seen.position_spread[1])
        assert widths[-1] == approx(law.y[0, -1], rel=0.04)
    assert widths[0] > widths[1]


def test_spreading_the_wave_outgrows_the_ball_before_the_second_putt():
    hole = Variant.of("spreading")
    with hole.play() as game:
        spread = game.until(hole.replay.commands[1].step).seen.position_spread
    assert min(spread) > 3 * hole.part("ball").sigma


def test_lens_without_it_the_fan_misses():
    assert Variant.of("lens").without("lens").best_chance() < 0.5


def test_narrows_the_gap_widens_the_sideways_momenta_alike_at_both_speeds():
    def sideways(hole, strength, turn):
        with hole.one_putt(strength).play() as game:
            beyond = game.until(turn).particle.psi * (np.arange(241) > 72)
            return observe(beyond, game.particle.terrain.landscape).momentum_spread[1]

    dry = Variant.of("narrows").without("hole").without("water").without("water")
    fast, slow = sideways(dry, 0.72, 220), sideways(dry, 0.4, 380)
    assert fast > 1.4 * sideways(dry.without("wall", 1).without("wall", 1), 0.72, 220)
    assert slow == approx(fast, rel=0.2)


def test_narrows_a_slow_wave_is_lost():
    assert Variant.of("narrows").one_putt(0.4).best_chance() < 0.5


def test_tunnelling_the_ghost_bounces_and_the_wave_matches_theory():
    hole = Variant.of("tunnelling").one_putt(MAX_PUTT).without("hole")
    ridge = hole.part("barrier")
    with hole.play(ghost=True) as game:
        energy = game.until(0).seen.energy
        through = game.until(330).share(cells[:, 111:])
        assert game.ghost.position[0] < ridge.rect[0]
        assert game.ghost.momentum[0] < -0.7
    assert energy < ridge.height
    speed = math.sin(math.acos(1 - energy))
    assert through == approx(1 / (1 + (ridge.height / speed) ** 2), abs=0.03)


def test_cliff_the_ghost_falls_and_so_does_the_wave_off_a_round_edge():
    hole = Variant.of("cliff")
    with hole.play(ghost=True) as game:
        assert game.until(1500).particle.survival > 0.7
        assert game.ghost.position[1] < hole.part("barrier").rect[3]
    assert hole.changed("barrier", rect=(-60, -60, 301, 50), softness=50).survival(1500) < 0.4


def test_windmill_a_sail_cuts_a_mistimed_wave_and_changes_its_energy():
    hole = Variant.of("windmill").one_putt(step=0)
    dry = hole.without("water").without("hole")
    with dry.play() as game:
        before = game.until(0).seen.energy
        assert 0.2 < game.until(600).share(cells[:, 120:]) < 0.8
        assert abs(game.seen.energy / before - 1) > 0.1
    with dry.changed("windmill", period=1e9, angle=90).play() as game:
        assert game.until(600).seen.energy == approx(before, rel=0.01)
    assert hole.survival(2100) < 0.5


def test_zeno_unwatched_the_wave_drowns():
    hole = Variant.of("zeno")
    assert hole.without("detector").survival(hole.replay.steps) < 0.5


def test_zeno_asking_more_often_makes_a_yes_less_likely():
    def chance_of_no_yes(every):
        hole = Variant.of("zeno").changed("detector", every=every)
        with hole.answering_no().play() as game:
            return math.prod(1 - answer.chance for answer in game.until(1200).answers)

    often, seldom = chance_of_no_yes(1 / 60), chance_of_no_yes(1 / 4)
    assert often == approx(3 / 4, abs=0.05)
    assert seldom < often - 0.15


def test_nobody_home_a_no_moves_the_bunkers_share_to_the_hole():
    hole = Variant.of("nobody-home")
    unasked, turn = hole.first_strokes(1), hole.replay.commands[1].step
    assert unasked.best_chance() < 0.5
    with unasked.play() as game:
        before, in_bunker = game.until(turn).progress.p_win, game.share(cells[84:])
    with hole.play() as game:
        after = game.until(turn).progress.p_win
    [answer] = game.answers
    assert not answer.found
    assert answer.chance == approx(in_bunker, abs=0.01)
    assert 0.5 < in_bunker < 0.7
    assert after == approx(before / (1 - in_bunker), rel=0.02)


def test_classic_the_two_slits_make_fringes_at_youngs_spacing():
    hole = Variant.of("classic").one_putt(MAX_PUTT)
    hole = Variant(replace(hole.level, header=replace(hole.level.header, drag=0)), hole.replay)

    def far_field(variant):
        with variant.play() as game:
            _, py, chances = spectrum(game.until(450).particle.psi[:, 160:], at_least=512)
            return py, chances.sum(axis=1) * game.share(cells[:, 160:])

    (py, both), (_, one) = map(
        far_field, (hole, hole.changed("wall", 1, rect=(152, 125, 156, 257)))
    )
    lower, upper = np.sqrt(one), np.sqrt(np.interp(-py, py, one))
    assert both[py == 0] == approx((lower + upper)[py == 0] ** 2, rel=0.15)
    contrast = np.where((py > 0) & (py < 0.2), both / (lower**2 + upper**2), np.inf)
    dark = contrast.argmin()
    assert both[dark] == approx((lower - upper)[dark] ** 2, abs=0.05 * float(both.max()))
    # Dark at π / d. The slits' centres are 38 apart, but the wave is brightest between them.
    assert math.pi / 38 < py[dark] < math.pi / 20


def test_cut_off_one_putt_turns_back_where_the_ghost_goes_through():
    hole = Variant.of("cut-off")
    with hole.play() as game:
        width = game.particle.terrain.landscape.free[:, 140].sum()
    assert np.hypot(*hole.replay.commands[0].args["momentum"]) < math.pi / (width + 1)
    with hole.first_strokes(1).play(ghost=True) as game:
        assert game.until(1200).share(cells[:, 160:]) < 0.15
        assert game.ghost.position[0] > 160
    assert hole.one_putt(MAX_PUTT).best_chance() < 0.5


def test_bragg_the_ripples_reflect_near_braggs_momentum_and_not_far_above():
    hole = Variant.of("bragg").without("hole")
    bragg = math.pi / hole.part("lattice").period / math.sin(math.pi / 4)
    right = cells[:, 125:]
    assert hole.one_putt(bragg).share(1100, right) > 0.65
    assert hole.one_putt(MAX_PUTT).survival(1100) < 0.4
    assert hole.one_putt(bragg).without("lattice").share(1100, right) < 0.15


def test_lanes_the_wave_crosses_in_the_time_that_the_level_splitting_gives():
    hole = Variant.of("lanes")
    across = np.zeros(30)
    across[14:16] = hole.part("barrier").height
    low, high = eigvalsh_tridiagonal(1 + across, np.full(29, -0.5))[:2]
    at_rest = hole.first_strokes(0).without("hole").changed("ball", at=(100, 72))
    turns = range(400, 1000, 20)
    with at_rest.changed("ball", sigma=3.5).play() as game:
        far = [game.until(turn).share(cells[80:]) for turn in turns]
    assert max(far) > 0.8
    assert turns[np.argmax(far)] * TURN_TIME == approx(math.pi / (high - low), rel=0.1)


def test_lanes_the_ghost_and_a_hard_putt_run_into_the_water():
    hole = Variant.of("lanes")
    with hole.play(ghost=True) as game:
        assert game.until(1500).ghost.survival < 0.5
    assert hole.one_putt(MAX_PUTT).survival(1500) < 0.5


def test_vortex_the_ring_winds_once_until_it_is_putted():
    def winding(game):
        near = [v for v in vortices(game.particle.psi) if math.dist(v.position, centre) < 12]
        return sum(vortex.winding for vortex in near)

    hole = Variant.of("vortex")
    centre = hole.part("hole").at
    with hole.first_strokes(0).play() as game:
        assert winding(game.until(3000)) == winding(game.until(9000)) == 1
        assert game.progress.p_win < 0.1
    with hole.play() as game:
        assert winding(game.until(hole.replay.steps)) == 0


def test_resonance_two_ridges_pass_more_than_one_but_not_of_a_harder_putt():
    # What a ridge turns back ends in the water behind the tee.
    hole = Variant.of("resonance")
    assert hole.survival(1500) > 0.75
    assert hole.without("barrier").survival(1500) < 0.55
    assert hole.one_putt(0.75).survival(1500) < 0.35


def test_mach_zehnder_without_the_dip_the_wave_takes_the_other_exit():
    hole = Variant.of("mach-zehnder")
    assert hole.survival(1800) > 0.75
    assert hole.without("barrier", 1).survival(1800) < 0.3


def test_which_way_either_answer_spoils_the_interference():
    hole, exit_to_hole = Variant.of("which-way"), cells[:96, 190:]
    assert hole.share(1800, exit_to_hole) > 0.7
    shares = {}
    for seed in (1, 4):
        with hole.seeded(seed).one_putt(step=0).play() as game:
            share = game.until(1500).share(exit_to_hole)
        assert game.answers[0].chance == approx(0.5, abs=0.05)
        shares[game.answers[0].found] = share
    # The ridge does not split exactly in half, so one path favours the hole and one the bunker.
    assert shares[True] + shares[False] == approx(1, abs=0.05)
    assert max(shares.values()) < 0.65


def test_bloch_the_ball_swings_with_blochs_period_and_falls_without_the_ripples():
    hole = Variant.of("bloch").first_strokes(0).without("hole")
    slope = hole.part("slope")
    force = abs(slope.height) / math.dist(slope.start, slope.end)
    turns = range(0, 2200, 20)
    with hole.play() as game:
        heights = np.array([game.until(turn).seen.position[1] for turn in turns])
    lowest = heights.argmin()
    back = lowest + heights[lowest:].argmax()
    assert heights[0] - heights[lowest] > 45
    assert heights[back] == approx(heights[0], abs=4)
    period = math.tau / (force * hole.part("lattice").period)
    assert turns[back] * TURN_TIME == approx(period, rel=0.04)
    assert hole.without("lattice").survival(2200) < 0.1

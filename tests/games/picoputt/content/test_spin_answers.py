"""Spin and magnetism against theory."""

import math

import numpy as np
import pytest
from pytest import approx

from engine.circuit import read_gate
from engine.wave import TURN_TIME
from engine.wave.observables import density


def field(strength, size):
    return f"[[magnetic]]\nrect = [0, 0, {size[0]}, {size[1]}]\nfield = {strength}\n"


def ribbon(gate, *segment):
    return f"[[ribbon]]\nsegment = {list(segment)}\ngate = '{gate}'\n"


def bloch(up, down):
    mixed, size = np.conj(up) * down, abs(up) ** 2 + abs(down) ** 2
    return np.array([2 * mixed.real, 2 * mixed.imag, abs(up) ** 2 - abs(down) ** 2]) / size


def test_a_field_turns_the_wave_and_the_ghost_clockwise(play):
    ball = "[ball]\nat = [70.5, 90.5]\nsigma = 10\nmomentum = [0.2, 0]\n"
    game = play(ball + field(0.01, (140, 140)), (140, 140))
    game.press("ghost")
    before = game.observe()
    assert before.momentum == approx((0.2, 0), abs=1e-3)
    for quarter in range(1, 5):
        game.advance(393)
        sin, cos = math.sin(quarter * math.pi / 2), math.cos(quarter * math.pi / 2)
        seen, circle = game.observe(), (70.5 + 20 * sin, 70.5 + 20 * cos)
        # The grid makes the period 1.4 % long.
        assert seen.position == approx(circle, abs=0.5 * quarter)
        assert seen.momentum == approx((0.2 * cos, -0.2 * sin), abs=0.005 * quarter)
        assert [flow.sum() for flow in game.current()] == approx(seen.momentum, abs=0.006)
        assert game.ghost.position == approx(circle, abs=0.2)
        assert seen.energy == approx(before.energy, rel=1e-4)
    assert game._particle.sums.norm == approx(1, abs=1e-4)


def behind_two_slits(play, more):
    walls = "".join(
        f"[[wall]]\nrect = [98, {low}, 102, {high}]\n"
        for low, high in ((-1, 82), (90, 110), (118, 201))
    )
    ball = "[ball]\nat = [50, 100]\nsigma = 12\nmomentum = [0.6, 0]\n"
    game = play(ball + more + walls, (260, 200))
    game.advance(600)
    # The two rows on each side of the axis.
    return game.psi[..., 99:101, 150:]


def test_flux_and_a_marked_path_between_two_slits(play):
    bright = density(behind_two_slits(play, "")).sum()
    for phase in (90, 180, 360):
        psi = behind_two_slits(play, f"[[flux]]\nat = [100, 100]\nphase = {phase}\n")
        assert density(psi).sum() / bright == approx(math.cos(phase * math.pi / 360) ** 2, abs=0.01)
    marked = behind_two_slits(play, "spin = 0\n" + ribbon("X", 100, 100, 100, 130))
    assert density(marked).sum() / bright == approx(0.5, abs=0.01)
    erased = np.tensordot(read_gate("H").matrix, marked, 1)
    assert [density(part).sum() / bright for part in erased] == approx([0.5, 0], abs=0.01)


@pytest.mark.parametrize("segment", [(50, 0, 50, 40), (44.5, -3.5, 58.5, 45.5)])
def test_a_ribbon_leaves_the_density_and_turns_all_beyond_it(play, backend, segment):
    ball = "[ball]\nat = [22, 20]\nsigma = 4\nmomentum = [0.7, 0]\n"
    plain = play(ball + "spin = 0\n", (90, 40), backend)
    gated = play(ball + "spin = 0\n" + ribbon("H", *segment), (90, 40), backend)
    for game in (plain, gated):
        game.advance(130)
    assert density(gated.psi) == approx(density(plain.psi), abs=2e-7)
    beyond, before = gated.psi[:, :, 60:], gated.psi[:, :, :44]
    assert density(beyond).sum() > 0.2
    assert abs(beyond[0] - beyond[1]).max() < 1e-6
    assert abs(before[1]).max() < 1e-6


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("gap", [0, 0.3, 9])
def test_gates_act_in_the_order_met_whichever_way_the_course_lies(play, turn, gap):
    def turned(x, y, about=40 + 40j):
        point = (complex(x, y) - about) * 1j**turn + about
        return [point.real, point.imag]

    text = f"[ball]\nat = {turned(15, 40)}\nsigma = 3\nmomentum = {turned(0.9, 0, 0)}\nspin = 0\n"
    text += ribbon("ry(pi/3)", *turned(27, -5), *turned(29, 85))
    text += ribbon("S", *turned(27 + gap, -5), *turned(29 + gap, 85))
    # This one is crossed backwards.
    text += ribbon("T", *turned(40, 85), *turned(40, -5))
    game = play(text, (80, 80))
    game.advance(150)
    phase = 1j * np.exp(-0.25j * np.pi)
    assert game.spin == approx(bloch(math.cos(math.pi / 6), phase / 2), abs=0.01)


def test_a_slope_on_one_spin_splits_the_wave_and_the_ghost_takes_the_mean(play):
    slope = "[[slope]]\nstart = [0, 0]\nend = [0, 160]\nheight = 0.16\nonly = '1'\n"
    game = play("[ball]\nat = [60, 100]\nsigma = 10\nspin = '+'\n" + slope, (120, 160))
    assert game.spin == approx((1, 0, 0), abs=1e-6)
    game.press("ghost")
    game.advance(600)
    fall = 0.001 * (600 * TURN_TIME) ** 2 / 2
    for part, expected in zip(game.psi, (0, fall), strict=True):
        rows = density(part).sum(axis=1)
        assert rows.sum() == approx(0.5, abs=1e-3)
        assert 100 - np.average(np.arange(160) + 0.5, weights=rows) == approx(expected, abs=0.25)
    # What is left of the Bloch vector is the overlap of the two packets.
    overlap = math.exp(-((0.001 * 600 * TURN_TIME * 10) ** 2) / 2 - fall**2 / 800)
    assert math.hypot(*game.spin) == approx(overlap, rel=0.05)
    assert 100 - game.ghost.position[1] == approx(fall / 2, abs=0.1)


def test_a_raised_spin_precesses(play):
    step = "[[barrier]]\nrect = [0, 0, 40, 40]\nheight = 0.02\nonly = 1\n"
    game = play("[ball]\nat = [20, 20]\nspin = '+'\n" + step, (40, 40))
    game.advance(100)
    assert game.spin == approx(bloch(1, np.exp(-0.02j * 100 * TURN_TIME)), abs=1e-3)


@pytest.mark.parametrize("strength", [0.01, -0.04])
def test_the_holes_state_in_a_field_has_the_fock_darwin_energy(play, strength):
    # A hole too shallow to count, in a bowl.
    text = "[ball]\nat = [45, 45]\n[hole]\nat = [45, 45]\nradius = 44\ndepth = 1e-9\n"
    text += f"[[bowl]]\nat = [45, 45]\nradius = 45\ndepth = {(0.015 * 45) ** 2 / 2}\n"
    game = play(text + field(strength, (90, 90)), (90, 90))
    game.psi = game._particle.target.state[0]
    expected = math.sqrt(0.015**2 + strength**2 / 4)
    assert game.observe().energy + (0.015 * 45) ** 2 / 2 == approx(expected, rel=0.01)
    game.advance(400)
    assert game.p_win == approx(1, abs=1e-3)
    assert not game.vortices()


def test_drag_slows_the_kinetic_momentum(play):
    # The phases of a field in the edge's cells lie across the whole course.
    edge = "[[magnetic]]\nrect = [0, 0, 1, 170]\nfield = 1\n"
    ball = "[ball]\nat = [90, 85]\nsigma = 10\nmomentum = [0.3, 0]\nspin = '-i'\n"
    game = play(ball + edge, (290, 170), drag=0.002)
    game.advance(600)
    left = math.exp(-0.002 * 600 * TURN_TIME)
    assert game.observe().momentum == approx((0.3 * left, 0), abs=0.01)
    assert game.spin == approx((0, -1, 0), abs=1e-4)

"""Each bundled puzzle is won by its solution, and by the effect that it names."""

import math
from functools import cache

import pytest

from games.picoputt import Round
from games.picoputt.levels import level_names, load_level, load_solution
from games.picoputt.plugin import registry
from games.picoputt.tools.judge.layouts import PuzzleJudge

MIRROR, HALF = "mirror", "half-mirror"
CORNERS = ((MIRROR, 208, 48, 45), (MIRROR, 96, 128, 45))


@cache
def run(name, *layout):
    with Round(name, "cpu") as game:
        for part, x, y, angle in layout:
            game.place(part, (x, y), angle)
        return game.run() | {"won": game.won}


def solution(name):
    cues = load_solution(name).commands
    return tuple((cue.args["part"], *cue.args["at"], cue.args["angle"]) for cue in cues)


def solved(name):
    return run(name, *solution(name))


@pytest.mark.parametrize("name", level_names("workshop"))
def test_the_solution_wins_with_the_best_known_score(name):
    course = load_level(name, registry()).header
    assert solved(name)["won"]
    assert len(solution(name)) == load_solution(name).score == course.best <= course.par
    assert len(course.hints) == 3
    assert course.effect
    assert course.explanation


def test_one_mirror_must_lean_the_right_way():
    assert run("one-mirror", (MIRROR, 208, 64, 135))["Goal"] < 0.02


def test_over_the_pond_the_slant_saves_a_mirror():
    first = (MIRROR, 112, 48, 45)
    assert run("over-the-pond", first, (MIRROR, 112, 160, 45))["Goal"] < 0.05
    assert run("over-the-pond", first, (MIRROR, 112, 144, 45), (MIRROR, 256, 144, 135))["won"]


def test_fair_shares_takes_the_half_mirror():
    shares = run("fair-shares", (MIRROR, 112, 48, 45), (MIRROR, 224, 48, 45))
    assert shares["Right"] < 0.02
    assert solved("fair-shares")["Left"] == pytest.approx(0.5, abs=0.03)


def test_without_the_lens_the_pinhole_takes_only_its_share_of_the_width():
    share = math.erf(6 / 16 / math.sqrt(2))
    assert run("pinhole", solution("pinhole")[1])["Goal"] == pytest.approx(share, abs=0.05)


def test_only_half_a_wave_on_half_of_the_beam_parts_it():
    assert run("parting", ("360° plate", 80, 128, 90))["Strip"] > 0.2
    assert run("parting", ("180° plate", 80, 104, 90))["Strip"] > 0.2


def test_michelsons_arms_add_as_amplitudes():
    north, east = solution("michelson")
    assert run("michelson", north)["Goal"] == pytest.approx(0.25, abs=0.03)
    assert solved("michelson")["Goal"] > 0.9
    # A peg is 4 cells each way: 9.6 radians, which is nearly an odd number of half waves.
    assert run("michelson", north, (MIRROR, east[1] + 4, *east[2:]))["Goal"] < 0.1


def test_a_half_wave_coating_is_as_good_as_none():
    inside, outside = math.acos(math.cos(0.2) - 0.283), 0.2
    # Fresnel's formula, as it is on a grid.
    fresnel = 1 - (math.sin((inside - outside) / 2) / math.sin((inside + outside) / 2)) ** 2
    half_wave = run("coating", ("thick, index 2", 140, 48, 90))
    assert half_wave["Goal"] == pytest.approx(fresnel, abs=0.03)
    assert solved("coating")["Goal"] > 0.96


def test_the_cavity_passes_more_than_one_mirror_only_at_resonance():
    one = run("cavity")["Goal"]
    assert solved("cavity")["Goal"] > 2 * one
    # Airy's formula, a quarter of a wave from resonance.
    darkest = (one / (2 - one)) ** 2
    assert run("cavity", (HALF, 152, 48, 90))["Goal"] == pytest.approx(darkest, abs=0.01)


@pytest.mark.parametrize("degrees", [0, 90, 180])
def test_the_share_at_the_end_of_two_roads_follows_the_phase(degrees):
    plate = [(f"{degrees}° plate", 152, 48, 90)] * bool(degrees)
    shares = run("two-roads", *CORNERS, (HALF, 208, 128, 45), *plate)
    assert shares["Goal"] == pytest.approx(
        0.93 * math.sin(math.radians(degrees / 2)) ** 2, abs=0.05
    )
    assert shares["won"] == (degrees == 180)


def test_blocking_the_second_zone_brightens_and_blocking_the_first_dims():
    bare = run("less-is-more")["Goal"]
    assert solved("less-is-more")["Goal"] > 1.5 * bare
    first = run("less-is-more", ("absorber", 128, 112, 90), ("absorber", 128, 96, 90))
    assert first["Goal"] < bare / 2


def test_the_tell_tale_ends_the_interference_and_takes_nothing():
    unwatched, watched = run("tell-tale", CORNERS[1]), solved("tell-tale")
    assert unwatched["Upper"] < 0.02
    assert watched["Upper"] == pytest.approx(watched["Right"], abs=0.02)
    assert watched["Upper"] + watched["Right"] == pytest.approx(unwatched["Right"], abs=0.03)


def test_the_bomb_test_has_elitzur_and_vaidmans_chances():
    even = [("50 % half-mirror", *at, 45) for at in ((96, 48), (208, 128))]
    for shares, sent in ((solved("bomb-test"), 0.25), (run("bomb-test", *CORNERS, *even), 0.5)):
        assert shares["Lamp with a dud"] < 0.015
        assert shares["Bomb"] == pytest.approx(sent, abs=0.025)
        assert shares["Lamp"] == pytest.approx(sent * (1 - sent), abs=0.025)
        assert shares["won"] == (sent < 0.5)


def test_the_judge_tells_a_puzzle_from_a_giveaway(level):
    text = (
        "format = 2\nsize = [96, 64]\ndrag = 0\n[workshop]\nseconds = 0.7\n"
        "[ball]\nat = [24, 32]\nsigma = 4\nmomentum = [1, 0]\n"
        "[[bag]]\npart = 'mirror'\nlength = 4\n"
        "[[goal]]\nrect = [{}]\nat_least = 60\n"
    )
    for rect, passed in (("50, 0, 96, 64", False), ("0, 0, 6, 6", True)):
        loaded = load_level(level(text.format(rect)), registry())
        [figure] = PuzzleJudge(loaded, 1, None).random(10)
        assert (figure.passed, len(figure.values["wins"]) > 7) == (passed, not passed)

"""Every hole can be won within par by a hand, and none wins itself."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.ecs.replay import Cue
from games.picoputt.levels import level_names
from games.picoputt.tools.solve.rehearsal import SAFE_CHANCE, STRENGTHS, scaled
from tests.games.picoputt.course.playing import PATIENCE, Variant

GUIDE = Path(__file__).parents[4] / "docs" / "course.md"

# Where the solution shows the hole's effect, and a single putt scores better: turn, then putt.
SHORT_CUTS = {
    "spreading": (0, (34, 46), (0.285, 0.159), 96),
    "nobody-home": (30, (38.2, 41.9), (0.617, -0.367), 89),
    "classic": (0, (77, 128.5), (0.4, 0), 100),
}

every_hole = pytest.mark.parametrize("name", level_names())


def test_the_course_has_eighteen_holes_and_most_need_only_putts():
    names = level_names()
    assert len(names) == 18
    assert names[9] == "classic"
    actions = {name: {cue.action for cue in Variant.of(name).replay.commands} for name in names}
    assert [name for name in names if actions[name] != {"putt"}] == ["nobody-home"]


@every_hole
def test_the_solution_wins_within_par_and_twenty_seconds(name):
    hole = Variant.of(name)
    assert hole.replay.level == name
    assert hole.replay.steps <= PATIENCE
    with hole.play() as game:
        score = game.until(hole.replay.steps).score
    assert score.won
    assert score.points == hole.replay.score <= hole.level.header.par


@every_hole
@pytest.mark.parametrize("strength", STRENGTHS)
def test_the_solution_wins_with_putts_two_percent_off(name, strength):
    hole = Variant.of(name)
    off = Variant(hole.level, scaled(hole.replay, strength))
    assert off.best_chance(hole.replay.steps) >= SAFE_CHANCE


@every_hole
def test_the_best_known_score_has_a_round_behind_it(name):
    hole = Variant.of(name)
    if name not in SHORT_CUTS:
        assert hole.level.header.best == hole.replay.score
        return
    turn, *putt = SHORT_CUTS[name]
    cue = Cue(turn, "putt", dict(zip(("at", "momentum", "radius"), putt, strict=True)))
    with Variant(hole.level, replace(hole.replay, commands=(cue,))).play() as game:
        assert any(game.until(turn).score.won for turn in range(600, 36_000, 600))
        assert game.score.points == hole.level.header.best


@every_hole
def test_doing_nothing_does_not_win(name):
    assert Variant.of(name).first_strokes(0).best_chance(PATIENCE) < 0.4


@every_hole
def test_a_hole_explains_itself_and_is_in_the_guide(name):
    course, guide = Variant.of(name).level.header, GUIDE.read_text(encoding="utf-8")
    assert 0 < len(course.hint) <= 90
    assert "\n" not in course.hint
    assert course.explanation
    assert course.effect
    # The task gives nothing away, and the first hint names no strength.
    assert len(course.hints) >= 2
    assert not re.search("%|strength[.,]", course.hint + course.hints[0])
    number = level_names().index(name) + 1
    assert f"| {number}. [{course.name}](images/course/{name}.jpg), `{name}` |" in guide
    assert (GUIDE.parent / "images" / "course" / f"{name}.jpg").exists()

"""The Open's holes can be won as their files say. `solve --judge` makes the long checks."""

import re

import pytest

from games.picoputt.levels import level_names
from games.picoputt.model.components import TURNS_PER_SECOND
from games.picoputt.plugin import registry
from games.picoputt.tools.judge.figures import Judge, Outing
from games.picoputt.tools.judge.routes import load_routes
from tests.games.picoputt.course.playing import Variant
from tests.games.picoputt.course.test_solutions import GUIDE

every_hole = pytest.mark.parametrize("name", level_names("open"))


def test_there_are_nine_holes_and_every_solution_takes_several_strokes():
    counts = [len(Variant.of(name).replay.commands) for name in level_names("open")]
    assert len(counts) == 9
    assert min(counts) >= 2


@every_hole
def test_the_solution_wins_quickly_within_par(name):
    hole = Variant.of(name)
    course = hole.level.header
    [figure] = Judge(hole.level, course.par, hole.replay, {}, patience=10).time()
    assert figure.passed, figure.text
    assert figure.values["score"] == hole.replay.score
    assert hole.replay.score == course.best or name == "trident"
    assert figure.values["seconds"] * TURNS_PER_SECOND < hole.replay.steps, (
        "The demo ends before the win"
    )


def test_a_lucky_measurement_makes_the_best_known_score_on_trident():
    level = Variant.of("trident").level
    played = Outing(level, load_routes(level, registry())["measure"], 10, seed=4).play()
    assert played.won
    assert played.score == level.header.best


@every_hole
def test_a_hole_has_routes_and_hints_and_is_in_the_guide(name):
    level = Variant.of(name).level
    course = level.header
    assert 3 <= course.par <= 5
    assert len(load_routes(level, registry())) >= 2
    assert 0 < len(course.hint) <= 90
    assert course.effect
    assert course.explanation
    assert len(course.hints) >= 2
    assert not re.search("%|strength[.,]", course.hint + course.hints[0])
    assert f"| `{name}` | {course.par:g} | {course.best:g} |" in GUIDE.read_text(encoding="utf-8")

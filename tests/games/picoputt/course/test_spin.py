"""Each hole of the spin course is won by its solution, and only with its effect."""

import re
from dataclasses import replace

import pytest

from games.picoputt.levels import level_names
from games.picoputt.plugin import registry
from games.picoputt.tools.judge.routes import load_routes
from tests.games.picoputt.course.playing import Variant

NAMES = level_names("spin")


def lacking(kind):
    def change(hole):
        things = tuple(thing for thing in hole.level.things if thing.kind.name != kind)
        return Variant(replace(hole.level, things=things), hole.replay)

    return change


WITHOUT_EFFECT = {
    "curveball": lacking("magnetic"),
    "skipping-stone": lacking("magnetic"),
    "solenoids": lacking("flux"),
    "stern-gerlach": lacking("formula"),
    "turnstile": lacking("ribbon"),
    "right-of-way": lambda hole: hole.changed("ribbon", 0, gate="H").changed("ribbon", 1, gate="X"),
    "dog-tag": lacking("ribbon"),
    # Without the H, the detector learns the path.
    "eraser": lambda hole: hole.without("ribbon", 1),
    "switchyard": lambda hole: hole.changed("ribbon", 1, gate="S†"),
}

every_hole = pytest.mark.parametrize("name", NAMES)


def test_there_are_nine_holes_and_the_last_five_take_several_putts():
    assert list(WITHOUT_EFFECT) == NAMES
    for hole in map(Variant.of, NAMES[4:]):
        assert 3 <= hole.level.header.par <= 5
        assert sum(cue.action == "putt" for cue in hole.replay.commands) >= 2


@every_hole
def test_the_solution_wins_within_par(name):
    hole = Variant.of(name)
    with hole.play() as game:
        score = game.until(hole.replay.steps).score
    assert score.won
    assert hole.level.header.best <= score.points == hole.replay.score <= hole.level.header.par


@every_hole
def test_the_solution_fails_without_the_effect(name):
    hole = WITHOUT_EFFECT[name](Variant.of(name))
    assert hole.best_chance(hole.replay.steps) < 0.4


def test_a_no_from_the_eraser_wins_in_the_best_known_score():
    hole = Variant.of("eraser").first_strokes(2).answering_no()
    assert hole.best_chance() > 0.5
    assert hole.level.header.best == 1.5


@every_hole
def test_a_hole_sets_its_task_hints_in_steps_and_explains_itself(name):
    level = Variant.of(name).level
    course = level.header
    assert 0 < len(course.hint) <= 90
    assert len(course.hints) == 3
    assert not re.search("%", course.hint + course.hints[0])
    assert course.effect
    assert course.explanation
    assert load_routes(level, registry())

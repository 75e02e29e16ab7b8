"""Mods that move walls and wells in play."""

import textwrap

import numpy as np
import pytest
from pytest import approx

from engine.wave import target
from games.picoputt import Round

MOD = """
    from dataclasses import dataclass
    import esper
    from engine import Point, Stage
    from engine.bodies import Shape
    from engine.wave import Field, Pose, Profile, Solid, cosine_well

    @dataclass
    class Thing:
        form: str
        at: Point
        speed: float = 0
        stop: float = 1e9

    def spawn(thing):
        forms = {
            "wall": Shape(rect=(0, -99, 0.2, 99)).solid(),
            "marked": Solid.where(Profile(lambda x, y: abs(x) < 0.1, (-1, -99, 1, 99))),
            "well": Field(cosine_well(15), 0.03),
        }
        return esper.create_entity(thing, Pose(thing.at), forms[thing.form])

    def drift(tick):
        for _, (thing, pose) in esper.get_components(Thing, Pose):
            step = min(abs(thing.speed) * tick.seconds, thing.stop)
            thing.stop -= step
            pose.at = (pose.at[0] + (step if thing.speed > 0 else -step), pose.at[1])

    def setup(mod):
        mod.kind("thing", Thing, spawn)
        mod.system(Stage.PREPARE, drift)
"""


@pytest.fixture
def play(tmp_path, level):
    (folder := tmp_path / "drift").mkdir()
    manifest = 'format = 1\nid = "drift"\nversion = "1"\napi = 1\ngame = "picoputt"'
    (folder / "mod.toml").write_text(manifest)
    (folder / "mod.py").write_text(textwrap.dedent(MOD))
    return lambda text: Round(level(f"size = [90, 50]\ndrag = 0\n{text}"), "cpu", 1, mods=[folder])


@pytest.mark.parametrize("form", ["wall", "marked"])
def test_the_wave_and_the_ghost_meet_a_thin_wall_where_it_now_is(play, form):
    wall = f'thing = [{{form = "{form}", at = [40.2, 25], speed = 300, stop = 20}}]'
    with play(f"ball = {{at = [20, 25], sigma = 3, momentum = [0.6, 0]}}\n{wall}") as game:
        game.press("ghost")
        game.advance(220)
        assert not game.psi[:, 61:].any()
        assert np.sum(abs(game.psi[:, 42:]) ** 2) > 0.5
        assert game.ghost.momentum == approx((-0.6, 0), abs=0.01)
        assert game.ghost.position[0] == approx(2 * 59.3 - 20 - 0.6 * 88, abs=1.5)


def test_what_a_wall_lands_on_is_lost_with_a_warning(play):
    wall = 'thing = [{form = "wall", at = [80.3, 25], speed = -9000, stop = 50}]'
    with play(f"ball = {{at = [30.5, 25], sigma = 4}}\n{wall}") as game:
        with pytest.warns(UserWarning, match="move a soft barrier"):
            game.advance(5)
        assert game.survival == approx(1 - 1 / (4 * np.sqrt(2 * np.pi)), abs=0.005)


@pytest.mark.parametrize("form", ["wall", "well"])
def test_the_holes_state_keeps_up_cheaply_and_ends_exact(play, monkeypatch, form):
    def course(x, more=""):
        start = "ball = {at = [15, 25], sigma = 3}\nhole = {at = [45, 25], radius = 20}\n"
        return play(f'{start}thing = [{{form = "{form}", at = [{x}, 25]{more}}}]')

    def state(game):
        return game._particle.target.state

    solve, solved = target.lowest_state, []
    with course(60.3, ", speed = -5, stop = 5") as game, course(57.8) as half, course(55.3) as end:
        monkeypatch.setattr(target, "lowest_state", lambda *a: solved.append(1) or solve(*a))
        game.advance(150)
        assert np.linalg.norm(state(game) - state(half)) < 0.015
        assert len(solved) < 20  # Of 30 passes.
        game.advance(250)
        assert state(game) == approx(state(end), abs=1e-6)


def test_a_wall_may_move_onto_the_middle_of_the_hole(play):
    start = "ball = {at = [15, 25], sigma = 2}\nhole = {at = [65.2, 25], radius = 20}\n"
    with play(start + 'thing = [{form = "wall", at = [70.4, 25], speed = -900, stop = 5}]') as game:
        game.advance(5)
        assert np.sum(game._particle.target.state[:, :65] ** 2) == approx(1, abs=1e-5)

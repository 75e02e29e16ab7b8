"""What a mod can do to a round of either game."""

import dataclasses
import io
import re
import wave
from contextlib import closing
from dataclasses import dataclass, field

import esper
import numpy as np
import pytest

from engine import (
    Command,
    Lost,
    ModError,
    Score,
    Sound,
    Stage,
    Started,
    Undone,
    Won,
    add_resource,
    despawn,
    notices,
    resource,
)
from engine.ecs import Registry, World
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui import App
from engine.wave import Particle
from games import picoputt, quantris
from games.picoputt import plugin as golf
from games.picoputt import session as golf_session
from games.picoputt.levels import load_level
from games.picoputt.model import events as golf_events
from games.picoputt.model.components import Options
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.play_screen import PlayScreen
from games.quantris import plugin as blocks
from games.quantris.model import State
from games.quantris.model import events as block_events
from games.quantris.session import open_world
from games.quantris.view.score_screen import ScoreScreen
from tests.support.desktop import ROOT

PUTT = Command("putt", {"at": (20, 20), "momentum": (0.1, 0)})


@dataclass
class Diary:
    moves: list[int] = field(default_factory=list)


@dataclass
class Token:
    number: int


@pytest.fixture(params=["picoputt", "quantris"])
def game(request, level):
    """Opens a game that has undo with a mod. It gives the world, and a way to make a move."""
    worlds = []

    def start(setup):
        if request.param == "quantris":
            worlds.append(open_world("sandbox", 1, None, Registry(game=blocks.setup, mod=setup)))
            return worlds[-1], lambda: worlds[-1].press("drop")
        rules = Registry(game=golf.setup, mod=setup)
        course = load_level(level("size = [40, 40]\nball.at = [20, 20]"), rules)
        worlds.append(golf_session.open_world(course, rules, "numpy", 1, Options(practice=True)))
        return worlds[-1], lambda: worlds[-1].send(PUTT)

    yield start
    for world in worlds:
        world.close()


def moves(tick):
    return tick.events(picoputt.Putted) + tick.events(quantris.Landed)


def tokens(world):
    with world.active():
        return sorted(token.number for _, token in esper.get_component(Token))


@pytest.mark.parametrize("in_setup", [False, True])
def test_undo_takes_back_resources_entities_and_the_score(game, in_setup):
    def start(_):
        esper.create_entity(Token(0), "a part that is not remembered")
        if not in_setup:
            add_resource(Diary())

    def note(tick):
        for _ in moves(tick):
            resource(Diary).moves.append(number := len(resource(Diary).moves) + 1)
            resource(Score).points += 10
            despawn(esper.get_component(Token)[0][0])
            esper.create_entity(Token(number))

    def setup(mod):
        add_resource(Diary()) if in_setup else mod.remember(Diary)
        mod.remember(Token)
        mod.system(Stage.START, start)
        mod.system(Stage.RULES, note)

    world, move = game(setup)
    states = []
    for _ in range(3):
        states.append((list(world.resource(Diary).moves), tokens(world), world.score.points))
        move()
    assert (world.resource(Diary).moves, tokens(world)) == ([1, 2, 3], [3])
    while states:
        world.send(Command("undo"))
        assert (world.resource(Diary).moves, tokens(world), world.score.points) == states.pop()
    with world.active():
        assert len(esper.get_components(Token, str)) == 1
    assert game(setup)[0].resource(Diary).moves == []


@pytest.mark.parametrize(("ending", "event"), [("win", Won), ("lose", Lost)])
def test_a_round_ends_once_and_undo_reopens_it(game, ending, event):
    def end(tick):
        for _ in moves(tick):
            getattr(tick, ending)("Because.")
            tick.lose("Too late.")

    world, move = game(lambda mod: mod.system(Stage.RULES, end))
    heard = []
    world.listeners.append(heard.append)
    move()
    world.advance(3)
    assert [e for e in heard if isinstance(e, Won | Lost)] == [
        event(world.score.points, "Because.")
    ]
    assert (world.score.won, world.score.lost) == (ending == "win", ending == "lose")
    world.send(Command("undo"))
    assert (world.score.over, Undone() in heard) == (False, True)


def test_the_screen_plays_sounds_and_shows_a_loss(game):
    fanfare, bell = Sound.chime(0), Sound(np.zeros(9))

    def lose(tick):
        for _ in moves(tick):
            tick.play(bell)
            tick.lose("The bell tolls.")

    def setup(mod):
        mod.system(Stage.START, lambda tick: tick.play(fanfare), name="fanfare")
        mod.system(Stage.RULES, lose)

    (world, move), app = game(setup), App(Offscreen())
    golfing = world.find(picoputt.Course)
    app.push(PlayScreen(world, "", Navigator()) if golfing else ScoreScreen(world))
    move()
    for _ in range(15):
        app.frame(0.1)
    assert {fanfare, bell, Lost.sound} <= app.host.sounds
    assert "The bell tolls." in app.top.text


def test_a_restart_starts_afresh_and_the_ball_keeps_its_wave(level):
    def setup(mod):
        add_resource(Diary())
        mod.system(Stage.RULES, lambda t: resource(Diary).moves.extend(t.events(object)), name="a")

    rules = Registry(game=golf.setup, mod=setup)
    course = load_level(level("size = [40, 40]\nball.at = [20, 20]"), rules)
    with golf_session.open_world(course, rules, "numpy", 1, Options()) as world, world.active():
        world.send(PUTT)
        assert [type(each) for each in resource(Diary).moves] == [Started, picoputt.Putted]
        world.send(Command("restart"))
        assert (resource(Diary).moves, world.score) == ([Started()], Score())
        [(ball, wave)] = esper.get_component(Particle)
        assert esper.has_component(ball, picoputt.Ball)
        assert resource(Particle) is wave


def test_systems_run_next_to_the_one_that_they_name():
    order = []

    def setup(mod):
        places = {"a": {}, "z": {}, "b": {"after": "a"}, "c": {"after": "a"}}
        places |= {"x": {"before": "z"}, "y": {"before": "z"}, "b2": {"after": "b"}}
        for name, place in places.items():
            mod.system(Stage.RULES, lambda _, name=name: order.append(name), name=name, **place)
        mod.replace_system("b", lambda _: order.append("B"))

    with World(Registry(game=setup)) as world:
        world.advance(1)
    assert order == ["a", "B", "b2", "c", "x", "y", "z"]


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"after": "check_wins"}, "Did you mean 'check_win'"),
        ({"before": "putt_ball"}, "runs in Stage.SIMULATE"),
        ({"before": "check_win", "after": "check_win"}, "only before= or after="),
    ],
)
def test_a_place_that_cannot_be_is_refused(place, cause):
    with pytest.raises(Exception, match=cause):
        Registry(game=golf.setup, mod=lambda mod: mod.system(Stage.RULES, print, **place))


def test_a_missing_resource_is_named_and_a_score_stays_a_number():
    with World(Registry()) as world:
        with pytest.raises(KeyError, match="The world has no Diary"):
            world.resource(Diary)
        with pytest.raises(ValueError, match="finite"):
            world.score.points = float("nan")
        world.score.points += np.int64(2)
        assert type(world.score.points) is int


def test_a_sound_is_a_wav_and_a_bad_one_is_refused(tmp_path):
    (path := tmp_path / "a.wav").write_bytes(Sound([0, 0.5, -2]).wav)
    with wave.open(io.BytesIO(Sound.load(path).wav)) as file:
        assert np.frombuffer(file.readframes(3), "<i2").tolist() == [0, 16383, -32767]
    path.write_text("not a sound")
    for bad in (lambda: Sound.load(path), lambda: Sound([np.nan]), lambda: Sound([[0, 1]])):
        with pytest.raises(ModError):
            bad()


@pytest.mark.parametrize(("game", "events"), [(picoputt, golf_events), (quantris, block_events)])
def test_every_event_is_public_and_the_manual_gives_its_fields(game, events):
    manual = (ROOT / "docs/mod-reference.md").read_text(encoding="utf-8")
    rows = manual.partition(f"## `{game.__name__}`")[2].splitlines()
    own = [each for each in vars(events).values() if dataclasses.is_dataclass(each)]
    for event in (each for each in own if each.__module__ == events.__name__):
        assert event.__name__ in game.__all__
        row = next(row for row in rows if row.startswith(f"| `{event.__name__}` |"))
        assert all(f"`{each.name}`" in row for each in dataclasses.fields(event))


@pytest.mark.parametrize("stage", [Stage.INPUT, Stage.PRESENT])
def test_a_mod_can_restart_a_round_from_any_stage(game, stage):
    def setup(mod):
        mod.action("again")
        mod.system(stage, lambda tick: tick.pressed("again") and tick.restart(), name="again")

    def seen():
        state = world.find(State)
        return str(state.stack.circuit) if state else world.resource(Particle).psi.tobytes()

    world, move = game(setup)
    before = seen()
    move()
    assert seen() != before
    world.send(Command("again"))
    seen()
    world.advance(0)
    assert (seen(), world.score.points) == (before, 0)


def test_slips_are_named(game, gl, tmp_path):
    game(lambda mod: mod.system(Stage.INPUT, lambda tick: tick.pressed("undoo")))
    assert "Did you mean 'undo'" in notices.unread.pop()
    with pytest.raises(ModError, match="never end"):
        game(lambda mod: mod.system(Stage.START, lambda tick: tick.restart()))
    (tmp_path / "mod.toml").write_text('id = "red"\nversion = "1"\napi = 2\ngame = "quantris"')
    (tmp_path / "mod.py").write_text(
        "def setup(m): m.layer(lambda c, _: c.circle((5, 5), 5, 'red'))"
    )
    blocks.registry.choose([tmp_path], None)
    (app := App(Offscreen())).push(ScoreScreen(open_world("sandbox")))
    with closing(Camera((320, 200))) as camera, closing(app):
        camera.shoot(app)
    assert re.search("Mod 'red' failed .* four numbers", notices.unread.pop())

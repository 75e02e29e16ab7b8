import json
import os
import subprocess
import sys

import numpy as np
import pytest

from engine import Command, CommandError, ModError
from engine.circuit import Gate
from engine.ecs.registry import Registry
from games.quantris import Game, plugin
from games.quantris.content.modes import MARATHON, Mode, Unlock
from games.quantris.model.components import Deal, Falling, State, Tally
from games.quantris.model.objectives import Objective
from games.quantris.model.shapes import KICKS, Shape, turning
from games.quantris.model.slow_work import finish
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world
from games.quantris.tools import bot
from tests.games.quantris.setups import press
from tests.support.desktop import ROOT


def test_a_game_left_alone_ends():
    with Game(mode="classic", seed=1) as game, Game(seed=1) as other:
        assert (game.score, game.over, game.objective, game.circuit.depth) == (0, False, "0", 0)
        other.press("drop")
        assert (game.circuit.depth, other.circuit.wires) == (0, 8)
        game.advance(seconds=10**9)
        assert (game.over, game.won, other.over) == (True, False, False)
    with pytest.raises(CommandError, match="closed"):
        game.press("up")


def test_time_in_small_steps_adds_up():
    with Game(seed=4) as whole, Game(seed=4) as split:
        whole.advance(seconds=15)
        for _ in range(3000):
            split.advance(seconds=0.005)
        assert whole.circuit == split.circuit
        assert whole.circuit.depth


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.press("dorp"), "Did you mean 'drop'"),
        (lambda game: game.advance(-1), "0 or more"),
        (lambda game: game.advance(float("nan")), "0 or more"),
        (lambda _: Game("maraton"), "Did you mean 'marathon'"),
        (lambda _: Game("puzzle"), "needs a puzzle"),
        (lambda _: Game("classic", puzzle="flip"), "takes no puzzle"),
        (lambda _: Game(seed=-1), "seed"),
    ],
)
def test_bad_arguments(call, cause):
    with Game() as game, pytest.raises(CommandError, match=cause):
        call(game)


REPLAY = """
import json, sys
from engine import Command
from games.quantris.model.components import State
from games.quantris.session import open_world
assert not {"pyglet", "moderngl"} & set(sys.modules)
with open_world("marathon", 1) as session:
    for tick, action, args, released in json.load(sys.stdin):
        session.advance(tick - session.clock.now)
        session.send(Command(action, args, released))
    print(session.score, session.resource(State).stack.circuit)
"""


def test_the_log_replays_in_another_process_with_no_graphics(marathon):
    finish(bot.play(marathon, 2, pace=7))
    marathon.advance(60)
    press(marathon, "hold up drop")
    marathon.send(Command("down"))
    log = [(tick, each.action, each.args, each.released) for tick, each in marathon.log]
    printed = subprocess.check_output(
        [sys.executable, "-c", REPLAY],
        input=json.dumps(log),
        text=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert printed == f"{marathon.score} {marathon.resource(State).stack.circuit}\n"


ROOT_OF_X = Gate("V", np.array([[1 + 1j, 1 - 1j], [1 - 1j, 1 + 1j]]) / 2, "Half of an X.")
CORNER = Shape("corner", turning(2, (0, 0), (0, 1), (1, 0)), control=0, kicks=KICKS)
MINUS_I = Objective.of("minus-i", "|−i⟩", "The near side.", {"0": 1, "1": -1j}, phase=True)


def mod_setup(mod):
    for entry in (ROOT_OF_X, CORNER, MINUS_I):
        mod.add(entry)
        mod.add(Unlock(entry))
    mod.add(Mode("calm", "Calm", "No gravity.", lambda: MARATHON.rules()[::2], MARATHON.deal))


def test_a_mod_adds_a_gate_a_shape_an_objective_and_a_mode(tmp_path):
    registry = Registry(quantris=plugin.setup, extra=mod_setup)
    with open_world("calm", 1, registry=registry) as world:
        start, tiles = world.resource(Falling).where, [world.resource(Falling).tile]
        tiles += world.resource(Deal).queue
        assert CORNER in {tile.shape for tile in tiles}
        assert any(ROOT_OF_X in tile.faces for tile in tiles)
        world.advance(200)
        assert world.resource(Falling).where == start
        assert finish(bot.play(world, 2)) > 0
    path = tmp_path / "root.toml"
    path.write_text('name = "Root"\nboard = "."\nqueue = ["V"]\nobjective = "minus-i"')
    with open_world("puzzle", 1, load_puzzle(path, registry), registry) as world:
        press(world, "drop drop")
        assert world.resource(Tally).meters == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Shape("bar", turning(2, (0, 0), (0, 1)), control=0), "neighbour"),
        (lambda: Shape("none", ()), "same blocks"),
        (lambda: Objective.of("odd", "", "", {"0": 1, "11": 1}), "one length"),
        (lambda: Objective.of("nil", "", "", {"0": 0}), "not all 0"),
        (lambda: Unlock("X"), "Only a gate"),
    ],
)
def test_an_entry_that_cannot_work_is_refused(make, cause):
    with pytest.raises(ModError, match=cause):
        make()

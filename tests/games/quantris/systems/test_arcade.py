"""Arcade and Versus, played through their systems."""

import esper
import numpy as np
import pytest

from engine import Command, CommandError, Stage, add_resource
from engine.circuit import Circuit
from engine.ecs import Registry, confirm, record
from engine.ecs.replay import Playback
from games.quantris import (
    Chained,
    ErrorsComing,
    ErrorsLanded,
    ErrorsSent,
    Game,
    Landed,
    LifeLost,
    Lives,
    Measured,
    Position,
    Sampled,
    plugin,
)
from games.quantris.content.gates import H, X, Z
from games.quantris.content.shapes import SINGLE
from games.quantris.model import Deal, Falling, Placement, State, Tally, Tile
from games.quantris.model.arcade import Cascade, Reactive, bet
from games.quantris.model.identities import bricks_of, settled
from games.quantris.model.lookahead.arcade_bot import Temper
from games.quantris.model.objectives import pattern
from games.quantris.model.pieces import meter
from games.quantris.model.slow_work import finish
from games.quantris.model.versus import STRENGTHS, Crossfire, Opponent, Strength
from games.quantris.session import open_world
from games.quantris.tools import bot
from tests.games.quantris.setups import arrange, overhear
from tests.support.desktop import ROOT

QUICK = Temper(1)


@pytest.fixture
def arcade():
    with open_world("arcade", seed=1) as world:
        yield world


@pytest.fixture
def pair():
    """Versus for two players: the first board, and the second."""
    with open_world("versus", seed=1) as world:
        world.send(Command("opponent", {"name": "human"}))
        yield world, world.resource(Opponent).world


def play_out(world, board=None):
    board = board or world
    while board.find(Cascade) and not world.score.over:
        world.advance(1)


def drop(world, board, gate, wire=0):
    arrange(world, board, Tile(SINGLE, (gate,)), Placement(14, wire, 0))
    world.press("drop")
    play_out(world)


def measure(world, board, outcome):
    arrange(world, board, meter(len(outcome)), Placement(11, 0, 0))
    with world.active():
        add_resource(Deal([], pattern(outcome)))
    world.send(Command("drop"))
    # Skip the pauses.
    while (cascade := world.find(Cascade)) and not world.score.over:
        cascade.due = 0
        world.advance(0)


def resting(world):
    return " ".join(str(world.resource(State).stack.circuit).replace(".", "").split())


def test_each_link_pays_three_times_the_last_and_the_next_piece_waits(arcade):
    chain = overhear(arcade, Chained)
    arrange(arcade, "Y Z X H Z", Tile(SINGLE, (H,)), Placement(11, 0, 0))
    arcade.press("drop")
    assert arcade.find(Falling) is None
    play_out(arcade)
    assert [(it.link, it.reactions[0].identity, it.points) for it in chain] == [
        (1, "H·Z·H = X", 15),
        (2, "X·X = I", 30),
    ]
    assert (arcade.score.points, resting(arcade)) == (45, "Y Z")
    assert arcade.find(Falling)


def test_in_play_a_cascade_keeps_the_state_and_leaves_the_stack_at_rest(arcade):
    landed, checked = [], 0
    arcade.listeners.append(
        lambda it: isinstance(it, Landed) and landed.append((it.tile, arcade.resource(State)))
    )
    chain, identities = overhear(arcade, Chained), arcade.resource(Reactive).identities
    before = arcade.resource(State)
    for _ in bot.play(arcade, 2, temper=QUICK):
        if (falling := arcade.find(Falling)) and not landed:
            stack = arcade.resource(State).stack
            before = stack.after(falling.tile, stack.landing(falling.tile, falling.where))[0]
        elif falling and not landed.pop()[0].is_meter:
            state = arcade.resource(State)
            assert abs(np.vdot(before.circuit.statevector(), state.vector)) == pytest.approx(1)
            bricks, columns = bricks_of(state.stack.grid)
            assert (settled(bricks, 6)[0], identities.reactions(bricks)) == (columns, [])
            checked += 1
    assert checked == 16
    assert len(chain) > 5


def test_the_meter_samples_by_the_born_rule_and_pays_by_the_odds(arcade):
    # Wire 0 first: 00 at ½, and 10 and 11 at ¼ each.
    samples, shots = overhear(arcade, Sampled), 300
    arcade.resource(Lives).left = shots
    for _ in range(shots):
        arcade.resource(Tally).meters = 0
        measure(arcade, "H Cv\n. H", "10")
    counts = [sum(it.outcome == bits for it in samples) for bits in ("00", "10", "11", "01")]
    assert counts[3] == 0
    expected = shots * np.array([0.5, 0.25, 0.25])
    # χ² with two degrees of freedom passes 13.8 once in a thousand times.
    assert ((counts[:3] - expected) ** 2 / expected).sum() < 13.8
    assert {(it.chance, it.hit == (it.outcome == "10")) for it in samples} == {(0.25, True)}
    assert arcade.score.points == counts[1] * (50 + 3 * 10) * 4
    assert arcade.resource(Lives).left == counts[1]


def test_the_meter_spends_its_light_cone_and_nothing_else(arcade):
    heard = overhear(arcade, Measured)
    measure(arcade, ". X .\nX C^ H\nZ . .", "1")
    assert [(it.verdict.passed, len(it.swept), it.points) for it in heard] == [(True, 3, 80)]
    assert arcade.resource(State).stack.circuit == Circuit.parse(".\nH\nZ\n.\n.\n.")


def test_a_meter_under_an_overhang_reads_the_state_at_its_own_column(arcade):
    arrange(arcade, ". . X\nX H C^", meter(1))
    offer = bet(arcade.resource(State).stack, (0, 0), pattern("1"), 1)
    assert (offer.chance, offer.cone, offer.points) == (0, {}, 0)


def test_misses_and_overflows_cost_lives_and_the_third_ends_the_game(arcade):
    lost = overhear(arcade, LifeLost)
    measure(arcade, "Z", "1")
    drop(arcade, "X H Y S " * 3, X)
    assert (resting(arcade), arcade.score.over) == ("", False)
    measure(arcade, "Z", "1")
    assert [(it.left, len(it.wiped)) for it in lost] == [(2, 0), (1, 13), (0, 0)]
    assert arcade.score.lost


def test_a_block_beyond_the_edge_is_saved_if_it_cancels(arcade):
    drop(arcade, "S Y X H " * 3, H)
    assert (arcade.resource(Lives).left, arcade.resource(State).stack.circuit.depth) == (3, 11)


def test_a_game_shows_its_lives_and_the_odds_that_the_meter_then_takes():
    with Game(mode="arcade", seed=4) as game, Game(mode="classic") as classic:
        assert (game.lives, game.odds, classic.lives, classic.odds) == (3, None, None, None)
        samples = overhear(game._world, Sampled)
        while game.odds is None:
            game.press("drop")
        odds = game.odds
        game.press("drop")
        game.advance(seconds=1)
        assert [(it.chance, game.lives) for it in samples] == [(odds, 2 + samples[0].hit)]


def test_a_mods_gate_is_dealt_and_fuses():
    registry = plugin.registry([ROOT / "examples/mods/root-not"])
    with open_world("arcade", 1, registry=registry) as world:
        world.resource(Tally).meters = 1
        measure(world, "X", "1")
        dealt = [face for tile in world.resource(Deal).queue for face in tile.faces]
        root = next(face for face in dealt if getattr(face, "name", "") == "V")
        arrange(world, ".", Tile(SINGLE, (root,)), Placement(11, 0, 0))
        with world.active():
            esper.create_entity(Position(0, 0), root)
        world.press("drop")
        play_out(world)
        assert resting(world) == "X"


def test_a_chain_sends_errors_which_land_only_after_their_warning(pair):
    world, other = pair
    coming, landed = overhear(other, ErrorsComing), overhear(other, ErrorsLanded)
    drop(world, "H", H)
    assert coming == []
    drop(world, "X H Z", H)
    warned = {(it.wire, it.gate) for it in other.resource(Crossfire).incoming}
    assert ([it.count for it in coming], len({wire for wire, _ in warned})) == ([3], 3)
    for wait in (0, 180):
        assert landed == []
        world.advance(wait)
        arrange(other, ".", Tile(SINGLE, (H,)))
        world.press("second_drop")
        play_out(world, other)
    assert {(wire, gate) for (_, wire), gate in landed[0].blocks.items()} == warned
    assert len(other.resource(State).stack.grid) == 4


def test_a_chain_parries_errors_and_none_lands_just_before_the_meter(pair):
    world, other = pair
    sent = overhear(world, ErrorsSent)
    world.resource(Crossfire).received = 4
    drop(world, "X H Z", H)
    assert [(it.count, it.parried) for it in sent] == [(0, 3)]
    assert other.resource(Crossfire).incoming == []
    world.advance(180)
    del world.resource(Deal).queue[:-3]
    drop(world, ".", Z)
    assert (resting(world), len(world.resource(Crossfire).incoming)) == ("Z", 1)


def test_both_boards_are_dealt_alike_and_the_last_with_a_life_wins(pair):
    world, other = pair
    ours, theirs = ([tile.faces for tile in each.resource(Deal).queue] for each in pair)
    assert ours == theirs
    while not world.score.over:
        world.press("second_drop")
    assert (world.score.won, other.resource(Lives).left) == (True, 0)
    replay = record(world)
    assert "and a win" in confirm(replay, open_world("versus", replay.seed))


def test_bad_choices_of_opponent_are_refused():
    with Game(mode="versus") as game:
        for action, args, words in (
            ("opponent", {"name": "fiendish"}, "easy, normal, hard, human"),
            ("second_drop", {}, "The bot has the second board"),
        ):
            with pytest.raises(CommandError, match=words):
                game.press(action, **args)
        game.press("opponent", name="human")
        game.advance(seconds=1)
        with pytest.raises(CommandError, match="first second"):
            game.press("opponent", name="easy")


def test_a_replay_against_the_bot_outlives_a_change_to_its_thinking(monkeypatch):
    with open_world("versus", 2) as world:
        world.send(Command("opponent", {"name": "hard"}))
        finish(bot.play(world, 1, pace=10, temper=QUICK))
        replay, other = record(world), world.resource(Opponent).world
        boards = [resting(world), resting(other), other.score.points]
    assert len(replay.outcomes["opponent"]) > 3
    hard = STRENGTHS["hard"]
    monkeypatch.setitem(STRENGTHS, "hard", Strength(QUICK, hard.thinks, hard.presses))
    with open_world("versus", 2) as world:
        Playback(replay, world).advance(replay.steps)
        other = world.resource(Opponent).world
        assert [resting(world), resting(other), other.score.points] == boards


def test_a_mod_runs_on_both_boards_and_may_restart_them():
    def setup(mod):
        def bounty(tick):
            if tick.events(Landed):
                add_resource(Lives(9))
            if tick.pressed("again"):
                tick.restart()

        mod.action("again")
        mod.system(Stage.PRESENT, bounty)

    with open_world("versus", 1, registry=Registry(game=plugin.setup, extra=setup)) as world:
        world.press("opponent", name="human")
        world.press("second_drop")
        assert world.resource(Opponent).world.resource(Lives).left == 9
        world.press("again")
        opponent = world.resource(Opponent)
        assert (opponent.name, opponent.world.resource(Lives).left) == ("human", 3)


def test_the_planner_sets_off_a_chain_and_readies_the_meter(arcade):
    chain, samples = overhear(arcade, Chained), overhear(arcade, Sampled)
    finish(bot.play(arcade, 2))
    assert max(it.link for it in chain) >= 3
    assert [it.chance for it in samples] == [1, 1]

import pytest

from engine import Tick
from engine.circuit import Gate
from games.quantris.content import modes
from games.quantris.model.components import Deal, Dealing, Falling, State, Tally
from games.quantris.model.events import Entered
from games.quantris.model.lookahead.solver import quick_solution, routes
from games.quantris.model.pieces import Placement
from games.quantris.model.slow_work import finish
from games.quantris.session import open_world
from games.quantris.tools import bot
from tests.games.quantris.setups import arrange, arrange_meter, overhear, plain, press, where


def test_shapes_come_in_bags_of_seven_and_levels_rise(marathon):
    first, entered = marathon.resource(Falling).tile, overhear(marathon, Entered)
    finish(bot.play(marathon, 5))
    tiles = [first, *(event.tile for event in entered)]
    names = [tile.shape.name for tile in tiles if not tile.is_meter]
    assert all(set(names[start : start + 7]) == set("IOTSZJL") for start in range(0, 49, 7))
    assert marathon.resource(Tally).level == 3


@pytest.mark.parametrize("level", [1, 3, 6, 10])
def test_speed_follows_the_curve(marathon, level):
    marathon.resource(Tally).level = level
    arrange(marathon, [], plain(marathon, "single"), Placement(14, 0, 0))
    seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1)
    marathon.advance(round(10.5 * seconds * 60))
    assert where(marathon).column == 4


def test_gates_and_objectives_arrive_with_the_levels(marathon):
    def dealt(level, rounds):
        marathon.resource(Tally).level = marathon.resource(Tally).meters = level
        with marathon.active():
            deals = [finish(modes.MARATHON.deal(Tick(marathon, 0, ()))) for _ in range(rounds)]
        faces = [face for deal in deals for tile in deal.queue for face in tile.faces]
        return {f.name for f in faces if isinstance(f, Gate)}, {d.objective for d in deals}

    gates, objectives = dealt(1, 8)
    assert gates == set("XYZH")
    assert {each.name for each in objectives} <= {"0", "1", "phi", "psi"}
    assert dealt(3, 3)[0] == set("XYZHS")
    gates, objectives = dealt(5, 30)
    assert gates == set("XYZHST")
    assert {each.phase for each in objectives} == {True, False}


@pytest.mark.parametrize("name", ["ghz", "phi-", "psi", "plus-i"])
def test_every_deal_can_be_played_to_a_pass(name, monkeypatch):
    """Hard objectives on a board with leftovers, where many first deals fail."""
    for seed in range(3):
        with open_world("marathon", seed) as world:
            wanted = world.registry.get(modes.Objective, name)
            monkeypatch.setattr(modes, "_draw_objective", lambda *_, wanted=wanted: wanted)
            arrange_meter(world, ". . .\nH T H\nH Cv T\n. X .\nH T .", "0", Placement(14, 0, 0))
            world.resource(Tally).level = 5
            world.press("drop")
            ticks = 0
            while world.find(Dealing):
                world.advance(1)
                ticks += 1
            assert ticks <= 54, "The deal outlasts the measurement's animation"
            this, stack = world.resource(Deal), world.resource(State).stack
            tiles = [world.resource(Falling).tile, *this.queue]
            placements = finish(quick_solution(stack, tiles, this.objective, 10))
            for route in routes(stack, tiles, placements):
                press(world, " ".join(route))
            assert (world.score.over, world.resource(Tally).meters) == (False, 2)


def test_a_deal_that_cannot_work_is_replaced(marathon, monkeypatch):
    real, dealt = modes.random_tile, []

    def only_z_at_first(shape, gates, random):
        dealt.append(real(shape, gates if len(dealt) >= 10 else [gates[2]], random))
        return dealt[-1]

    monkeypatch.setattr(modes, "random_tile", only_z_at_first)
    monkeypatch.setattr(modes, "_draw_objective", lambda _, choices: choices[1])
    with marathon.active():
        this = finish(modes.MARATHON.deal(Tick(marathon, 0, ())))
    assert (this.objective.name, this.queue[:10]) == ("1", dealt[10:20])

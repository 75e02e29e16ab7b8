import itertools

import pytest

from engine import Command, CommandError
from games.quantris.model.components import Deal, Falling
from games.quantris.model.events import Landed, Steered
from games.quantris.model.pieces import Placement
from games.quantris.model.rules import Hold
from tests.games.quantris.setups import arrange, arrange_meter, overhear, plain, press, where


def wires_by_tick(world, ticks):
    return [(world.advance(1), where(world).wire)[1] for _ in range(ticks)]


def test_a_held_key_repeats_after_167_ms_and_then_every_33(classic):
    arrange(classic, [], plain(classic, "single"), Placement(10, 0, 0))
    classic.send(Command("down"))
    assert wires_by_tick(classic, 14) == [1] * 9 + [2, 2, 3, 3, 4]


def test_the_repeat_is_adjustable(classic):
    classic.press("repeat", delay=0.05, interval=0.05)
    with pytest.raises(CommandError, match="interval"):
        classic.press("repeat", delay=1, interval=float("nan"))
    assert len(classic.log) == 2
    arrange(classic, [], plain(classic, "single"), Placement(10, 0, 0))
    classic.send(Command("down"))
    assert wires_by_tick(classic, 6) == [1, 1, 2, 2, 2, 3]


def test_a_tap_the_other_way_does_not_cancel_a_held_repeat(classic):
    arrange(classic, [], plain(classic, "single"), Placement(10, 0, 0))
    classic.send(Command("down"))
    classic.advance(12)
    classic.press("up")
    assert wires_by_tick(classic, 3) == [3, 3, 4]


def test_rolling_from_one_key_to_the_other_waits_the_full_delay(classic):
    arrange(classic, [], plain(classic, "single"), Placement(10, 3, 0))
    for command in (Command("up"), Command("down"), Command("up", released=True)):
        classic.send(command)
    assert wires_by_tick(classic, 10) == [3] * 9 + [4]


def test_gravity_does_not_undo_a_kick_at_once(classic):
    arrange(classic, [], plain(classic, "T"), Placement(-1, 3, 0))
    classic.advance(58)
    press(classic, "clockwise anticlockwise")
    classic.advance(30)
    assert where(classic).column == 0


@pytest.mark.parametrize("mode", ["classic", "marathon"])
def test_kicks_cannot_stall_for_ever(mode, request):
    world = request.getfixturevalue(mode)
    arrange(world, [], plain(world, "T"), Placement(-1, 3, 0))
    landed = overhear(world, Landed)
    for way, back in [("clockwise", "anticlockwise"), ("anticlockwise", "clockwise")] * 20:
        press(world, f"{way} {back}")
        world.advance(60)
    assert landed[0].tile.shape.name == "T"
    assert min(landed[0].cells.values())[0] == 0


def test_a_late_drop_does_not_hit_the_next_piece(classic):
    arrange(classic, [], plain(classic, "O"), Placement(0, 0, 0))
    landed = overhear(classic, Landed)
    classic.advance(63)
    classic.press("drop")
    assert len(landed) == 1
    classic.advance(12)
    press(classic, "drop drop")
    assert len(landed) == 3


def test_the_lock_delay_is_half_a_second(marathon):
    arrange(marathon, [], plain(marathon, "O"), Placement(0, 3, 0))
    landed = overhear(marathon, Landed)
    marathon.advance(29)
    assert not landed
    marathon.advance(1)
    assert landed


def wiggle(world, landed):
    """Move to and fro every third of a second until the piece locks. Returns the moves made."""
    moves = overhear(world, Steered)
    for action in itertools.islice(itertools.cycle(["up", "down"]), 100):
        world.advance(19)
        if landed:
            break
        world.press(action)
    return len(moves)


def test_the_lock_delay_resets_at_most_15_times(marathon):
    arrange(marathon, [], plain(marathon, "O"), Placement(0, 3, 0))
    # One more move fits into the last half second.
    assert wiggle(marathon, overhear(marathon, Landed)) == 15 + 1


def test_resets_are_refilled_at_a_new_deepest_column(marathon):
    arrange(marathon, [(0, 3)], plain(marathon, "O"), Placement(1, 3, 0))
    landed = overhear(marathon, Landed)
    marathon.advance(1)
    press(marathon, "up down " * 6 + "down down down fall")
    assert wiggle(marathon, landed) == 15 + 1


def test_hold_swaps_once_for_each_piece_and_never_takes_the_meter(marathon):
    first, (second, third, *_) = marathon.resource(Falling).tile, marathon.resource(Deal).queue
    press(marathon, "hold hold")
    assert (marathon.resource(Hold).tile, marathon.resource(Falling).tile) == (first, second)
    press(marathon, "drop hold")
    assert (marathon.resource(Hold).tile, marathon.resource(Falling).tile) == (third, first)
    marathon.press("drop")
    arrange_meter(marathon, [], "0")
    marathon.press("hold")
    assert marathon.resource(Falling).tile.is_meter


def test_classic_has_no_hold(classic):
    with pytest.raises(CommandError, match="mode has no 'hold'"):
        classic.press("hold")

import random
from collections import Counter

import esper
import pytest

from engine import Command, Tick
from engine.circuit import Circuit, Control, Gate
from games.quantris.content import modes
from games.quantris.model.blocks import ControlWire, Hidden, Piece, Position, Transform
from games.quantris.model.components import Deal, Falling, State, Tally
from games.quantris.model.events import Landed
from games.quantris.model.objectives import Verdict
from games.quantris.model.pieces import Meter, Placement
from games.quantris.model.slow_work import finish
from games.quantris.session import open_world
from tests.games.quantris.setups import (
    arrange,
    arrange_meter,
    cells,
    overhear,
    piece,
    plain,
    press,
    where,
)


def test_blocks_keep_their_ids_through_moving_turning_landing_clearing_and_shifting(classic):
    arrange(classic, [(0, wire) for wire in (0, 1, 2, 3, 4)], plain(classic, "T"))
    ids, floor = cells(classic, Piece).keys(), cells(classic).keys() - cells(classic, Piece).keys()
    for action in ["down", "down", "down", "fall", "clockwise", "anticlockwise"]:
        before = cells(classic, Piece)
        classic.press(action)
        assert cells(classic, Piece).keys() == ids
        assert cells(classic, Piece) != before
    (stem,) = (entity for entity in ids if cells(classic)[entity] == max(piece(classic)))
    classic.press("drop")
    resting = cells(classic).keys() - cells(classic, Piece).keys()
    assert resting == {stem}
    assert cells(classic)[stem] == (0, 6)
    assert not floor & cells(classic).keys()


def test_landing_removes_the_piece_component_and_nothing_else(classic):
    def kinds():
        with classic.active():
            return [set(map(type, esper.components_for_entity(entity))) for entity in ids]

    ids = list(cells(classic, Piece))
    falling = kinds()
    classic.press("drop")
    assert [each | {Piece} for each in kinds()] == falling != kinds()


@pytest.mark.parametrize(("lines", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_line_scores(classic, lines, points):
    filled = [(column, wire) for column in range(lines) for wire in range(1, 8)]
    arrange(classic, filled, plain(classic, "I"), Placement(10, -2, 1))
    classic.press("drop")
    assert classic.score.points == points
    assert set(classic.resource(State).stack.grid) == {(column, 0) for column in range(4 - lines)}


def test_one_column_a_second_and_five_with_left_held(classic):
    start = where(classic).column
    classic.advance(59)
    assert where(classic).column == start
    classic.advance(61)
    assert where(classic).column == start - 2
    classic.send(Command("fall"))
    classic.advance(59)
    assert where(classic).column == start - 7
    classic.send(Command("fall", released=True))
    classic.advance(2)
    assert where(classic).column == start - 7


def test_the_deal_is_even(classic):
    assert classic.resource(Deal).objective.name == "0"
    classic.resource(Tally).meters = 1
    with classic.active():
        rounds = [finish(modes.CLASSIC.deal(Tick(classic, 0, ()))) for _ in range(700)]
    assert all([t.is_meter for t in each.queue] == [False] * 10 + [True] for each in rounds)
    assert all(each.queue[-1].shape.size == each.objective.size for each in rounds)
    tiles = [tile for each in rounds for tile in each.queue[:-1]]
    faces = [face for tile in tiles for face in tile.faces]
    for tile in tiles:
        assert sum(isinstance(face, Control) for face in tile.faces) == (tile.shape.name != "I")
    for drawn, names in [
        ([tile.shape.name for tile in tiles], "IOTSZJL"),
        ([face.name for face in faces if isinstance(face, Gate)], "XYZH"),
        ([face.on for face in faces if isinstance(face, Control)], (0, 1)),
        ([each.objective.name for each in rounds], ("0", "1", "phi", "psi")),
    ]:
        counts, mean = Counter(drawn), len(drawn) / len(names)
        assert set(counts) == set(names)
        assert all(abs(count - mean) < 4 * mean**0.5 for count in counts.values())


@pytest.mark.parametrize(
    ("board", "objective", "passes"),
    [
        ("Z", "0", True),
        ("X", "0", False),
        ("Y", "1", True),
        ("H", "1", False),
        ("H Cv\n. X", "phi", True),
        ("H Cv Z\n. X S", "phi", True),
        ("H Cv\n. X\nX .", "psi", False),
        ("H Av\n. Y", "psi", True),
        ("H\nH", "phi", False),
        ("H Cv .\n. X Cv\n. . X", "phi", True),
        ("H Cv .\n. X Cv\n. . X", "ghz", True),
        ("H Cv .\n. X Cv\n. . X", "phi+", False),
        ("H Cv\n. X", "phi+", True),
        ("H Cv\n. X", "phi-", False),
        ("X H Cv\n. . X", "phi-", True),
        ("X H Cv\nX . X", "psi-", True),
        ("X H Cv\nX . X", "psi+", False),
        ("H S", "plus-i", True),
        ("H S Z", "plus-i", False),
        ("H T", "even", True),
        ("X\n.", "10", True),
        ("X\n.", "01", False),
    ],
)
def test_measuring(classic, board, objective, passes):
    arrange_meter(classic, board, objective, Placement(14, 0, 0))
    classic.press("drop")
    assert classic.score.over != passes


def test_a_pass_clears_what_lies_left_of_the_meter_and_closes_up(classic):
    arrange_meter(classic, "X Z . .\nH Z Y H\nZ . . .", "1", Placement(14, 0, 0))
    classic.press("drop")
    assert classic.score.points == 50
    assert classic.resource(State).stack.circuit == Circuit.parse(". .\nY H" + "\n. ." * 6)
    assert not cells(classic, Meter)
    assert len(classic.resource(Deal).queue) == 10


def test_a_meter_under_an_overhang_measures_the_state_there(classic):
    arrange_meter(classic, "X . . X", "1", Placement(2, 1, 0))
    press(classic, "up drop")
    assert (classic.score.over, classic.score.points) == (False, 10)


def test_the_meter_neither_turns_nor_completes_a_line(classic):
    arrange_meter(classic, [(0, wire) for wire in range(2, 8)], "00", Placement(14, 0, 0))
    press(classic, "clockwise anticlockwise anticlockwise")
    assert piece(classic) == {(14, 0), (14, 1)}
    classic.press("drop")
    assert (classic.score.points, len(classic.resource(State).stack.grid)) == (0, 6)


@pytest.mark.parametrize(("height", "lost"), [(13, False), (14, True)])
def test_a_block_beyond_the_edge_loses_and_is_hidden(classic, height, lost):
    arrange(classic, [(column, 3) for column in range(height)], plain(classic, "O"))
    assert len(cells(classic, Hidden, Piece)) == 2 * lost
    classic.press("drop")
    assert (classic.score.lost, classic.find(Verdict)) == (lost, None)
    assert (classic.find(Falling) is None) == lost


def test_the_state_is_computed_only_when_the_board_changes(classic, monkeypatch):
    runs, statevector = [], Circuit.statevector
    monkeypatch.setattr(Circuit, "statevector", lambda *a: runs.append(a) or statevector(*a))
    press(classic, "up clockwise fall down")
    classic.advance(120)
    assert not runs
    classic.press("drop")
    classic.advance(120)
    assert len(runs) == 1


def test_transforms_and_control_wires_follow_the_blocks(classic):
    press(classic, "up clockwise drop down anticlockwise")
    classic.advance(30)
    with classic.active():
        placed = esper.get_components(Position, Transform)
        wires = esper.get_components(Control, ControlWire)
    assert len(placed) == 8
    assert all(at.cell == (shown.column, shown.wire) for _, (at, shown) in placed)
    assert wires
    assert all(wire == ControlWire(0, control.aim) for _, (control, wire) in wires)


@pytest.mark.parametrize("mode", ["classic", "marathon", "sandbox"])
def test_random_keys_never_overlap_blocks_or_strand_a_control(mode):
    chance, presses, landings = random.Random(7), 0, 0
    while presses < 3000:
        with open_world(mode, seed=presses) as world:
            landed = overhear(world, Landed)
            commands = [Command(action.name) for action in world.actions.values() if action.keys]
            if "shape" in world.actions:
                commands += [Command("shape", {"name": name}) for name in ("pair", "T", "S", "L")]
                commands += [Command("wires", {"count": count}) for count in (3, 4, 6)]
                world.press("shape", name="T")
                commands.remove(Command("wipe"))
            while not world.score.over and presses < 3000:
                command = chance.choice(commands)
                world.send(command)
                world.advance(chance.choice([0, 1, 1, 15]))
                world.send(Command(command.action, released=True))
                presses += 1
                check_blocks(world)
            landings += len(landed)
    assert landings > 100


def check_blocks(world):
    everything, gates = cells(world), set(cells(world, Gate).values())
    wires = world.resource(State).stack.board.wires
    assert len(set(everything.values())) == len(everything)
    assert all(column >= 0 and 0 <= wire < wires for column, wire in everything.values())
    falling = piece(world)
    with world.active():
        for _, (at, control) in esper.get_components(Position, Control):
            target = (at.column, at.wire + control.aim)
            assert target in gates
            assert (target in falling) == (at.cell in falling)
    meters = set(cells(world, Meter).values())
    assert set(world.resource(State).stack.grid) == set(everything.values()) - falling - meters

"""The sandbox, worked as a player works it."""

import math

import numpy as np
import pytest

from engine.circuit import Circuit
from engine.circuit.gates import H, X, Z
from engine.circuit.operations import Act
from engine.circuit.rotations import Rotation
from engine.ui.app import Pointer
from games.quantris.model.drafting import Dot
from games.quantris.view.sandbox import open_circuit
from games.quantris.view.sandbox.filing import _EXAMPLES, save
from games.quantris.view.sandbox.sheet import Sheet, circuits_folder, drafts_folder

BELL = "// A pair\nqreg q[2]; // two\nh q[0];\ncx q[0], q[1];\n"


@pytest.fixture
def bench(player):
    assert player.keys("DOWN DOWN DOWN ENTER") == "SandboxScreen"
    return player.app.top


def drag(player, start, end):
    for kind, at in (("press", start), ("move", end), ("release", end)):
        player.app.point(Pointer(kind, at))
    player.wait(0.02)


def place(player, tool, column, wire):
    bench = player.app.top
    drag(player, bench.hand.slots[tool].centre, bench.desk.view.centre(column, wire))


def press(player, label):
    player.picture()
    player.click(player.app.top.hotspots.named[label].box)
    player.picture()


def circuit(bench):
    return Circuit.of(bench.desk.schedule)


def test_teleportation_is_built_by_pointer_alone_and_saved(player, bench):
    place(player, Rotation("RY", math.pi / 2), 0, 0)
    press(player, "θ =+")
    press(player, "θ =+")
    for step in ((H, 0, 1), (Dot(1), 1, 1), (Dot(1), 2, 0), (H, 3, 0), (Act.MEASURE, 4, 0)):
        place(player, *step)
    for at in (bench.hand.slots[Act.MEASURE].centre, bench.desk.view.centre(4, 1)):
        drag(player, at, at)
    for gate, column, bit in ((X, 5, 1), (Z, 6, 0)):
        place(player, gate, column, 2)
        press(player, "Only if…")
        page = player.app.top
        player.click(page.boxes[bit])
        player.click(page.boxes[3])
    assert circuit(bench) == Circuit.parse(_EXAMPLES["Teleportation"])
    seen = set()
    while len(seen) < 4 and bench.desk.rolls < 200:
        player.click(bench.hotspots.named["Roll again"].box)
        while not (player.app.frame(0.01) or bench.desk.ready):
            pass
        moment, readout = bench.desk.shown
        seen.add(moment.bits)
        assert np.allclose(readout.blochs[2], [3**0.5 / 2, 0, -0.5])
    assert seen == {0, 1, 2, 3}
    press(player, "Save")
    player.click(player.app.top.boxes[0])
    saved = Circuit.load(circuits_folder() / "circuit.qasm")
    assert set(saved.schedule) == set(bench.desk.schedule)
    assert saved.probabilities([2]) == {"0": 0.25, "1": 0.75}


def test_dragging_off_deletes_and_undo_brings_it_back(player, bench):
    player.app.paste(BELL)
    player.picture()
    drag(player, bench.desk.view.centre(0, 0), (5, 5))
    assert circuit(bench) == Circuit.parse(". Cv\n. X")
    player.keys("EQUAL U CTRL+Z")
    assert circuit(bench) == Circuit.parse("H Cv\n. X")
    player.keys("CTRL+Y")
    assert circuit(bench) == Circuit.parse(". Cv\n. X")


@pytest.mark.parametrize("typed", ["π/4", "45°", " pi / 4", "1pi/4"])
def test_an_angle_can_be_typed(player, bench, typed):
    place(player, Rotation("P", math.pi / 2), 0, 0)
    press(player, "θ =")
    player.app.type("pie")
    assert player.keys("ENTER CTRL+A") == "TextField"
    player.app.type(typed)
    player.keys("ENTER")
    assert bench.desk.operation.action.angles == pytest.approx([math.pi / 4])


def test_links_text_and_files_open_and_a_bad_one_names_its_line(player):
    bell = Circuit.parse("H Cv\n. X")
    player.app.paste(bell.to_quirk_url())
    assert circuit(bench := player.app.top) == bell
    player.app.receive("mine.qasm", BELL.replace("\n", "\r\n").encode("utf-16"))
    assert (circuit(bench), bench.desk.sheet.name) == (bell, "mine")
    player.app.receive("bad.qasm", b"qreg q[1];\nfrob q[0];")
    assert player.app.top.text.startswith("bad.qasm:2:")
    assert player.keys("ENTER Q") == "SandboxScreen"
    assert Circuit.from_quirk_url(player.app.host.clipboard) == bell


@pytest.mark.parametrize("way", ["escape", "window", "interrupt", "paste", "wait"])
def test_no_way_out_loses_the_work(player, bench, way):
    place(player, H, 2, 1)
    {
        "escape": lambda: player.keys("ESCAPE ESCAPE"),
        "window": player.app.ask_to_quit,
        "interrupt": player.app.quit,
        "paste": lambda: player.app.paste(BELL),
        "wait": lambda: player.wait(2.2),
    }[way]()
    assert circuit(type(bench)()) == Circuit.parse(". . .\n. . H\n. . .")
    assert bool(player.app.scenes) == (way not in ("window", "interrupt"))


def test_it_asks_before_closing_if_no_draft_can_be_written(player, bench):
    circuits_folder().mkdir(parents=True)
    drafts_folder().write_text("in the way")
    place(player, H, 0, 0)
    player.app.ask_to_quit()
    assert player.app.top.title == "The draft was not kept"
    player.keys("UP ENTER")
    assert not player.app.scenes


def test_no_file_is_replaced_unasked(player, bench, tmp_path):
    (theirs := tmp_path / "bell.qasm").write_text(BELL)
    bench.open(lambda: Sheet.load(theirs))
    player.picture()
    place(player, Z, 2, 0)
    player.keys("CTRL+S A ENTER")
    assert (player.app.top.title, theirs.read_text()) == ("That file exists", BELL)
    player.keys("DOWN ENTER")
    assert Circuit.load(theirs) == circuit(bench)
    theirs.write_text("changed elsewhere")
    save(player.app, bench.desk)
    assert theirs.read_text() == "changed elsewhere"
    assert Circuit.load(circuits_folder() / "bell.qasm") == circuit(bench)


def test_a_long_circuit_scrolls_both_ways_and_reaches_its_state(player):
    text = "qreg q[12];" + "".join(f"x q[{n % 12}]; cx q[{n % 11}], q[11];" for n in range(500))
    open_circuit(player.app, long := Circuit.from_qasm(text), "long")
    desk = player.app.top.desk
    while not desk.ready:
        player.wait(0.1)
    assert np.allclose(desk.shown[0].state, long.statevector())
    player.keys("END " + "DOWN " * 12)
    player.wait(1)
    assert long.depth in desk.view.columns
    assert 11 in desk.view.rows
    assert 0 not in desk.view.rows


def test_the_fourier_example_is_one():
    state = Circuit.parse(_EXAMPLES["Fourier transform"]).statevector()
    assert np.allclose(state, np.exp(2j * np.pi * np.arange(8) / 8) / 8**0.5)

"""Spin, ribbons and fields in the editor."""

from engine.circuit import Gate
from engine.ecs.entries import Kind
from engine.ecs.registry import Registry
from games.picoputt import plugin
from tests.games.picoputt.view.editor.hand import Hand


def ball(hand):
    return hand.draft.plan.of_kind(hand.draft.registry.get(Kind, "ball"))[0]


def test_what_needs_a_spin_gives_the_ball_one_in_the_same_step(hand):
    hand.place("ribbon", (180, 0), (180, 257))
    assert hand.table["segment"] == [180, 0, 180, 257]
    assert ball(hand).get("spin") == "0" and not hand.problems
    assert hand.editor.editing.live.wave.psi.shape == (2, 257, 385)
    hand.key("CTRL+Z")
    assert not hand.draft.unsaved
    hand.place("well", (180, 60))
    assert ball(hand).get("spin") is None
    for only in ("0", "1", None):
        hand.press("key only")
        assert hand.table.get("only") == only and ball(hand).get("spin") == "0"


def test_a_ribbon_is_marked_once_the_balls_spin_is_taken_away(hand):
    hand.place("ribbon", (180, 128))
    hand.click((76, 128))
    for _ in range(6):
        assert not hand.problems
        hand.press("key spin")
    assert "needs a ball with a spin" in str(hand.problems)


def test_a_gate_is_picked_from_the_blocks_or_typed(camera, own_levels):
    def setup(mod):
        mod.add(Gate("V", [[0.6, -0.8], [0.8, 0.6]]))

    hand = Hand(camera, Registry(picoputt=plugin.setup, extras=setup))
    hand.place("ribbon", (180, 128))
    hand.press("gate V")
    assert hand.table["gate"] == "V" and not hand.problems
    hand.fill("gate", "RX(pi/3)")
    hand.fill("gate", "CX")
    hand.key("ESCAPE")
    assert [thing.component.gate for thing in hand.draft.level().things[-1:]] == ["RX(pi/3)"]
    hand.app.quit()

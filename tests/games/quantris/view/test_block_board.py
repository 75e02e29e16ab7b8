from games.quantris import plugin
from games.quantris.model import State
from games.quantris.session import open_world
from games.quantris.view.shares import shares_of

MANIFEST = """
format = 1
id = "bell"
name = "Bell"
version = "1.0"
api = 1
game = "quantris"
"""
CODE = """
from engine import Stage, resource
from games.quantris import Mode

def setup(mod):
    def ring(tick):
        if tick.pressed("ring"):
            print("rung in", resource(Mode).name)

    mod.action("ring", key="K")
    mod.system(Stage.INPUT, ring)
    mod.layer(lambda canvas, frame: print("drawn"), name="note")
"""


def test_a_mod_s_system_action_and_layer_run_on_the_sandbox_s_board(player, tmp_path, capsys):
    (folder := tmp_path / "bell").mkdir()
    (folder / "mod.toml").write_text(MANIFEST, encoding="utf-8")
    (folder / "mod.py").write_text(CODE, encoding="utf-8")
    plugin.registry.choose([folder], None)
    assert player.keys("DOWN DOWN DOWN ENTER") == "Menu"
    assert player.keys("B SPACE TAB 3 SPACE MINUS S K") == "BlockBoardScreen"
    assert {*capsys.readouterr().out.splitlines()} == {"rung in sandbox", "drawn"}
    circuit = player.app.top.world.resource(State).stack.circuit
    assert circuit.wires == 3
    assert [each.action.name for each in circuit.schedule] == ["H", "Z"]


def test_the_board_gives_no_link_that_its_receiver_would_refuse():
    with open_world("sandbox") as world:
        assert list(shares_of(world)) == ["This mode"]

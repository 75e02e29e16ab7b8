import sys
import textwrap

import pytest

from engine import FileError, ModError, Stage, notices
from engine.ecs.entries import Action, LoadedMod
from engine.ecs.world import World
from engine.mods.catalogue import packed
from engine.mods.loading import Assembly
from engine.saves.settings import change_setting, settings


def greet(tick):
    tick.emit("built in")


@pytest.fixture
def game():
    return Assembly("golf", lambda mod: mod.system(Stage.RULES, greet))


@pytest.fixture
def write_mod(tmp_path):
    def write(name, code=None, needs=(), parent=tmp_path / "my mods", **keys):
        folder = parent / name
        folder.mkdir(parents=True)
        keys = {
            "id": name,
            "version": "1.0",
            "api": 1,
            "game": "golf",
            "dependencies": list(needs),
        } | keys
        (folder / "mod.toml").write_text(
            "".join(f"{key} = {value!r}\n" for key, value in keys.items())
        )
        if code is not None:
            (folder / "mod.py").write_text("from engine import Stage\n" + textwrap.dedent(code))
        return folder

    return write


def loaded(registry):
    return list(registry.all(LoadedMod))


def test_mods_load_after_their_dependencies(game, write_mod):
    folders = [write_mod("a", needs=["c"]), write_mod("b"), write_mod("c", needs=["b"])]
    assert loaded(game(folders)) == ["b", "c", "a"]


def test_a_mod_can_replace_or_switch_off_a_system(game, write_mod):
    other = write_mod(
        "other", "def setup(mod): mod.replace_system('greet', lambda t: t.emit('mine'))"
    )
    mute = write_mod("mute", "def setup(mod): mod.disable_system('greet')")
    assert [World(game(mods)).advance(1)[1:] for mods in ([], [other], [mute])] == [
        ["built in"],
        ["mine"],
        [],
    ]


def test_a_mod_can_import_its_own_files(game, write_mod):
    folder = write_mod("split", "from .names import NAME\ndef setup(mod): mod.action(NAME)")
    (folder / "names.py").write_text("NAME = 'jump'")
    assert list(game(folder).all(Action)) == ["jump"]


@pytest.mark.parametrize(
    ("code", "place"),
    [
        (
            "def setup(mod):\n mod.action('half')\n mod.disable_system('greet')\n 1 / 0",
            "mod.py:5: ZeroDivisionError",
        ),
        ("def setup(mod)\n pass", "mod.py:2: SyntaxError"),
        ("import nonesuch", "mod.py:2: ModuleNotFoundError"),
        ("raise SystemExit", "mod.py:2: SystemExit"),
        (
            "def setup(mod):\n mod.disable_system('gret')",
            "mod.py:3: There is no system 'gret'. Did",
        ),
        ("", "no function setup"),
    ],
)
def test_a_broken_mod_is_named_and_leaves_nothing_behind(game, write_mod, code, place):
    folders = [write_mod("bad", code), write_mod("child", needs=["bad"]), write_mod("good")]
    with pytest.raises(ModError, match=place):
        game(folders)
    game.choose(folders, {})
    assert (loaded(game()), list(game().all(Action))) == (["good"], [])
    assert World(game()).advance(1)[1:] == ["built in"]
    assert place in notices.unread[0]
    assert "needs the mod 'bad', which did not load" in notices.unread[1]


def test_a_mod_that_fails_in_play_gives_way_to_what_it_replaced(game, write_mod):
    code = """
        def fail(tick): tick.emit('mine' if tick.start == 0 else [][0])
        def setup(mod): mod.replace_system('greet', fail)
    """
    game.choose([folder := write_mod("late", code)], {})
    assert World(game()).advance(3)[1:] == ["mine", "built in", "built in"]
    assert "mod.py:3: IndexError" in game.statuses[0].problem
    with pytest.raises(ModError, match="Mod 'late' failed"):
        World(game([folder])).advance(3)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"api": 99}, "Update the game"),
        ({"game": "chess"}, "is for the game 'chess'"),
        ({"id": "../up"}, "id must start"),
        ({"dependancies": []}, "Did you mean 'dependencies'"),
        ({"dependencies": ["absent"]}, "needs the mod 'absent'"),
        ({"dependencies": ["one"]}, "in a circle: one → one"),
    ],
)
def test_a_bad_manifest_says_why(game, write_mod, keys, cause):
    with pytest.raises(ModError, match=cause):
        game([write_mod("one", **keys)])


def test_a_missing_mod_is_an_error(game):
    with pytest.raises(FileError, match="neither a folder nor an installed mod"):
        game(["nowhere"])


def test_installed_code_runs_only_once_named_or_enabled(game, write_mod, home, tmp_path):
    ran = tmp_path / "ran"
    write_mod(
        "code", f"open({str(ran)!r}, 'w').close()\ndef setup(mod): pass", parent=home / "mods"
    )
    (write_mod("pack", parent=home / "mods") / "levels").mkdir()
    (home / "mods/pack/levels/01-Pond.toml").touch()
    game.choose([], {})
    assert (loaded(game()), list(packed(game(), "levels"))) == (["pack"], ["pack:pond"])
    assert not ran.exists()
    change_setting("code", True, ("mods",))
    change_setting("pack", False, ("mods",))
    game.choose([], settings().mods)
    assert loaded(game()) == ["code"]
    assert ran.exists()
    game.choose(["pack"], None)
    assert loaded(game()) == ["pack"]


def test_a_pip_installed_mod_is_found_without_being_imported(
    game, write_mod, tmp_path, monkeypatch
):
    site = tmp_path / "site"
    (
        write_mod("wheeled", "def setup(mod): mod.action('roll')", parent=site) / "__init__.py"
    ).touch()
    (info := site / "wheeled-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: wheeled\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[quantum_games.mods]\nwheeled = wheeled\n")
    monkeypatch.syspath_prepend(site)
    game.choose([], {})
    assert [(status.name, status.wanted) for status in game.statuses] == [("wheeled", False)]
    assert "wheeled" not in sys.modules
    assert list(game(["wheeled"]).all(Action)) == ["roll"]


def test_two_mods_may_give_their_systems_one_name(game, write_mod):
    code = "def greet(tick): tick.emit({!r})\ndef setup(mod): mod.system(Stage.RULES, greet)"
    mute = write_mod("mute", "def setup(mod): mod.disable_system('a:greet')", needs=["a"])
    folders = [write_mod(name, code.format(name)) for name in "ab"]
    assert World(game([*folders, mute])).advance(1)[1:] == ["built in", "b"]


def test_no_level_of_a_pack_hides_another(game, write_mod):
    (levels := write_mod("pack") / "levels").mkdir()
    for stem in ("1", "2", "01-pond", "02-pond", "2d-well"):
        (levels / f"{stem}.toml").touch()
    names = [name.removeprefix("pack:") for name in packed(game(levels.parent), "levels")]
    assert names == ["pond", "1", "02-pond", "2", "2d-well"]

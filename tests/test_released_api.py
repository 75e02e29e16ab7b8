"""All that a release made public is still there, and can be called as it was."""

import copy
import importlib
import json
import pkgutil

import pytest

from engine import Stage
from engine.circuit import Gate
from engine.ecs import Action, Kind, Registry
from games.quantris import Mode, Objective, Shape
from tests.support.api import parameters
from tests.support.desktop import ROOT

RELEASED = json.loads((ROOT / "tests/fixtures/released-api.json").read_text(encoding="utf-8"))


def breaks(old, new):
    """What a call that suited the old parameters could meet in the new ones."""
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        now = by_name.pop(name, None)
        if now is None or now[1] != kind or (kind != "KEYWORD_ONLY" and now[0] != place):
            yield f"{name} has gone or moved"
        elif default not in (None, now[2]):
            yield f"{name} has another default"
    for name, (_, kind, default) in by_name.items():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} is newly required"


def test_a_break_is_noticed():
    old = parameters(lambda a, b=1: None)
    assert not any(breaks(old, parameters(lambda a, b=1, c=2: None)))
    for new in (lambda b, a=1: None, lambda a, b=2: None, lambda a, b=1, *, c: None):
        assert any(breaks(old, parameters(new)))


def test_every_name_keeps_its_signature():
    faults = {}
    for path, old in RELEASED["names"].items():
        module, _, name = path.partition(":")
        assert name.partition(".")[0] in importlib.import_module(module).__all__, path
        new = parameters(pkgutil.resolve_name(path))
        if old and (found := list(breaks(old, new or []))):
            faults[path] = found
    assert faults == {}


@pytest.mark.parametrize("words", RELEASED["flags"])
def test_every_command_keeps_its_flags(words):
    module, name = words.split()
    line = pkgutil.resolve_name(f"{module}.__main__:line")
    flags = {flag for param in line.commands[name].params for flag in param.opts}
    assert set(RELEASED["flags"][words]) <= {"--help", *flags}


@pytest.mark.parametrize("game", RELEASED["registries"])
def test_every_system_keeps_its_place_and_every_action_and_kind_its_name(game):
    old, now = RELEASED["registries"][game], pkgutil.resolve_name(f"games.{game}.plugin:registry")()
    systems = [f"{stage.name} {each.name}" for stage in Stage for each in now.systems(stage)]
    assert [each for each in systems if each in old["systems"]] == old["systems"]
    assert set(old["actions"]) <= set(now.all(Action))
    assert set(old["kinds"]) <= set(now.all(Kind))


@pytest.mark.parametrize("game", ["picoputt", "quantris"])
def test_a_released_mod_may_have_taken_any_name_that_came_later(game):
    fixture = ROOT / "tests/fixtures/released-entries.json"
    released = json.loads(fixture.read_text("utf-8"))[game]
    setup = importlib.import_module(f"games.{game}.plugin").setup
    built_in = Registry(game=setup)
    later = [
        copy.copy(entry)
        for group in (Action, Kind, Mode, Gate, Shape, Objective)
        for name, entry in built_in.all(group).items()
        if name not in released.get(group.__name__, ())
    ]
    modded = Registry(game=setup, old=lambda mod: [mod.add(entry) for entry in later])
    assert later and all(modded.get(type(entry), entry.name) is entry for entry in later)

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import esper
import numpy as np
import pytest

from engine import Point
from engine.ecs.registry import Registry
from engine.platform.offscreen.camera import Camera
from engine.wave import Field, Pose, cosine_well
from games.picoputt import plugin
from tests.games.picoputt.view.editor.hand import Hand


@dataclass
class Magnet:
    """A mod's kind, with the plainest of fields."""

    at: Point
    label: str
    radius: float = 20.0
    angle: float = 0.0
    B: float = 0.05
    pole: Literal["north", "south"] = "north"
    lit: bool = False
    beats: list[int] = field(default_factory=list)


@dataclass
class Rail:
    stops: list[tuple[int, int]]


@dataclass
class Rule:
    strokes: int
    table: np.ndarray = field(default_factory=lambda: np.zeros(2))
    fade: Callable[[float], float] = abs


def spawn_magnet(magnet):
    return esper.create_entity(
        Pose(magnet.at), Field(cosine_well(magnet.radius), 1 / (1 / magnet.B))
    )


def setup(mod):
    mod.kind("magnet", Magnet, spawn_magnet)
    mod.kind("rail", Rail, esper.create_entity)
    mod.kind("rule", Rule, esper.create_entity, single=True)


@pytest.fixture(scope="session")
def kinds():
    return Registry(picoputt=plugin.setup, extras=setup)


@pytest.fixture(autouse=True)
def own_levels(tmp_path, monkeypatch):
    monkeypatch.setenv("QUANTUM_GAMES_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "levels"


@pytest.fixture(scope="session")
def camera(gl):
    camera = Camera((480, 300))
    yield camera
    camera.close()


@pytest.fixture
def edit(camera, kinds, own_levels):
    hands = []

    def edit(name=None):
        hands.append(Hand(camera, kinds, name))
        return hands[-1]

    yield edit
    for hand in hands:
        hand.app.quit()


@pytest.fixture
def hand(edit, own_levels):
    own_levels.mkdir(parents=True)
    (path := own_levels / "plain.toml").write_text(
        "[ball]\nat = [76, 128.5]\n[hole]\nat = [288, 128.5]\n"
    )
    return edit(path)

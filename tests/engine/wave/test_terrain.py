import esper
import numpy as np
import pytest

from engine import ModError, despawn
from engine.ecs.registry import Registry
from engine.ecs.world import World
from engine.wave import Drag, Field, Pose, Profile, cosine_well
from engine.wave.terrain import Terrain


@pytest.fixture
def terrain():
    world = World(Registry())
    with world.active():
        yield Terrain((60, 40), drag=0.002)
    world.close()


def test_the_potential_follows_its_fields(terrain):
    pose, field = Pose((10.5, 10.5)), Field(cosine_well(8), 0.5)
    well = esper.create_entity(pose, field)
    esper.create_entity(Field(Profile(lambda x, y: x / 100)))
    ramp = np.broadcast_to((np.arange(60) + 0.5) / 100, (40, 60))
    terrain.survey()
    assert (terrain.potential.map - ramp)[10, 10:15:4] == pytest.approx([-0.5, -0.25])
    pose.at, field.gain = (40.5, 20.5), -1
    terrain.survey()
    assert (terrain.potential.map - ramp)[[10, 20], [10, 40]] == pytest.approx([0, 1], abs=1e-6)
    despawn(well)
    terrain.survey()
    assert terrain.potential.map == pytest.approx(ramp)


def test_nothing_is_repainted_while_nothing_changes(terrain):
    calls = []
    esper.create_entity(Field(Profile(lambda x, y: calls.append(1) or x)))
    terrain.survey()
    version = terrain.version
    terrain.survey()
    assert (len(calls), terrain.version) == (1, version)


def test_a_pose_turns_a_profile_anticlockwise(terrain):
    esper.create_entity(
        Pose((30, 20), np.pi / 2), Drag(Profile(lambda x, y: x > 0, (-9, -2, 9, 2)), 0.01)
    )
    terrain.survey()
    assert terrain.landscape.drag[[25, 15, 21], [30, 30, 36]] == pytest.approx([0.01, 0.002, 0.002])


def test_a_runaway_potential_is_clamped_with_one_warning(terrain):
    esper.create_entity(Pose((30, 20)), field := Field(cosine_well(8), 9))
    with pytest.warns(UserWarning, match="clamped") as caught:
        for field.gain in (9, 12):
            terrain.survey()
            assert terrain.stable_potential().min() == -4
    assert len(caught) == 1


def test_a_field_of_nan_is_refused(terrain):
    esper.create_entity(Field(cosine_well(8), float("nan")))
    with pytest.raises(ModError, match="NaN"):
        terrain.survey()

"""A kind with a bad value is refused, with the cause."""

import pytest

from engine import FileError

BOX = "rect = [1, 1, 9, 9]"
MILL = "at = [30, 30], radius = 20"


@pytest.mark.parametrize(
    ("kind", "keys", "cause"),
    [
        ("slope", "start = [5, 5], end = [5, 5], height = 0.1", "a cell apart"),
        ("slope", "start = [0, 5], end = [9, 5], height = nan", "height"),
        ("hill", "at = [5, 5], radius = 0", "radius"),
        ("hill", "at = [5, 5], height = 9", "height"),
        ("bowl", "at = [5, 5], radius = 9", "depth"),
        ("lens", "at = [5, 5], radius = 9, thickness = -1, depth = 0.1", "thickness"),
        ("lattice", f"{BOX}, period = 1, height = 0.1", "period"),
        ("wall", "rect = [1, 1, 1, 9]", "no area"),
        ("sand", f"{BOX}, drag = 1", "drag"),
        ("ice", f"{BOX}, drag = -0.1", "drag"),
        ("water", f"{BOX}, rate = 0", "rate"),
        ("water", f"{BOX}, softness = 0", "softness"),
        ("detector", "every = 1", "exactly one of"),
        ("detector", f"{BOX}, every = 0.001", "every"),
        ("windmill", f"{MILL}, period = 0", "must not be 0"),
        ("windmill", f"{MILL}, period = 1", "period of 2.0 or more"),
        ("windmill", f"{MILL}, period = 1e-320", "too fast"),
        ("windmill", f"{MILL}, period = 9, blades = 0", "blades"),
        ("gate", f"{BOX}, travel = [50, 0], period = 1", "period of 2.1 or more"),
        ("gate", f"{BOX}, travel = [5, 0], period = 9, softness = 0", "softness"),
        ("gate", f"{BOX}, travel = [5, 0], period = 9, outside = true", "outside"),
    ],
)
def test_a_bad_value_is_named(play, kind, keys, cause):
    with pytest.raises(FileError, match=cause) as refusal:
        play(f"ball = {{at = [50, 50]}}\n{kind} = [{{{keys}}}]", (65, 65))
    assert kind in refusal.value.problems[0].key

import math

import numpy as np
import pymunk
import pytest

from engine.bodies import Shape
from engine.bodies.shapes import MAX_CORNERS
from engine.wave import Profile, Solid

ELL = ((2, 2), (12, 2), (12, 6), (6, 6), (6, 12), (2, 12))


def cells(shape):
    return int(shape.plateau().paint((20, 20))[1].sum())


def test_shapes_cover_the_cells_whose_centres_lie_inside():
    assert cells(Shape(rect=(2, 3, 6, 10))) == 28
    assert cells(Shape(rect=(2, 3, 6, 10), outside=True)) == 400 - 28
    assert cells(Shape(polygon=ELL)) == cells(Shape(polygon=ELL[::-1])) == 64


@pytest.mark.parametrize(
    "shape",
    [Shape(rect=(2, 3, 6, 10)), Shape(circle=(9, 8, 5)), Shape(segment=(2, 2, 15, 9), thickness=3)],
)
def test_distances_agree_with_pymunk(shape):
    space = pymunk.Space()
    (part,) = shape.parts(space.static_body)
    space.add(part)
    x, y = np.random.default_rng(0).uniform(0, 20, (2, 50))
    expected = [part.point_query(point).distance for point in zip(x, y, strict=True)]
    assert shape.profile(lambda distance: distance, 0).values(x, y) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({}, "exactly one"),
        ({"rect": (0, 0, 1, 1), "circle": (0, 0, 1)}, "exactly one"),
        ({"rect": (5, 0, 5, 1)}, "no area"),
        ({"polygon": ()}, "three or more"),
        ({"polygon": ((0, 0), (1, 1), (2, 2))}, "not on one line"),
        ({"polygon": ((0, 0), (9, 9), (9, 0), (0, 9))}, "corners 1 and 3"),
        ({"polygon": ((0, 0), (8, 0), (8, 8), (4, 0), (0, 8))}, "crosses itself"),
    ],
)
def test_a_faulty_shape_is_refused(keys, cause):
    with pytest.raises(ValueError, match=cause):
        Shape(**keys)


def test_simple_polygons_are_accepted_whatever_their_corners():
    assert Shape(polygon=(*ELL, ELL[0])).polygon == ELL
    # Two of its edges lie on one line without meeting.
    assert (
        cells(Shape(polygon=((0, 0), (2, 0), (2, 2), (4, 2), (4, 0), (6, 0), (6, 4), (0, 4)))) == 20
    )
    angles = np.linspace(0, math.tau, MAX_CORNERS, endpoint=False)
    star = [((5 + i % 2) * math.cos(a), (5 + i % 2) * math.sin(a)) for i, a in enumerate(angles)]
    assert len(Shape(polygon=tuple(star)).polygon) == MAX_CORNERS


@pytest.mark.parametrize("rect", [(64, 60, 60, 0), (60, 60, 64, 0), (64, 0, 60, 60)])
def test_a_rect_is_given_by_any_two_opposite_corners(rect):
    assert Shape(rect=rect) == Shape(rect=(60, 0, 64, 60))


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (Shape(rect=(10.6, 2, 11.4, 12)), 8),
        (Shape(rect=(2, 5.45, 12, 5.55)), 1),
        (Shape(circle=(9, 9, 0.3)), math.pi * 0.09),
        (Shape(segment=(2, 3, 14, 12), thickness=0.2), 3 + math.pi * 0.01),
        (Shape(polygon=((3, 3), (17, 9), (3, 3.5))), 3.5),
        (Shape(polygon=((2, 2), (12, 2), (12, 2.1), (2.1, 2.1), (2.1, 12), (2, 12))), 1.99),
    ],
)
def test_a_plateau_thinner_than_a_cell_keeps_its_area(shape, area):
    assert shape.plateau().paint((20, 20))[1].sum() == pytest.approx(area, rel=1e-5)


@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.98, 1])
def test_a_mask_keeps_exactly_its_cells(share):
    mask = np.random.default_rng(0).random((30, 40)) < share
    assert np.array_equal(Solid.where(Profile(lambda *_: mask)).profile.values(0, 0) <= 0, mask)

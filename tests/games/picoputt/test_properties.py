"""What must hold on any level. Each case is a level drawn from a seed."""

import itertools
import json
import math

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from scipy import ndimage, sparse
from scipy.sparse.linalg import eigsh

from games.picoputt import Round

SIZE = (65, 49)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


@pytest.fixture
def play(level):
    rounds = []

    def open_round(tables, backend="numpy"):
        text = "\n".join(f"{key} = {toml(value)}" for key, value in tables.items())
        rounds.append(Round(level(text), backend, seed=1))
        return rounds[-1]

    yield open_round
    for game in rounds:
        game.close()


def clutter(seed, turn=lambda x, y: [x, y], drag=0.0):
    """A level of thick and thin things. `turn` mirrors or transposes it."""
    random = np.random.default_rng(seed)

    def point():
        return [random.uniform(28, 62), random.uniform(3, 46)]

    def shape():
        (x, y), far, width = point(), point(), float(random.choice([0.05, 0.6, 1.3, 5]))
        return [
            {"rect": [*turn(x, y), *turn(x + width, far[1])]},
            {"circle": [*turn(x, y), width]},
            {"segment": [*turn(x, y), *turn(*far)], "thickness": width},
            {"polygon": [turn(x, y), turn(*far), turn(x + width, y + 0.1)]},
        ][random.integers(4)]

    def vector(x, y):
        return np.subtract(turn(x, y), turn(0, 0)).tolist()

    return {
        "size": np.abs(vector(*SIZE)).tolist(),
        "drag": drag,
        "ball": {"at": turn(14.3, 22.1), "sigma": 4, "momentum": vector(0.6, 0.1)},
        "hole": {"at": turn(17.2, 31.4), "radius": 12},
        "wall": [shape() for _ in range(3)],
        "barrier": [shape() | {"height": random.uniform(-0.3, 0.3)} for _ in range(2)],
        "water": [shape() | {"softness": 0.1}],
        "hill": [{"at": turn(*point()), "radius": 9}],
    }


def later(game, turns=100):
    game.advance(turns)
    return game.psi


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("turn", "back"),
    [
        (lambda x, y: [SIZE[0] - x, y], np.fliplr),
        (lambda x, y: [x, SIZE[1] - y], np.flipud),
        (lambda x, y: [y, x], np.transpose),
    ],
    ids=["left for right", "top for bottom", "transposed"],
)
def test_a_mirrored_level_gives_the_mirrored_result(play, seed, turn, back):
    drag = 0.002 * (seed % 2)
    plain, turned = play(clutter(seed, drag=drag)), play(clutter(seed, turn, drag))
    assert abs(np.vdot(later(plain), back(later(turned)))) == approx(1, abs=1e-3 if drag else 1e-6)
    assert (turned.p_win, turned.survival) == approx((plain.p_win, plain.survival), abs=1e-3)


@pytest.mark.parametrize(("seed", "constant"), list(enumerate([-3.5, -0.1, 0.02, 1, 3.3])))
def test_a_constant_potential_changes_only_the_common_phase(play, seed, constant):
    plain = play(clutter(seed))
    raised = play(clutter(seed) | {"formula": [{"potential": str(constant)}]})
    assert later(raised) == approx(later(plain) * np.exp(-1j * constant * 40), abs=1e-5)
    assert raised.p_win == approx(plain.p_win, abs=1e-5)
    assert raised.observe().energy == approx(plain.observe().energy + constant, abs=1e-5)


@pytest.mark.parametrize(
    "ground",
    [
        {"barrier": [{"rect": [0, 0, 200, 8], "height": -3.5}]},
        {"barrier": [{"rect": [0, 0, 95, 8], "height": 3.5}]},
        {
            "slope": [{"start": [0, 0], "end": [999, 0], "height": 1e-3}],
            "formula": [{"potential": "-3.5"}],
        },
    ],
)
def test_a_ball_goes_as_far_on_any_height_of_ground(play, ground):
    start = {"size": [200, 8], "drag": 0, "ball": {"at": [30, 4], "momentum": [0.5, 0]}}
    plain, raised = play(start), play(start | ground)
    assert abs(later(raised, 150)) == approx(abs(later(plain, 150)), abs=2e-4)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("backend", ["cpu", "gl"], indirect=True)
def test_the_back_ends_agree(play, backend, seed):
    games = [play(clutter(seed, drag=0.002 * seed), each) for each in ("numpy", backend)]
    for game in games:
        game.putt((14, 22), (0.1, -0.2))
    assert abs(np.vdot(*map(later, games))) == approx(1, abs=1e-4)
    assert games[1].p_win == approx(games[0].p_win, abs=1e-3)


def ring(form, random, folder):
    """A closed wall of some thinness about (32, 24), from 12 to 19 cells away."""
    width = float(10 ** random.uniform(-4, 0.1))
    x, y, radius = 32 + random.random(), 24 + random.random(), 16 + random.random()
    angles = random.random() + np.arange(7) * math.tau / 6
    rim = [[x + radius * math.cos(a), y + radius * math.sin(a)] for a in angles]
    edges = list(itertools.pairwise(rim))
    if form == "rects":
        xs, ys = (x - 12.3, x + 12.1), (y - 12.2, y + 12.4)
        sides = [[at, ys[0], at + width, ys[1] + width] for at in xs]
        return {
            "wall": [{"rect": r} for r in sides + [[xs[0], at, xs[1], at + width] for at in ys]]
        }
    if form == "segments":
        return {"wall": [{"segment": a + b, "thickness": width} for a, b in edges]}
    if form == "polygons":
        out = [[px + (px - x) * width / 16, py + (py - y) * width / 16] for px, py in rim]
        halves = (slice(4), slice(3, None))
        return {"wall": [{"polygon": rim[half] + out[half][::-1]} for half in halves]}
    if form == "circles":
        around = np.exp(1j * np.arange(150) * math.tau / 150) * radius
        return {"wall": [{"circle": [x + z.real, y + z.imag, 0.36]} for z in around]}
    if form == "outside":
        # The wall is a thin partition between two rooms of one outline.
        a, b = 46 + random.random(), 45 + random.random()
        rooms = [
            [13, 40],
            [a, 40],
            [b, -1],
            [b + width, -1],
            [a + width, 40],
            [64, 40],
            [64, -9],
            [13, -9],
        ]
        return {"wall": [{"polygon": rooms, "outside": True}]}
    if form == "picture":
        rows, columns = (np.indices((49 * 8, 65 * 8)) + 0.5) / 8
        disc = np.hypot(columns - x, rows - y) < radius
        line = disc & ~ndimage.binary_erosion(disc, iterations=random.integers(1, 9))
        Image.fromarray(~line).save(folder / "ring.png")
        return {"picture": [{"file": "ring.png", "angle": float(random.choice([0, 17]))}]}
    texts = {
        "round": f"abs(r - {radius}) < {width}",
        "wavy": f"(r - 15 - 2 * sin(5 * theta))^2 < {width**2}",
        "square": f"max(abs(x), abs(y)) > 13 and max(abs(x), abs(y)) < {13 + width}",
    }
    return {"formula": [{"wall": texts[form], "at": [x, y], "angle": random.uniform(0, 90)}]}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "form",
    ["rects", "segments", "polygons", "circles", "outside", "picture", "round", "wavy", "square"],
)
def test_nothing_crosses_a_closed_wall(play, tmp_path, form, seed):
    wall = ring(form, np.random.default_rng([seed, len(form)]), tmp_path)
    ball = {"at": [32, 24], "sigma": 2 + 2 * seed, "momentum": [0.8, 0.3]}
    game = play({"size": list(SIZE), "ball": ball, "drag": 0} | wall)
    game.advance(60)
    game.measure()
    y, x = np.indices(SIZE[::-1]) + 0.5
    beyond = x > 48 if form == "outside" else np.hypot(x - 32.5, y - 24.5) > 21
    assert not later(game, 40)[beyond].any()
    assert game.psi[np.hypot(x - 32, y - 24) < 8].all()


def narrow_place(seed):
    """A condition for the free cells about x = y = 0, and whether they are one straight way."""
    random = np.random.default_rng(seed)
    half, ahead = random.uniform(1.1, 4), random.uniform(15, 40)
    way = f"abs(y) < {half}"
    return [
        (way, True),
        (f"({way} and x < {ahead}) or (abs(x - {ahead}) < {half} and y > -{half})", False),
        (f"{way} or x > {ahead}", False),
        (f"r < {2 * half}", False),
        (f"abs(hypot(x, y - 20) - 20) < {half}", False),
    ][seed % 5]


def lowest_energy(free):
    """Of the 9-point stencil on these cells, by ARPACK."""
    rows, columns = (sparse.diags([1.0, 2.0, 1.0], [-1, 0, 1], (n, n)) for n in free.shape)
    kept = np.flatnonzero(free)
    h = (2 * sparse.eye(free.size) - sparse.kron(rows, columns) / 8).tocsr()[kept][:, kept]
    return eigsh(h, 1, sigma=0, v0=np.ones(len(kept)))[0][0]


@pytest.mark.parametrize("seed", range(15))
def test_a_packet_makes_sense_in_any_narrow_place(play, seed):
    (free, straight), sigma = narrow_place(seed), [5, 12, 200][seed // 5]
    wall = {"wall": f"not ({free})", "at": [60, 60], "angle": [30, 45, 90, 0][seed % 4]}
    game = play({"size": [120, 120], "ball": {"at": [60, 60], "sigma": sigma}, "formula": [wall]})
    y, x = np.indices((120, 120)) + 0.5
    cells, at, momentum = game._particle.terrain.landscape.free, (60, 60), (0, 0)
    for _ in range(3):
        seen, bump = game.observe(), game.psi * np.exp(-1j * (momentum[0] * x + momentum[1] * y))
        assert abs(bump.sum()) == approx(abs(bump).sum(), rel=1e-5)
        assert max(seen.position_spread) < 1.15 * sigma
        assert math.dist(seen.position, at) < 2.5 * sigma
        if momentum == (0, 0):
            assert math.dist(seen.position, at) < 0.6 * sigma
            # No more than confining it to the cells within σ would cost, and a spread of its own.
            near = cells & (np.hypot(x - 60, y - 60) < sigma)
            assert seen.energy < lowest_energy(near) + 1 / (4 * sigma**2)
            if straight and sigma < 200:
                assert math.hypot(*seen.position_spread) == approx(sigma, rel=0.15)
        outcome = game.measure()
        at, momentum = outcome.position, outcome.momentum
        assert cells[int(at[1]), int(at[0])]

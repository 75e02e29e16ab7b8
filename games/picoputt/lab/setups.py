"""Levels from dicts and from arrays, and changes to the wave and potential of an open world."""

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import esper
import numpy as np
import tomlkit

from engine import CommandError, FileError, despawn
from engine.ecs import Registry, World
from engine.ecs.entries import Kind
from engine.files.documents import MAX_NESTING, Document, parse_document
from engine.files.levels import Level, Thing
from engine.wave import TURN_TIME, Absorption, Drag, Field, Real, Solid
from engine.wave.eigenstates import lowest_states
from engine.wave.fields import MAX_ABSORPTION, MAX_DRAG, WALL_HALO
from engine.wave.grid import Complex, Mask
from engine.wave.ground_state import lowest_state
from engine.wave.observables import peak
from engine.wave.sealing import NO_CUTS, sealed
from games.picoputt.lab import checks
from games.picoputt.levels import level_from
from games.picoputt.model.components import FORMAT, Ball, Course, Progress
from games.picoputt.session import wave_of
from games.picoputt.systems.given_arrays import GivenPotential, GivenState, table

# Above this many cells, multigrid finds a ground state sooner than a factorisation does.
_FACTORED = 40_000


def level_of_dict(data: Mapping[str, Any], registry: Registry) -> Level[Course]:
    """By way of TOML, so that it is checked as a file is, and a replay can hold it."""
    text = tomlkit.dumps({"format": FORMAT} | _as_toml(data, ()))
    try:
        return level_from(parse_document(text, "level"), registry)
    except FileError as error:
        raise FileError(*(replace(each, line=None) for each in error.problems)) from None


def _as_toml(value: Any, path: tuple[str, ...]) -> Any:
    if len(path) > MAX_NESTING:
        raise CommandError(f"The level's {path[0]} is nested too deeply.")
    if isinstance(value, np.ndarray) and value.size > 10_000:
        raise CommandError(f"The level's {'.'.join(path)} is a large array. Use Round.from_arrays.")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        given = ((str(key), each) for key, each in value.items() if each is not None)
        return {key: _as_toml(each, (*path, key)) for key, each in given}
    if isinstance(value, list | tuple):
        return [_as_toml(each, (*path, str(place))) for place, each in enumerate(value, 1)]
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | int | float):
        raise CommandError(
            f"The level's {'.'.join(path)} must be a number, text, a list or a dict, "
            f"not {type(value).__name__}."
        )
    return value


def level_of_arrays(
    potential: object, psi: object, walls: object, drag: object, absorption: object
) -> Level[Course]:
    first = checks.at_time(potential, 0.0) if callable(potential) else potential
    given = {"potential": first, "psi": psi, "walls": walls, "drag": drag, "absorption": absorption}
    shapes = {name: checks.numbers(it, name).shape for name, it in given.items() if it is not None}
    shape = checks.grid_of({name: each for name, each in shapes.items() if each})
    distance = np.where(checks.wall_map(0 if walls is None else walls, shape), -1.0, WALL_HALO)
    free = _free_cells(distance)
    whole = (2, *shape) if checks.has_spin(shapes.get("psi", ())) else shape
    at = _source(0.0 if potential is None else potential, whole, free)
    layers = [
        (Drag, checks.rates(drag, "drag", shape, MAX_DRAG) / MAX_DRAG, MAX_DRAG),
        (Absorption, checks.rates(absorption, "absorption", shape, MAX_ABSORPTION), 1.0),
    ]
    values = at(0.0)
    start = _ground_state(values, free) if psi is None else checks.state(psi, whole, free)
    checks.warn_of_level(values, start, free)

    def spawn(ball: Ball) -> int:
        esper.create_entity(GivenPotential(at, callable(potential)))
        if not free.all():
            esper.create_entity(Solid(table(distance)))
        for kind, layer, gain in layers:
            if layer.any():
                esper.create_entity(kind(table(layer), gain))
        return esper.create_entity(ball, GivenState(start))

    ball = Thing(Kind("ball", Ball, spawn), Ball(peak(start)), ("ball",))
    return Level(Document("arrays", "", {}), Course(size=shape[::-1], drag=0.0), (ball,))


def _free_cells(distance: Real) -> Mask:
    if not (free := sealed(distance, NO_CUTS)).any():
        raise CommandError("walls leaves no cell free. It must be True only in the walls.")
    if taken := int(np.sum((distance > 0) & ~free)):
        warnings.warn(
            f"The wave would leak where walls meet only at a corner, so {taken:,} more cells "
            "have become wall.",
            stacklevel=4,
        )
    return free


def _ground_state(potential: Real, free: Mask) -> Complex:
    if len(free) > 1 and free.sum() > _FACTORED:
        return lowest_state(potential, free).astype(complex)
    psi: Complex = lowest_states(potential, free, None, 1)[1][0].astype(complex)
    return psi


def _source(potential: object, shape: tuple[int, ...], free: Mask) -> Callable[[float], Real]:
    """A potential's checked values, by the time."""
    if callable(potential):
        return lambda time: checks.potential_map(
            checks.at_time(potential, time), shape, free, f"potential({time:g})"
        )
    values = checks.potential_map(potential, shape, free, "potential")
    return lambda _time: values


def potential_of(world: World) -> Real:
    """In double precision, and with its constant, if it was given as an array."""
    wave = wave_of(world)
    with world.active():
        fields = len(esper.get_component(Field))
        for _, given in esper.get_component(GivenPotential):
            if given.values is not None and len(given.bearers) == fields:
                return given.values.copy()
    painted: Real = wave.terrain.landscape.potential.astype(float) + wave.datum
    return painted


def set_potential(world: World, potential: object) -> None:
    """It takes the place of every other, until a restart."""
    wave = wave_of(world)
    at = _source(potential, wave.psi.shape, free := wave.terrain.landscape.free)
    checks.warn_of_level(at(world.resource(Progress).turn * TURN_TIME), wave.psi, free)
    with world.active():
        for entity, _ in esper.get_component(GivenPotential):
            despawn(entity)
        for entity, _ in esper.get_component(Field):
            esper.remove_component(entity, Field)
        esper.create_entity(GivenPotential(at, callable(potential)))
    world.advance(0)


def set_psi(world: World, psi: object) -> None:
    wave = wave_of(world)
    landscape = wave.terrain.landscape
    state = checks.state(psi, landscape.shape, landscape.free)
    checks.warn_of_level(potential_of(world), state, landscape.free)
    with world.active():
        wave.blank = True
        wave.load(state)
    world.advance(0)

"""Magnetic fields, flux tubes, and ribbons that apply a gate to the ball's spin."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import esper
from pydantic import Field as Limits

from engine import NonNegative, Number, Point, resource
from engine.bodies import Shape
from engine.circuit import STANDARD_GATES, Gate, read_gate
from engine.wave import FluxTube, GateLine, Magnetism


@dataclass
class Magnetic(Shape):
    """A magnetic field. A positive one points out of the screen, and turns the ball clockwise."""

    field: Annotated[Number, Limits(ge=-1, le=1)] = 0.01
    """In radians a cell. A ball of momentum p circles with the radius p / field."""
    softness: NonNegative = 0.0


def spawn_magnetic(zone: Magnetic) -> int:
    return esper.create_entity(zone, Magnetism(zone.plateau(zone.softness), zone.field))


@dataclass
class Flux:
    """A thin tube of magnetic flux. It exerts no force, but sets the ways round it out of step."""

    at: Point
    phase: Number = 180.0
    """What the wave gains on an anticlockwise way round it, in degrees."""


def spawn_flux(flux: Flux) -> int:
    return esper.create_entity(flux, FluxTube(flux.at, math.radians(flux.phase)))


@dataclass
class Ribbon:
    """Applies a gate to the spin of what crosses it, and undoes that on the way back."""

    segment: tuple[Number, Number, Number, Number]
    """x0, y0, x1, y1. It acts from left to right, seen from its start. End it in walls."""
    gate: Annotated[str, Limits(max_length=200)] = "H"
    """Any one-wire gate, such as `X`, `S†`, `RY(pi/3)` or a mod's."""

    def __post_init__(self) -> None:
        if self.segment[:2] == self.segment[2:]:
            raise ValueError("segment is [x0, y0, x1, y1], and its two ends must differ")


@dataclass
class GateSet:
    """What a ribbon may name, beside the gates that always exist."""

    added: Iterable[Gate] = ()

    def read(self, word: str) -> Gate:
        return read_gate(word, (*STANDARD_GATES, *self.added))


def spawn_ribbon(ribbon: Ribbon) -> int:
    """The entity also bears its `Gate`, for drawing."""
    gate = resource(GateSet).read(ribbon.gate)
    entity = esper.create_entity(
        ribbon, GateLine(ribbon.segment[:2], ribbon.segment[2:], gate.matrix)
    )
    esper.add_component(entity, gate, Gate)
    return entity

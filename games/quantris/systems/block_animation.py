"""The three systems through which the view follows the blocks. No rule reads what they write."""

import math

import esper

from engine import Tick, resource
from engine.circuit import Control
from games.quantris.model import Board
from games.quantris.model.blocks import ControlWire, Hidden, Position, Transform
from games.quantris.model.events import Landed

_GLIDE_RATE = 26.0


def _glide(value: float, target: float, remains: float) -> float:
    return target if abs(value - target) < 0.01 else target + (value - target) * remains


def update_block_transforms(tick: Tick) -> None:
    # A dropped piece arrives at once, or it would still be on its way as its line cleared.
    for landed in tick.events(Landed):
        for entity, cell in landed.cells.items():
            if esper.entity_exists(entity):
                esper.add_component(entity, Transform(*cell))
    remains = math.exp(-_GLIDE_RATE * tick.seconds)
    for entity, position in list(esper.get_component(Position)):
        shown = esper.try_component(entity, Transform)
        if shown is None:
            esper.add_component(entity, Transform(*position.cell))
        elif shown.column != position.column or shown.wire != position.wire:
            shown.column = _glide(shown.column, position.column, remains)
            shown.wire = _glide(shown.wire, position.wire, remains)


def hide_outside_blocks(_: Tick) -> None:
    edge = resource(Board).columns
    outside = {entity for entity, at in esper.get_component(Position) if at.column >= edge}
    hidden = {entity for entity, _ in esper.get_component(Hidden)}
    for entity in outside - hidden:
        esper.add_component(entity, Hidden())
    for entity in hidden - outside:
        esper.remove_component(entity, Hidden)


def move_control_wires(_: Tick) -> None:
    """Stretch each control's line to wherever its target is drawn just now."""
    shown = {at.cell: place for _, (at, place) in esper.get_components(Position, Transform)}
    for entity, (at, control) in list(esper.get_components(Position, Control)):
        start, end = shown[at.cell], shown[at.column, at.wire + control.aim]
        wire = ControlWire(end.column - start.column, end.wire - start.wire)
        if wire != esper.try_component(entity, ControlWire):
            esper.add_component(entity, wire)

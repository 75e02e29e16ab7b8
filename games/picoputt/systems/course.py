"""Laying out the course, and keeping the wave's surroundings up to date."""

import math

import esper

from engine import Tick, add_resource, resource
from engine.wave import Particle
from games.picoputt.content.movers import moving_entities
from games.picoputt.model.components import Ball, Blueprint, Club, Course, Hole, Progress, Series
from games.picoputt.model.spins import SPINORS


def lay_out(_tick: Tick) -> None:
    blueprint = resource(Blueprint)
    for spawn in blueprint.spawners:
        spawn()
    # One wave serves through restarts, since a solver is slow to open.
    blueprint.wave.blank = True
    for entity, _ in esper.get_component(Ball):
        esper.add_component(entity, blueprint.wave)
    if not esper.get_component(Club):
        least, most = resource(Course).club_radii
        esper.create_entity(Club(least + (most - least) / 4))
    add_resource(Progress())
    add_resource(Series())


def restart(tick: Tick) -> None:
    if tick.pressed("restart"):
        tick.restart(Club)


def shape_terrain(_tick: Tick) -> None:
    for _, (_, wave) in esper.get_components(Ball, Particle):
        wave.follow_terrain()


def tee_off(_tick: Tick) -> None:
    for _, (ball, wave) in esper.get_components(Ball, Particle):
        if wave.blank:
            wave.place(ball.at, ball.sigma, ball.momentum, SPINORS.get(ball.spin or ""))


def find_hole_state(_tick: Tick) -> None:
    for _, hole in esper.get_component(Hole):
        # Some decay lengths past the rim, so that a shallow hole's state has faded by then.
        reach = hole.radius + min(4 / math.sqrt(2 * hole.depth), 2 * hole.radius)
        for _, (_, wave) in esper.get_components(Ball, Particle):
            wave.aim_for(
                hole.at, hole.radius, reach, moving_entities(), SPINORS.get(hole.spin or "")
            )

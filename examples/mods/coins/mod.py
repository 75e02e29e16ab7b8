import math
from dataclasses import dataclass

import esper

from engine import Mod, Point, Score, Sound, Stage, Tick, add_resource, despawn, resource
from engine.bodies import Shape
from engine.shell import Canvas, Frame
from engine.wave import Field, Particle, Pose, Profile, cosine_well
from games.picoputt import Ball, Moving, Progress, Putted

CHINK, CREAK = Sound.chime(27, 34), Sound.chime(-5, 2, 7, gap=0.15)


@dataclass
class Coin:
    """Takes half a stroke off the score, once 40 % of the wave is on it."""

    at: Point
    radius: float = 18.0


@dataclass
class Door(Shape):
    """A wall that opens when the last coin is taken."""


@dataclass
class Guard:
    """A hill that paces up and down."""

    at: Point


@dataclass
class Purse:
    putts_left: int = 5


def spawn_coin(coin: Coin) -> int:
    return esper.create_entity(coin, Shape(circle=(*coin.at, coin.radius)).plateau())


def spawn_guard(guard: Guard) -> int:
    hill = Field(cosine_well(10), -0.4)
    return esper.create_entity(guard, hill, Pose(guard.at), Moving(speed=30))


def fill_purse(tick: Tick) -> None:
    add_resource(Purse())


def pace(tick: Tick) -> None:
    for _, (guard, pose) in esper.get_components(Guard, Pose):
        pose.at = (guard.at[0], guard.at[1] + 30 * math.sin(resource(Progress).turn / 300))


def take_coins(tick: Tick) -> None:
    for _, (_, wave) in esper.get_components(Ball, Particle):
        for entity, (_, region) in esper.get_components(Coin, Profile):
            if wave.chance_in(region) > 0.4:
                despawn(entity)
                resource(Score).points -= 0.5
                tick.play(CHINK)
    for entity, _ in [] if esper.get_component(Coin) else esper.get_component(Door):
        despawn(entity)
        tick.play(CREAK)


def count_putts(tick: Tick) -> None:
    purse = resource(Purse)
    purse.putts_left -= len(tick.events(Putted))
    if purse.putts_left < 0:
        tick.lose("You had only five putts.")


def draw(canvas: Canvas, frame: Frame) -> None:
    for _, coin in esper.get_component(Coin):
        canvas.circle(frame.spot(coin.at), coin.radius * frame.zoom, (1, 0.8, 0.3, 1), stroke=3)
    for _, (_, pose) in esper.get_components(Guard, Pose):
        canvas.circle(frame.spot(pose.at), 7 * frame.zoom, (1, 0.5, 0.5, 1))
    corner = (frame.box.x + 12, frame.box.bottom - 16)
    canvas.text(f"Putts left: {max(resource(Purse).putts_left, 0)}", corner, bold=True)


def setup(mod: Mod) -> None:
    mod.kind("coin", Coin, spawn_coin)
    mod.kind("door", Door, lambda door: esper.create_entity(door, door.solid()))
    mod.kind("guard", Guard, spawn_guard)
    mod.remember(Coin, Door, Purse)  # Undo puts these back.
    mod.system(Stage.START, fill_purse)
    mod.system(Stage.PREPARE, pace)
    mod.system(Stage.RULES, take_coins, before="check_win")
    mod.system(Stage.RULES, count_putts)
    mod.layer(draw)

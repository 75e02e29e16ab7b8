"""Quantum pong, on the engine's public API alone: `python examples/pong.py`.

The ball is a wave and the bats are barriers. Whatever part of the wave gets past a bat is
looked for at once, and if the ball is found there, the other player scores.
"""

import sys
from dataclasses import dataclass, field

import esper
import numpy as np

from engine import Mod, Stage, Tick, add_resource, resource
from engine.bodies import Shape
from engine.shell import Box, Canvas, Frame, run_game
from engine.wave import Field, Particle, Pose

WIDTH, HEIGHT = SIZE = (240, 150)
GOAL = 16
BAT_LENGTH, BAT_SPEED = 46, 1.5
TURNS_PER_TICK = 6
TICKS_BETWEEN_LOOKS = 15
ABOUT = "Keep the wave out of your goal. W and S move the left bat; the right one plays itself."


@dataclass
class Bat:
    push: float = 0.0


@dataclass
class Human:
    pass


@dataclass
class Match:
    scores: list[int] = field(default_factory=lambda: [0, 0])
    serving: bool = True


def set_up_court(_tick: Tick) -> None:
    if esper.get_component(Match):
        return
    add_resource(Match())
    add_resource(Particle.open(SIZE))
    shape = Shape(rect=(-3, -BAT_LENGTH / 2, 3, BAT_LENGTH / 2)).plateau(softness=5)
    esper.create_entity(Bat(), Human(), Pose((GOAL + 8, HEIGHT / 2)), Field(shape, 1.0))
    esper.create_entity(Bat(), Pose((WIDTH - GOAL - 8, HEIGHT / 2)), Field(shape, 1.0))


def serve(tick: Tick) -> None:
    match = resource(Match)
    if match.serving:
        match.serving = False
        random = tick.random("serves")
        momentum = (random.choice([-0.6, 0.6]), random.uniform(-0.25, 0.25))
        resource(Particle).place((WIDTH / 2, HEIGHT / 2), sigma=9, momentum=momentum)


def steer_bats(tick: Tick) -> None:
    density = abs(resource(Particle).psi) ** 2
    for entity, (bat, pose) in esper.get_components(Bat, Pose):
        if esper.has_component(entity, Human):
            bat.push = tick.held("up") - tick.held("down")
        else:
            likeliest = density[:, WIDTH // 2 :].sum(axis=1).argmax()
            bat.push = np.clip((likeliest - pose.at[1]) / 10, -0.5, 0.5)


def move_everything(tick: Tick) -> None:
    ball = resource(Particle)
    # A turn at a time, because a barrier must not jump more than a quarter of a cell.
    for _ in range(TURNS_PER_TICK * tick.steps):
        for _, (bat, pose) in esper.get_components(Bat, Pose):
            y = pose.at[1] + bat.push * BAT_SPEED / TURNS_PER_TICK
            pose.at = (pose.at[0], min(max(y, BAT_LENGTH / 2), HEIGHT - BAT_LENGTH / 2))
        ball.follow_terrain()
        ball.advance(1)


def look_in_goals(tick: Tick) -> None:
    """A measurement: the ball is found in a goal, or else that part of the wave is gone."""
    if not tick.every(TICKS_BETWEEN_LOOKS):
        return
    ball, match = resource(Particle), resource(Match)
    x = np.arange(WIDTH) + 0.5
    for scorer, depth in enumerate((x - (WIDTH - GOAL), GOAL - x)):
        # A soft edge, since a sharp cut would fill the court with fast ripples.
        inside = np.sin(np.pi / 2 * np.clip(depth / 8, 0, 1)) ** 2
        if tick.random("goals").random() < np.sum(abs(ball.psi) ** 2 * inside):
            match.scores[scorer] += 1
            match.serving = True
            return
        ball.load(ball.psi * np.sqrt(1 - inside))


def draw_court(canvas: Canvas, frame: Frame) -> None:
    psi = resource(Particle).psi
    canvas.field(psi / abs(psi).max(), frame.box)
    for x in (GOAL, WIDTH - GOAL):
        canvas.line(frame.spot((x, 0)), frame.spot((x, HEIGHT)), (1, 1, 1, 0.2))
    for _, (_, pose) in esper.get_components(Bat, Pose):
        bat = Box(*frame.spot(pose.at), 0, 0).centred(6 * frame.zoom, BAT_LENGTH * frame.zoom)
        canvas.rect(bat, (0.92, 0.94, 0.97, 1), radius=6)
    left, right = resource(Match).scores
    above = (frame.box.centre[0], frame.box.y - 22)
    canvas.text(f"{left} : {right}", above, 24, align="centre", bold=True)


def setup(mod: Mod) -> None:
    mod.action("up", key=("W", "UP"), label="Bat up")
    mod.action("down", key=("S", "DOWN"), label="Bat down")
    mod.system(Stage.INPUT, set_up_court)
    mod.system(Stage.INPUT, serve)
    mod.system(Stage.INPUT, steer_bats)
    mod.system(Stage.SIMULATE, move_everything)
    mod.system(Stage.RULES, look_in_goals)
    mod.layer(draw_court)


if __name__ == "__main__":
    sys.exit(run_game(setup, "Quantum pong", SIZE, ABOUT))

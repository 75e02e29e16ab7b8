"""Playing one round with no window: by a route or a replay, with a steady hand or a shaky one."""

import cmath
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import esper
import numpy as np

from engine import Command, Point
from engine.ecs import Replay, World
from engine.ecs.replay import Playback
from engine.ecs.tick import Streams
from engine.wave import Real
from engine.wave.grid import Region
from engine.wave.observables import density
from games.picoputt.content.detectors import Detector
from games.picoputt.model.components import (
    MAX_PUTT,
    TURNS_PER_SECOND,
    WINNING_CHANCE,
    Course,
    Moving,
    Progress,
)
from games.picoputt.session import wave_of
from games.picoputt.tools.judge.routes import Route, Stroke
from games.picoputt.tools.solve.rehearsal import GLANCE

# A hand's errors, as standard deviations.
AIM, STRENGTH, TIMING = math.radians(2), 0.03, 0.05
# A round that is not won counts as so many over par, and a route gives up there.
PICK_UP = 3
# In cells: the eye takes fringes closer than this for one lump, and a lump to reach so far.
_FRINGES, _LUMP = 4, 16
_MOST_LIES = 20


@dataclass(frozen=True)
class Played:
    won: bool
    score: float
    seconds: float
    settling: float
    """Seconds from the last stroke to the end."""
    chancy: bool
    """Whether another seed could end otherwise."""

    def counted(self, par: float) -> float:
        """The score for an average."""
        return min(self.score if self.won else math.inf, par + PICK_UP)


def heights(world: World) -> Real:
    """The density [y, x], summed over whatever other axes ψ has."""
    weights = density(wave_of(world).psi)
    flat: Real = weights.reshape(-1, *weights.shape[-2:]).sum(axis=0)
    return flat


def _highest(weights: Real) -> Point:
    row, column = divmod(int(weights.argmax()), weights.shape[1])
    return (column + 0.5, row + 0.5)


def peak_of(world: World) -> Point:
    return _highest(heights(world))


def lump_of(world: World) -> Point:
    """The middle of the brightest lump, where a person would put the club."""
    from scipy.ndimage import gaussian_filter

    weights = heights(world)
    xs, ys = Region.whole(weights.shape).centres()
    x, y = _highest(gaussian_filter(weights, _FRINGES))
    for _ in range(3):
        near = weights * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / (2 * _LUMP**2))
        x, y = (float(np.sum(near * axis) / near.sum()) for axis in (xs, ys))
    return (x, y)


class Golfer:
    """`hand` draws the errors, and with none there are none. `patience` is in seconds."""

    def __init__(
        self, world: World, patience: float, hand: np.random.Generator | None = None
    ) -> None:
        self._world, self._patience, self._hand = world, patience, hand
        self._struck = 0

    def follow(self, route: Route, look: Callable[[World], Point] = lump_of) -> Played:
        world = self._world
        limit = (world.resource(Course).par or 0) + PICK_UP
        self._play(route.strokes, look)
        for _ in range(_MOST_LIES if route.lie else 0):
            if self._over or world.score.points >= limit:
                break
            lump = look(world)
            if not (lies := [lie for lie in route.lie if lie.holds(lump)]):
                break
            self._play(lies[0].strokes, look)
        return self._finish()

    def repeat(self, replay: Replay) -> Played:
        """Blindly: each putt lands where it did, wherever the wave now is, with the same luck."""
        Playback(replay, self._world)  # It imposes the recorded outcomes.
        for cue in replay.commands:
            args = cue.args
            if not self._wait_until(cue.step + self._slip(TIMING) * TURNS_PER_SECOND):
                break
            if cue.action == "putt":
                args = {**args, "momentum": self._swing(complex(*args["momentum"]))}
            self._send(Command(cue.action, args, cue.released))
        return self._finish()

    def _play(self, strokes: Iterable[Stroke], look: Callable[[World], Point]) -> None:
        for stroke in strokes:
            wait = (stroke.wait + self._slip(TIMING)) * TURNS_PER_SECOND
            if not self._wait_until(self._world.clock.now + wait):
                return
            if stroke.strength:
                self._send(self._putt(stroke, stroke.strength, stroke.at or look(self._world)))
            elif stroke.action:
                self._send(Command(stroke.action))

    def _putt(self, stroke: Stroke, percent: float, at: Point) -> Command:
        place, angle = complex(*at), math.radians(stroke.angle or 0)
        if stroke.toward:
            angle = cmath.phase(complex(*stroke.toward) - place)
        place += cmath.rect(stroke.ahead, angle)
        momentum = self._swing(cmath.rect(percent / 100 * MAX_PUTT, angle))
        args = {"at": [round(place.real, 1), round(place.imag, 1)], "momentum": momentum}
        return Command("putt", {**args, "radius": stroke.club} if stroke.club else args)

    def _slip(self, deviation: float) -> float:
        return float(self._hand.normal(0, deviation)) if self._hand else 0.0

    def _swing(self, momentum: complex) -> list[float]:
        # Short of the limit by what rounding can add.
        size = min(abs(momentum) * (1 + self._slip(STRENGTH)), MAX_PUTT - 1e-4)
        momentum = cmath.rect(size, cmath.phase(momentum) + self._slip(AIM))
        return [round(momentum.real, 4) + 0.0, round(momentum.imag, 4) + 0.0]

    def _send(self, command: Command) -> None:
        self._world.advance(0, [command])
        self._struck = self._world.clock.now

    @property
    def _over(self) -> bool:
        # What water has taken never comes back, even by a measurement.
        return self._world.score.over or wave_of(self._world).survival < WINNING_CHANCE

    def _wait_until(self, turn: float) -> bool:
        """It says whether the round is still open."""
        while (left := round(turn) - self._world.clock.now) > 0 and not self._over:
            self._world.advance(min(left, GLANCE))
        return not self._over

    def _finish(self) -> Played:
        world = self._world
        with world.active():
            timed = any(detector.every for _, detector in esper.get_component(Detector))
            restless = timed or bool(esper.get_component(Moving))
        end = world.clock.now + self._patience * TURNS_PER_SECOND
        before = density(wave_of(world).psi), world.resource(Progress).p_win
        while world.clock.now < end and self._wait_until(world.clock.now + TURNS_PER_SECOND):
            now = density(wave_of(world).psi), world.resource(Progress).p_win
            # A wave so nearly at rest that, at this rate, it could not get there in time.
            pace = float(abs(now[0] - before[0]).sum()) / 2 + abs(now[1] - before[1])
            reach = now[1] + pace * (end - world.clock.now) / TURNS_PER_SECOND
            if reach < WINNING_CHANCE and not restless:
                break
            before = now
        seconds = world.clock.now / TURNS_PER_SECOND
        settling = seconds - self._struck / TURNS_PER_SECOND
        chancy = bool(world.resource(Streams).outcomes)
        return Played(world.score.won, world.score.points, seconds, settling, chancy)

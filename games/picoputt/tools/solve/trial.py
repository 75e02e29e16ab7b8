"""One try at a level: from the optimiser's numbers to strokes, and from those to a merit."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine import Command
from engine.ecs import Replay, World
from engine.files.levels import Level
from engine.wave import Particle, Real
from engine.wave.grid import Region
from engine.wave.observables import density, mean_position, observe
from games.picoputt.model.components import (
    MAX_PUTT,
    TURNS_PER_SECOND,
    TURNS_PER_TICK,
    Course,
    Hole,
    Progress,
)
from games.picoputt.session import wave_of
from games.picoputt.tools.solve import rehearsal
from games.picoputt.tools.solve.rehearsal import GLANCE, SAFE_CHANCE, Peak

# Each from 0 to 1: the wait before it, its aim and strength, the club's size and its offset.
GENES_PER_PUTT = 5

_SEED = 1
_WEAKEST = 0.05
# Leaves room for the stronger rehearsal, and for rounding.
_STRONGEST = MAX_PUTT / max(rehearsal.STRENGTHS) - 0.002
_LONGEST_WAIT = 12 * TURNS_PER_SECOND
# With less than this left dry, playing on tells the optimiser nothing new.
_HOPELESS = 0.25
# The momentum with which a measured ball is sent to the cup: quick enough to arrive still small.
_APPROACH = 0.3


@dataclass(frozen=True)
class Trial:
    merit: float
    """Mostly the highest P(win), with a little for coming close, to guide the early tries."""
    chance: float
    solution: Replay | None = None
    caught: float = 0.0
    """The probability within the rim at the end, settled or not."""


@dataclass(frozen=True)
class Trials:
    """Plays lists of genes. One left over after the putts times a firing of the detectors."""

    level: Level[Course]
    name: str
    hole: Hole
    turns: int

    def __call__(self, genes: Sequence[float]) -> Trial:
        with rehearsal.private_world(self.level, _SEED) as world:
            chance, nearness = self._play(world, self._schedule(genes), self.turns)
            # With no outcomes, so that the seed must also favour the weaker and stronger putts.
            replay = replace(rehearsal.solution_of(world, self.name, self.turns), outcomes={})
            trial = self._confirm(replay, Peak(chance, world.clock.now), nearness)
            particle = wave_of(world)
            inside = np.sum(density(particle.psi) * (self._distance(particle) < 1))
            return replace(trial, caught=float(inside) * particle.survival)

    def gather(self, genes: Sequence[float], turn: int) -> Trial:
        """Play until a turn, measure, send the ball to the cup, and brake it as it passes."""
        with rehearsal.private_world(self.level, _SEED) as world:
            self._play(world, self._schedule(genes), turn)
            world.advance(0, [Command("measure")])
            particle = wave_of(world)
            world.advance(0, [self._steer(particle, _APPROACH)])
            gap = math.inf
            while world.clock.now < self.turns:
                before, gap = gap, math.dist(mean_position(particle.psi), self.hole.at)
                if gap > before:
                    world.advance(0, [self._steer(particle, 0)])
                    break
                world.advance(TURNS_PER_TICK)
            chance, nearness = self._play(world, {}, self.turns - world.clock.now)
            replay = rehearsal.solution_of(world, self.name, self.turns)
            return self._confirm(replay, Peak(chance, world.clock.now), nearness)

    def _confirm(self, replay: Replay, peak: Peak, nearness: float) -> Trial:
        if (chance := peak.chance) < SAFE_CHANCE:
            return Trial(chance + nearness / 4, chance)
        peaks = [
            rehearsal.rehearse(self.level, rehearsal.scaled(replay, strength))
            for strength in rehearsal.STRENGTHS
        ]
        chance = min(chance, *(each.chance for each in peaks))
        if chance < SAFE_CHANCE:
            return Trial(chance + nearness / 4, chance)
        end = max(peak.turn, *(each.turn for each in peaks)) + TURNS_PER_SECOND
        return Trial(1.0, chance, replace(replay, steps=end))

    def _schedule(self, genes: Sequence[float]) -> dict[int, Sequence[float]]:
        """Each putt's other genes by the glance at which it comes. The detectors have none."""
        schedule: dict[int, Sequence[float]] = {}
        glance = -1
        for start in range(0, len(genes), GENES_PER_PUTT):
            wait, *others = genes[start : start + GENES_PER_PUTT]
            # Cubed, since most strokes come while the ball is still rolling.
            glance += 1 + int(wait ** (3 if others else 1) * _LONGEST_WAIT / GLANCE)
            schedule[glance] = others
        return schedule

    def _distance(self, particle: Particle) -> Real:
        """Of each cell from the hole, in its radii."""
        x, y = Region.whole(particle.psi.shape).centres()
        distance: Real = np.hypot(x - self.hole.at[0], y - self.hole.at[1]) / self.hole.radius
        return distance

    def _play(
        self, world: World, schedule: dict[int, Sequence[float]], turns: int
    ) -> tuple[float, float]:
        particle = wave_of(world)
        closeness = (1 / (1 + self._distance(particle) ** 2)).astype(np.float32)
        chance = nearness = 0.0
        for glance in range(turns // GLANCE):
            if (genes := schedule.get(glance)) is not None:
                world.advance(0, [self._putt(particle, *genes) if genes else Command("detect")])
            world.advance(GLANCE)
            chance = max(chance, world.resource(Progress).p_win)
            if glance % 5 == 0:
                near = float(np.sum(density(particle.psi) * closeness))
                nearness = max(nearness, near * particle.survival)
            if chance >= SAFE_CHANCE or particle.survival < _HOPELESS:
                break
        return chance, nearness

    def _steer(self, particle: Particle, speed: float) -> Command:
        """The putt that leaves the wave with this momentum towards the hole, if one can."""
        seen = observe(particle.psi, particle.terrain.landscape)
        heading = cmath.phase(complex(*self.hole.at) - complex(*seen.position))
        push = cmath.rect(speed, heading) - complex(*seen.momentum)
        push = cmath.rect(min(abs(push), _STRONGEST), cmath.phase(push))
        at = [round(part, 1) for part in seen.position]
        momentum = [round(push.real, 3), round(push.imag, 3)]
        radius = math.floor(self.level.header.club_radii[1])
        return Command("putt", {"at": at, "momentum": momentum, "radius": radius})

    def _putt(self, particle: Particle, *genes: float) -> Command:
        """Genes of ½ aim at the hole from the middle of the wave, wherever that now is."""
        aim, strength, size, offset = genes
        x, y = mean_position(particle.psi)
        # Finer near the line to the hole, where most good putts lie.
        turn = math.pi * (2 * aim - 1) * abs(2 * aim - 1)
        angle = math.atan2(self.hole.at[1] - y, self.hole.at[0] - x) + turn
        ex, ey = math.cos(angle), math.sin(angle)
        least, most = self.level.header.club_radii
        radius = min(max(round(least + size * (most - least)), least), most)
        width, height = self.level.header.size
        ahead = (2 * offset - 1) ** 3 * radius
        at = [
            round(min(max(x + ahead * ex, 0), width), 1),
            round(min(max(y + ahead * ey, 0), height), 1),
        ]
        push = _WEAKEST + strength * (_STRONGEST - _WEAKEST)
        momentum = [round(push * ex, 3), round(push * ey, 3)]
        return Command("putt", {"at": at, "momentum": momentum, "radius": radius})

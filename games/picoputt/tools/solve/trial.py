"""One try at a level: from the optimiser's numbers to strokes, and from those to a merit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine import Command
from engine.ecs import Replay, World
from engine.ecs.replay import cues_of
from engine.files.levels import Level
from engine.wave import Particle
from engine.wave.grid import Region
from engine.wave.observables import density, mean_position
from games.picoputt.model.components import MAX_PUTT, TURNS_PER_SECOND, Course, Hole, Progress
from games.picoputt.session import GAME, wave_of
from games.picoputt.tools.solve import rehearsal
from games.picoputt.tools.solve.rehearsal import GLANCE, SAFE_CHANCE

# Each from 0 to 1: the wait before it, its aim and strength, the club's size and its offset.
GENES_PER_PUTT = 5

_SEED = 1
_WEAKEST = 0.05
# Leaves room for the stronger rehearsal, and for rounding.
_STRONGEST = MAX_PUTT / max(rehearsal.STRENGTHS) - 0.002
_LONGEST_WAIT = 12 * TURNS_PER_SECOND
# With less than this left dry, playing on tells the optimiser nothing new.
_HOPELESS = 0.25


@dataclass(frozen=True)
class Trial:
    merit: float
    """Mostly the highest P(win), with a little for coming close, to guide the early tries."""
    chance: float
    solution: Replay | None = None


@dataclass(frozen=True)
class Trials:
    """Plays lists of genes. One left over after the putts times a firing of the detectors."""

    level: Level[Course]
    name: str
    hole: Hole
    turns: int

    def __call__(self, genes: Sequence[float]) -> Trial:
        with rehearsal.private_world(self.level, _SEED) as world:
            chance, nearness = self._play(world, self._schedule(genes))
            score, cues = world.score.points, cues_of(world)
        if chance < SAFE_CHANCE:
            return Trial(chance + nearness / 4, chance)
        replay = Replay(
            game=GAME, level=self.name, seed=_SEED, steps=self.turns, score=score, commands=cues
        )
        peaks = [
            rehearsal.rehearse(self.level, rehearsal.scaled(replay, strength))
            for strength in rehearsal.STRENGTHS
        ]
        chance = min(chance, *(peak.chance for peak in peaks))
        if chance < SAFE_CHANCE:
            return Trial(chance + nearness / 4, chance)
        end = max(world.clock.now, *(peak.turn for peak in peaks)) + TURNS_PER_SECOND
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

    def _play(self, world: World, schedule: dict[int, Sequence[float]]) -> tuple[float, float]:
        particle = wave_of(world)
        x, y = Region.whole(particle.psi.shape).centres()
        distance = np.hypot(x - self.hole.at[0], y - self.hole.at[1]) / self.hole.radius
        closeness = (1 / (1 + distance**2)).astype(np.float32)
        chance = nearness = 0.0
        for glance in range(self.turns // GLANCE):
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

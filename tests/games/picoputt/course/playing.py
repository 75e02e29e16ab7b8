"""Playing the bundled holes, as they are or with one thing changed."""

from contextlib import contextmanager
from dataclasses import replace

import esper
import numpy as np

from engine import Command
from engine.bodies import ClassicalBall
from engine.ecs.replay import Playback
from engine.wave import Particle
from engine.wave.observables import observe
from games.picoputt.levels import load_level, load_solution
from games.picoputt.model.components import TURNS_PER_SECOND, Progress
from games.picoputt.model.events import Detected
from games.picoputt.plugin import registry
from games.picoputt.tools.solve.rehearsal import private_world, rehearse

PATIENCE = 20 * TURNS_PER_SECOND


class Variant:
    """A hole and its solution. Each method that changes either returns a new variant."""

    def __init__(self, level, replay):
        self.level, self.replay = level, replay

    @classmethod
    def of(cls, name):
        return cls(load_level(name, registry()), load_solution(name))

    def _things(self, kind):
        return [thing for thing in self.level.things if thing.kind.name == kind]

    def part(self, kind, index=0):
        return self._things(kind)[index].component

    def without(self, kind, index=0):
        gone = self._things(kind)[index]
        things = tuple(thing for thing in self.level.things if thing is not gone)
        return Variant(replace(self.level, things=things), self.replay)

    def changed(self, kind, index=0, **keys):
        old = self._things(kind)[index]
        new = replace(old, component=replace(old.component, **keys))
        things = tuple(new if thing is old else thing for thing in self.level.things)
        return Variant(replace(self.level, things=things), self.replay)

    def first_strokes(self, count):
        return Variant(self.level, replace(self.replay, commands=self.replay.commands[:count]))

    def one_putt(self, strength=None, step=None):
        """The solution's first putt alone, at another strength or time."""
        cue = self.replay.commands[0]
        momentum = np.array(cue.args["momentum"], float)
        if strength:
            momentum *= strength / np.hypot(*momentum)
        args = {**cue.args, "momentum": momentum.tolist()}
        cue = replace(cue, step=cue.step if step is None else step, args=args)
        return Variant(self.level, replace(self.replay, commands=(cue,)))

    def seeded(self, seed):
        return Variant(self.level, replace(self.replay, seed=seed))

    def answering_no(self):
        """Follow the branch in which no detector ever finds the ball."""
        return Variant(
            self.level, replace(self.replay, outcomes={"detectors": ((0.0,),) * self.replay.steps})
        )

    def best_chance(self, turns=None):
        """The highest P(win), by default until five seconds after the solution has ended."""
        turns = turns or self.replay.steps + 5 * TURNS_PER_SECOND
        return rehearse(self.level, replace(self.replay, steps=turns)).chance

    @contextmanager
    def play(self, ghost=False):
        with private_world(self.level, self.replay.seed) as world:
            world.advance(0, [Command("ghost")] * ghost)
            yield Playing(world, Playback(self.replay, world))

    def survival(self, turn):
        with self.play() as game:
            return game.until(turn).particle.survival

    def share(self, turn, cells):
        with self.play() as game:
            return game.until(turn).share(cells)


class Playing:
    def __init__(self, world, playback):
        self._world, self._playback = world, playback
        self.particle = world.resource(Particle)
        self.answers = []

    def until(self, turn):
        events = self._playback.advance(turn - self._world.clock.now)
        self.answers += [event for event in events if isinstance(event, Detected)]
        return self

    def share(self, cells):
        """The probability, out of all that there was at the tee, in cells indexed [y, x]."""
        return float(np.sum(abs(self.particle.psi[cells]) ** 2)) * self.particle.survival

    @property
    def seen(self):
        return observe(self.particle.psi, self.particle.terrain.landscape)

    @property
    def progress(self):
        return self._world.resource(Progress)

    @property
    def score(self):
        return self._world.score

    @property
    def ghost(self):
        with self._world.active():
            return esper.get_component(ClassicalBall)[0][1]

"""A world that follows the plan, for the game's own renderer to draw, and the plan's faults."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import esper
import numpy as np

from engine import FileError, add_resource, despawn
from engine.ecs import Kind, Registry
from engine.errors import Problem
from engine.files.documents import Document
from engine.files.levels import Level, Thing
from engine.files.validation import build
from engine.wave import Drag
from engine.wave.states import packet
from games.picoputt.content.goals import Goal
from games.picoputt.content.spin import Ribbon
from games.picoputt.content.workshop_faults import workshop_faults
from games.picoputt.levels import (
    blaming,
    check_terrain,
    effort_problems,
    key_needing_spin,
    spin_faults,
    thing_problems,
)
from games.picoputt.losses import losses, spawn_all
from games.picoputt.model.components import Ball, Course
from games.picoputt.model.spins import SPINORS
from games.picoputt.model.workshop import Part
from games.picoputt.session import bare_world, wave_of
from games.picoputt.view.editor.plan import Plan, Sketch, Table

# Between the cells, for all that an edit has changed.
_SAMPLES = 200_000


@dataclass
class _Shown:
    sketch: Sketch
    thing: Thing | None
    problems: Sequence[Problem]
    entities: set[int] = field(default_factory=set)
    losses: list[str] | None = None


class LiveCourse:
    def __init__(self, registry: Registry, file: str) -> None:
        self._registry, self._file = registry, file
        self.course = Course()
        self.problems: dict[int | None, list[Problem]] = {}
        """By sketch, and under None those of the level as a whole."""
        self.losses: dict[int, list[Problem]] = {}
        """By sketch, what the grid cannot hold of it. The level plays nonetheless."""
        self._plan: Plan | None = None
        self._open(spun=False)

    def _document(self) -> Document:
        return Document(self._file, "", {})

    def _open(self, spun: bool) -> None:
        self.world = bare_world(Level(self._document(), self.course, ()), self._registry, spun)
        self._shown: dict[int, _Shown] = {}
        self._ball: object = False
        self.wave = wave_of(self.world)

    def header_problems(self, header: Table) -> Sequence[Problem]:
        try:
            build(Course, header, self._document(), also=self._registry.all(Kind))
        except FileError as error:
            return error.problems
        return ()

    def sketch_problems(self, sketch: Sketch) -> Sequence[Problem]:
        """Those that it has by itself, wherever the others lie."""
        return self._examine(sketch).problems

    def needs_spin(self, sketch: Sketch) -> bool:
        thing = self._examine(sketch).thing
        return bool(thing and key_needing_spin(thing.component, self._registry))

    def _examine(self, sketch: Sketch) -> _Shown:
        if (known := self._shown.get(sketch.id)) and known.sketch is sketch:
            return known
        document = self._document()
        try:
            thing = Thing(sketch.kind, build(sketch.kind.component, sketch.table, document), ())
        except FileError as error:
            return _Shown(sketch, None, error.problems)
        problems = effort_problems(Level(document, self.course, (thing,)))
        problems = problems or thing_problems(thing, self.course, document)
        problems = problems or [
            document.problem((key,), cause)
            for _, key, cause in spin_faults([thing], document, self._registry)
        ]
        return _Shown(sketch, None if problems else replace(thing, at=(str(sketch.id),)), problems)

    def follow(self, plan: Plan) -> None:
        """Only what has changed is spawned and painted again."""
        if plan is self._plan:
            return
        self._plan = plan
        whole = list(self.header_problems(plan.header))
        faulty = {problem.key.partition("[")[0] or "size" for problem in whole}
        sound = {key: value for key, value in plan.header.items() if key not in faulty}
        was, self.course = self.course, Course()
        if not self.header_problems(sound):
            self.course = build(Course, sound, self._document())
        spun = any(
            it.kind.component is Ball and "spin" in it.table for it in plan.sketches.values()
        )
        before = (was.size, was.drag, self.wave.terrain.spins > 1)
        if before != (self.course.size, self.course.drag, spun):
            self.world.close()
            self._open(spun)
        order = {name: index for index, name in enumerate(self._registry.all(Kind))}
        sketches = sorted(plan.sketches.values(), key=lambda sketch: order[sketch.kind.name])
        shown = {sketch.id: self._examine(sketch) for sketch in sketches}
        things = tuple(each.thing for each in shown.values() if each.thing)
        level = Level(self._document(), self.course, things)
        if not any(sketch.kind.component is Ball for sketch in sketches):
            whole.append(Problem(self._file, "There is no ball. Place one."))
        has_goal = any(sketch.kind.component is Goal for sketch in sketches)
        tables, parts = [thing.component for thing in things], self._registry.all(Part)
        for index, key, cause in workshop_faults(tables, parts, has_goal):
            if key:
                whole.append(Problem(self._file, cause, key=f"{things[index].at[0]}.{key}"))
            else:
                whole.append(Problem(self._file, f"The {things[index].kind.name} {cause}"))
        for index, key, _ in spin_faults(things, level.document, self._registry):
            cause = "needs a ball with a spin. Select the ball, and give it one."
            whole.append(Problem(self._file, cause, key=f"{things[index].at[0]}.{key}"))
        if too_much := effort_problems(level):
            whole += too_much
        else:
            with self.world.active():
                add_resource(level)
                add_resource(self.course)
                self._respawn(shown)
                whole += (faults := self._survey(level))
                self.losses = {} if faults else self._losses()
        self.problems = {id: list(each.problems) for id, each in shown.items() if each.problems}
        for problem in whole:
            owner, _, key = problem.key.partition(".")
            if owner.isdecimal() and key:
                self.problems.setdefault(int(owner), []).append(replace(problem, key=key))
            else:
                self.problems.setdefault(None, []).append(problem)

    def _respawn(self, shown: dict[int, _Shown]) -> None:
        for id, old in self._shown.items():
            if shown.get(id) is not old:
                _remove(old)
        # Where drags overlap the newest entity holds, so those after a new one are made anew.
        reorder = False
        for each in shown.values():
            if reorder and _drags(each):
                _remove(each)
            if each.thing and not each.entities:
                try:
                    with blaming(self._document(), ()):
                        each.entities = set(spawn_all(each.thing))
                except FileError as error:
                    each.thing, each.problems = None, error.problems
                reorder |= _drags(each)
        self._shown = shown

    def _survey(self, level: Level[Course]) -> Sequence[Problem]:
        terrain = self.wave.terrain
        try:
            with blaming(level.document, ()):
                terrain.survey()
            check_terrain(level, terrain)
        except FileError as error:
            return error.problems
        finally:
            self._show_ball()
        return ()

    def _losses(self) -> dict[int, list[Problem]]:
        # These depend on the walls.
        fresh = [
            each
            for each in self._shown.values()
            if each.losses is None or each.sketch.kind.component in (Ball, Ribbon)
        ]
        for each in fresh:
            samples, terrain = _SAMPLES // len(fresh), self.wave.terrain
            each.losses = (
                [*losses(each.thing, each.entities, terrain, samples)] if each.thing else []
            )
        return {
            id: [Problem(self._file, loss) for loss in each.losses]
            for id, each in self._shown.items()
            if each.losses
        }

    def _show_ball(self) -> None:
        balls = [ball for _, ball in esper.get_component(Ball) if self.course.holds(ball.at)]
        if balls != self._ball:
            self._ball = balls
            # As in the open, so that it stays in sight while it is dragged across a wall.
            free = np.ones(self.course.size[::-1], bool)
            bump = packet(balls[0].at, balls[0].sigma, free) if balls else free
            if self.wave.terrain.spins > 1:
                bump = np.multiply.outer(SPINORS[(balls and balls[0].spin) or "0"], bump)
            self.wave.load(bump.astype(np.complex64), survival=len(balls[:1]))
        # The renderer shades the potential along with the wave.
        self.wave.version += 1

    def close(self) -> None:
        self.world.close()


def _drags(shown: _Shown) -> bool:
    return any(esper.entity_exists(e) and esper.has_component(e, Drag) for e in shown.entities)


def _remove(shown: _Shown) -> None:
    while shown.entities:
        despawn(shown.entities.pop())

"""A world that follows the plan, for the game's own renderer to draw, and the plan's faults."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import esper
import numpy as np

from engine import FileError, despawn, resource
from engine.core.documents import Document
from engine.core.errors import Problem
from engine.core.levels import Level, Thing
from engine.core.registry import Kind, Registry
from engine.core.schema import build
from engine.core.tick import add_resource
from engine.wave import Drag
from engine.wave.grid import Landscape
from engine.wave.particle import Particle
from engine.wave.reference import NumpySolver
from engine.wave.states import packet
from engine.wave.terrain import Terrain
from games.picoputt.check import bare_world, blaming
from games.picoputt.components import Ball, Course
from games.picoputt.editor.plan import Piece, Plan, Table
from games.picoputt.levels import check_terrain, effort_problems, thing_problems


@dataclass
class _Staged:
    piece: Piece
    thing: Thing | None
    problems: Sequence[Problem]
    entities: set[int] = field(default_factory=set)


class Stage:
    def __init__(self, registry: Registry, file: str) -> None:
        self._registry, self._file = registry, file
        self.course = Course()
        self.problems: dict[int | None, list[Problem]] = {}
        """By piece, and under None those of the level as a whole."""
        self._plan: Plan | None = None
        self._open()

    def _document(self) -> Document:
        return Document(self._file, "", {})

    def _open(self) -> None:
        self.world = bare_world(Level(self._document(), self.course, ()), self._registry)
        self._staged: dict[int, _Staged] = {}
        self._ball: object = False
        with self.world.active():
            solver = NumpySolver(Landscape.flat(*self.course.size))
            add_resource(Particle(solver, resource(Terrain)))

    def header_problems(self, header: Table) -> Sequence[Problem]:
        try:
            build(Course, header, self._document(), also=self._registry.all(Kind))
        except FileError as error:
            return error.problems
        return ()

    def piece_problems(self, piece: Piece) -> Sequence[Problem]:
        """Those that it has by itself, wherever the others lie."""
        return self._stage(piece).problems

    def _stage(self, piece: Piece) -> _Staged:
        if (known := self._staged.get(piece.id)) and known.piece is piece:
            return known
        document = self._document()
        try:
            thing = Thing(piece.kind, build(piece.kind.component, piece.table, document), ())
        except FileError as error:
            return _Staged(piece, None, error.problems)
        problems = effort_problems(Level(document, self.course, (thing,)))
        problems = problems or thing_problems(thing, self.course, document)
        return _Staged(piece, None if problems else replace(thing, at=(str(piece.id),)), problems)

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
        if (was.size, was.drag) != (self.course.size, self.course.drag):
            self.world.close()
            self._open()
        order = {name: index for index, name in enumerate(self._registry.all(Kind))}
        pieces = sorted(plan.pieces.values(), key=lambda piece: order[piece.kind.name])
        staged = {piece.id: self._stage(piece) for piece in pieces}
        things = tuple(each.thing for each in staged.values() if each.thing)
        level = Level(self._document(), self.course, things)
        if not any(piece.kind.component is Ball for piece in pieces):
            whole.append(Problem(self._file, "There is no ball. Place one."))
        if too_much := effort_problems(level):
            whole += too_much
        else:
            with self.world.active():
                add_resource(level)
                add_resource(self.course)
                self._respawn(staged)
                whole += self._survey(level)
        self.problems = {id: list(each.problems) for id, each in staged.items() if each.problems}
        for problem in whole:
            owner, _, key = problem.key.partition(".")
            if owner.isdecimal() and key:
                self.problems.setdefault(int(owner), []).append(replace(problem, key=key))
            else:
                self.problems.setdefault(None, []).append(problem)

    def _respawn(self, staged: dict[int, _Staged]) -> None:
        for id, old in self._staged.items():
            if staged.get(id) is not old:
                _remove(old)
        # Where drags overlap the newest entity holds, so those after a new one are made anew.
        reorder = False
        for each in staged.values():
            if reorder and _drags(each):
                _remove(each)
            if each.thing and not each.entities:
                # Entities are numbered in order, and a spawner may make several.
                despawn(before := esper.create_entity())
                try:
                    with blaming(self._document(), ()):
                        each.thing.spawn()
                except FileError as error:
                    each.thing, each.problems = None, error.problems
                despawn(after := esper.create_entity())
                each.entities = set(range(before, after))
                reorder |= _drags(each)
        self._staged = staged

    def _survey(self, level: Level[Course]) -> Sequence[Problem]:
        terrain = resource(Terrain)
        try:
            with blaming(level.document, ()):
                terrain.survey()
            check_terrain(level, terrain)
        except FileError as error:
            return error.problems
        finally:
            self._show_ball()
        return ()

    def _show_ball(self) -> None:
        particle = resource(Particle)
        balls = [ball for _, ball in esper.get_component(Ball) if self.course.holds(ball.at)]
        if balls != self._ball:
            self._ball = balls
            # As in the open, so that it stays in sight while it is dragged across a wall.
            free = np.ones(self.course.size[::-1], bool)
            wave = packet(balls[0].at, balls[0].sigma, free) if balls else free
            particle.load(wave.astype(np.complex64), survival=len(balls[:1]))
        # The renderer shades the potential along with the wave.
        particle.version += 1

    def close(self) -> None:
        self.world.close()


def _drags(staged: _Staged) -> bool:
    return any(esper.entity_exists(e) and esper.has_component(e, Drag) for e in staged.entities)


def _remove(staged: _Staged) -> None:
    while staged.entities:
        despawn(staged.entities.pop())

"""The editor's state, and the changes that its keys, forms and mouse have in common."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pymunk import Vec2d

from engine.ecs import Kind
from engine.errors import Problem
from engine.files.levels import MAX_THINGS
from games.picoputt.model.components import Ball
from games.picoputt.view.editor import geometry
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.live_course import LiveCourse
from games.picoputt.view.editor.plan import Sketch
from games.picoputt.view.editor.snapping import STEPS, Snap

_NOTICE_SECONDS = 4.0
_COPY_SHIFT = (16, -16)


def sentence(problem: Problem) -> str:
    """A file's problem in words that need no file."""
    if problem.key:
        return f"{'It' if problem.key == 'at' else repr(problem.key)} {problem.cause}"
    verb = problem.cause.startswith(("is ", "has ", "needs ", "cannot ", "moves "))
    return f"It {problem.cause}" if verb else problem.cause[0].upper() + problem.cause[1:]


class Editing:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.live = LiveCourse(draft.registry, draft.file)
        self.live.follow(draft.plan)
        self.tool: Kind | None = None
        """The kind that the next click places."""
        self.last_tool: Kind | None = None
        self.form = "rect"
        self.step = STEPS[0]
        self.clock = 0.0
        self._notice = ("", 0.0)

    @property
    def snap(self) -> Snap:
        return Snap(self.step, self.live.course.size)

    @property
    def notice(self) -> str:
        return self._notice[0] if self.clock < self._notice[1] else ""

    def notify(self, text: str) -> None:
        self._notice = (text, self.clock + _NOTICE_SECONDS + len(text) / 30)

    def arm(self, kind: Kind | None) -> None:
        self.tool, self.last_tool = kind, kind or self.last_tool
        if kind:
            self.draft.selection = set()

    def next_step(self) -> None:
        self.step = STEPS[(STEPS.index(self.step) + 1) % len(STEPS)]

    def attempt(self, sketches: Iterable[Sketch]) -> str:
        """Show these in place of the kept ones, unless that spoils a sound one. Returns why not.

        If they need a ball with a spin, the ball is given one.
        """
        kept, sketches = self.draft.kept, list(sketches)
        for sketch in sketches:
            was = kept.sketches.get(sketch.id)
            problems = self.live.sketch_problems(sketch) if was else ()
            if was and problems and not self.live.sketch_problems(was):
                return sentence(problems[0])
        if len(in_all := (plan := kept.with_sketches(sketches)).sketches) > MAX_THINGS:
            return f"That makes {len(in_all):,} things, and the limit is {MAX_THINGS:,}."
        balls = [it for it in in_all.values() if it.kind.component is Ball]
        spinless = [it for it in balls if "spin" not in it.table]
        if spinless and any(map(self.live.needs_spin, sketches)):
            plan = plan.with_sketches(ball.changed({"spin": "0"}) for ball in spinless)
        self.draft.plan = plan
        return ""

    def apply(self, change: Callable[[Sketch], Sketch]) -> None:
        """Change every selected sketch, as one step of the history."""
        self.notify(self.attempt(map(change, self.draft.selected)))
        self.draft.keep()

    def nudge(self, x: int, y: int) -> None:
        self.apply(lambda sketch: geometry.moved(sketch, Vec2d(x, y) * (self.step or 0.5)))

    def turn(self, degrees: float) -> None:
        about = geometry.centre_of(self.draft.selected)
        self.apply(lambda sketch: geometry.turned(sketch, degrees, about))

    def scale(self, factor: float) -> None:
        about = geometry.centre_of(self.draft.selected)
        self.apply(lambda sketch: geometry.scaled(sketch, factor, about))

    def delete(self) -> None:
        self.draft.keep(self.draft.plan.without(self.draft.selection))
        self.draft.selection = set()

    def duplicate(self) -> None:
        copies = [
            replace(geometry.moved(sketch, _COPY_SHIFT), id=self.draft.new_id())
            for sketch in self.draft.selected
            if not sketch.kind.single
        ]
        if copies:
            self.notify(self.attempt(copies))
            self.draft.keep()
            self.draft.selection = {copy.id for copy in copies}
        elif self.draft.selected:
            self.notify(f"A level has only one {self.draft.selected[0].kind.name}.")

    def set_par(self, par: float) -> None:
        self.draft.keep(self.draft.plan.with_header({"par": geometry.tidy(par)}))
        self.draft.selection = set()

    def select_problem(self) -> None:
        """The next faulty sketch. After the last comes the level's own form."""
        here = max(self.draft.selection, default=-1)
        ids = sorted(id for id in self.live.problems if id is not None)
        ahead = [id for id in ids if id > here] or ([] if None in self.live.problems else ids)
        self.tool, self.draft.selection = None, set(ahead[:1])

    def select_all(self) -> None:
        self.tool, self.draft.selection = None, set(self.draft.plan.sketches)

    def select_next(self) -> None:
        ids = list(self.draft.plan.sketches)
        after = max((i for i, id in enumerate(ids) if id in self.draft.selection), default=-1) + 1
        self.tool, self.draft.selection = None, set((ids[after:] or ids)[:1])

"""The mouse on the course: placing, selecting, moving, reshaping and turning."""

import math
from collections.abc import Callable
from functools import partial

from pymunk import Vec2d

from engine import Point
from engine.bodies.shapes import area_of
from engine.ecs import Kind
from engine.gfx import Box, Frame, Spot
from engine.ui import Pointer
from games.picoputt.view.editor import geometry, new_sketches
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.handles import Handle, handles_of
from games.picoputt.view.editor.plan import Sketch
from games.picoputt.view.editor.zoom import Zoom

# In interface units.
_GRIP, _SLOP, _STALK = 7, 4, 26
_BADGE = (74, 20)


class Gestures:
    def __init__(self, editing: Editing, placed: Callable[[Sketch], object]) -> None:
        self._editing, self._draft, self._placed = editing, editing.draft, placed
        self.zoom = Zoom()
        self.panning = False
        """Whether a drag moves the view."""
        self.pointer: Spot | None = None
        self.marquee: tuple[Point, Point] | None = None
        self.readout = ""
        """What the drag has come to, to show beside the pointer."""
        self._press: Spot | None = None
        self._dragged = False
        self._drag: Callable[[Vec2d], object] = lambda _: None
        self._pending: Spot | None = None
        self._outlines: dict[int, tuple[Sketch, list[Point], Box]] = {}

    @property
    def frame(self) -> Frame:
        return self.zoom.frame

    @property
    def busy(self) -> bool:
        return self._press is not None

    def outline(self, sketch: Sketch) -> list[Point]:
        return self._extent(sketch)[1]

    def _extent(self, sketch: Sketch) -> tuple[Sketch, list[Point], Box]:
        if (known := self._outlines.get(sketch.id)) is None or known[0] is not sketch:
            loop = geometry.outline(sketch)
            xs, ys = zip(*loop or [(0, 0)], strict=True)
            bounds = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            known = self._outlines[sketch.id] = (sketch, loop, bounds)
        return known

    def badges(self) -> dict[int, Box]:
        """Sketches with no place on the course get a label in its corner to be picked by."""
        box, (width, height) = self.zoom.visible, _BADGE
        across = max(int(box.width // (width + 6)), 1)
        loose = [id for id, sketch in self._draft.plan.sketches.items() if not self.outline(sketch)]
        corners = ((i % across * (width + 6), i // across * 24) for i in range(len(loose)))
        boxes = (Box(box.x + 6 + x, box.y + 6 + y, width, height) for x, y in corners)
        return dict(zip(loose, boxes, strict=True))

    def sketch_at(self, spot: Spot) -> Sketch | None:
        """The smallest one there, so that a large one never hides it."""
        sketches = self._draft.plan.sketches
        for id, badge in self.badges().items():
            if badge.holds(spot):
                return sketches[id]
        point, grip = self.frame.point(spot), _GRIP / self.frame.zoom
        near: list[tuple[float, int]] = []
        for sketch, loop, bounds in map(self._extent, sketches.values()):
            if loop and sketch.get("outside") is True:
                if geometry.distance_to(loop, point) > -grip:
                    near.append((math.inf, -sketch.id))
            elif loop and bounds.inset(-grip).holds(point):
                hit = geometry.distance_to(loop, point) < grip
                if hit:
                    near.append((area_of(loop), -sketch.id))
        return sketches[-min(near)[1]] if near else None

    def handles(self) -> list[Handle]:
        selected = self._draft.selected
        return list(handles_of(selected[0], self._editing.snap)) if len(selected) == 1 else []

    def handle_at(self, spot: Spot) -> Handle | None:
        frame = self.frame
        away = [(math.dist(frame.spot(each.at), spot), each) for each in self.handles()]
        distance, handle = min(away, key=lambda each: each[0], default=(math.inf, None))
        # On a thin sketch the handles crowd out the middle, by which it is moved.
        middle = math.dist(self.frame.spot(geometry.centre_of(self._draft.selected)), spot)
        return handle if distance < min(_GRIP, 2 * middle) else None

    def knob(self) -> Spot | None:
        """Where the selection is turned from, unless turning would change nothing."""
        selected = self._draft.selected
        about = geometry.centre_of(selected)
        if not geometry.points_of(selected) or all(
            geometry.turned(sketch, 90, about) == sketch for sketch in selected[:2]
        ):
            return None
        top = max(point[1] for sketch in selected for point in self.outline(sketch))
        x, y = self.frame.spot((about.x, top))
        return (x, max(y - _STALK, self.zoom.visible.y + 12))

    def on_knob(self, spot: Spot) -> bool:
        return (knob := self.knob()) is not None and math.dist(knob, spot) < _GRIP + 2

    def ghost(self) -> Sketch | None:
        """What a click would place."""
        if self._editing.tool is None or self.pointer is None or self.busy:
            return None
        point = self.frame.point(self.pointer)
        return self._new(-1, self._editing.tool, self._editing.snap.point(point))

    def point(self, pointer: Pointer) -> None:
        self.pointer = pointer.at if self.zoom.room.inset(-_GRIP).holds(pointer.at) else None
        if pointer.kind == "cancel":
            self.cancel()
        elif pointer.kind == "press" and self.pointer:
            self._press, self._dragged = pointer.at, False
            self._drag = self._begin(pointer.at, Vec2d(*self.frame.point(pointer.at)))
        elif pointer.kind == "wheel" and self.pointer and not self.busy:
            self.zoom.roll(pointer.wheel, pointer.at)
        elif self._press and pointer.kind in ("move", "release"):
            self._dragged |= math.dist(self._press, pointer.at) > _SLOP
            self._pending = pointer.at if self._dragged else None
            if pointer.kind == "release":
                self._finish()

    def catch_up(self) -> None:
        """Once a frame is enough, however many moves the mouse reports."""
        if self._pending:
            spot, self._pending = self._pending, None
            self._drag(Vec2d(*self.frame.point(spot)))

    def cancel(self) -> None:
        self._draft.drop()
        self._editing.tool = self._press = self._pending = self.marquee = None
        self.readout = ""

    def _finish(self) -> None:
        self.catch_up()
        self._draft.keep()
        tool = self._editing.tool
        self.cancel()
        if tool and self._draft.selected:
            self._placed(self._draft.selected[0])
        else:
            self._editing.tool = tool

    def _begin(self, spot: Spot, start: Vec2d) -> Callable[[Vec2d], object]:
        """What the drag from here will do."""
        if self.panning:
            return lambda to: self.zoom.pan(Vec2d(*self.frame.spot(to)) - self.frame.spot(start))
        if kind := self._editing.tool:
            return self._place(kind, self._editing.snap.point(start))
        if self.on_knob(spot):
            return partial(self._turn, self._draft.selected, start)
        if handle := self.handle_at(spot):
            return lambda to: self._show([handle.drag(to)])
        if sketch := self.sketch_at(spot):
            if sketch.id not in self._draft.selection:
                self._draft.selection = {sketch.id}
            return partial(self._move, self._draft.selected, start)
        self._draft.selection = set()
        return partial(self._sweep, start)

    def _show(self, sketches: list[Sketch]) -> None:
        self._editing.notify(self._editing.attempt(sketches))

    def _new(self, id: int, kind: Kind, at: Vec2d, to: Vec2d | None = None) -> Sketch:
        """A kind that occurs only once moves there instead."""
        fresh = new_sketches.start(id, kind, self._editing.form, at, to)
        if kind.single and (old := self._draft.kept.of_kind(kind)):
            return old[0].changed({k: fresh.table[k] for k in fresh.table if to or k == "at"})
        return fresh

    def _place(self, kind: Kind, at: Vec2d) -> Callable[[Vec2d], object]:
        self._show([sketch := self._new(self._draft.new_id(), kind, at)])
        self._draft.selection = {sketch.id}
        return lambda to: self._show([self._new(sketch.id, kind, at, self._editing.snap.point(to))])

    def _move(self, sketches: list[Sketch], start: Vec2d, to: Vec2d) -> None:
        width, height = self.frame.size
        shift = Vec2d(min(max(to.x, 0), width), min(max(to.y, 0), height)) - start
        if points := [point + shift for point in geometry.points_of(sketches)]:
            shift += self._editing.snap.pull(points)
            self._show([geometry.moved(sketch, shift) for sketch in sketches])

    def _turn(self, sketches: list[Sketch], start: Vec2d, to: Vec2d) -> None:
        about = geometry.centre_of(sketches)
        degrees = self._editing.snap.angle((start - about).get_angle_degrees_between(to - about))
        self.readout = f"{degrees:g}°"
        turned = [geometry.turned(each, degrees, about) for each in sketches]
        self._show(turned if degrees else sketches)

    def _sweep(self, start: Vec2d, to: Vec2d) -> None:
        self.marquee = (start, to)
        (left, right), (bottom, top) = (sorted(ends) for ends in zip(start, to, strict=True))
        self._draft.selection = {
            id
            for id, sketch in self._draft.plan.sketches.items()
            if (points := geometry.points_of([sketch]))
            and all(left <= x <= right and bottom <= y <= top for x, y in points)
        }

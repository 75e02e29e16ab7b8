"""Drawing the course as the game does, and the grid, outlines and handles over it."""

import math

from engine.gfx import Box, Canvas, Frame, Spot
from engine.gfx.theme import ACCENT, DANGER, GROUND, TEXT, WARNING, Colour, fade
from engine.saves.settings import settings
from engine.ui import widgets
from engine.ui.world_screen import draw_layers
from games.picoputt.view.editor import geometry
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.gestures import Gestures
from games.picoputt.view.editor.plan import Sketch
from games.picoputt.view.hud import status_bar
from games.picoputt.view.hud.markers import MARKERS
from games.picoputt.view.renderer import Renderer

_CLOSEST_LINES = 18
# The whole ground is shaded, in view or not, so a close look is stretched from this width.
_MOST_PIXELS = 1800
# Past this many sketches, marks on them all would only hide the course.
_MOST_TRACES = 200


class Overlay:
    def __init__(self, editing: Editing, gestures: Gestures) -> None:
        self._editing, self._gestures = editing, gestures
        self._renderer: Renderer | None = None
        self._world: object = None

    def draw(self, canvas: Canvas, room: Box) -> None:
        live, gestures = self._editing.live, self._gestures
        size = live.course.size
        gestures.zoom.room, gestures.zoom.size = room, size
        frame, visible = gestures.frame, gestures.zoom.visible
        if self._renderer is None or self._world is not live.world:
            self.close()
            self._renderer, self._world = Renderer(canvas.gpu.device, live.wave), live.world
        self._renderer.widest = max(_MOST_PIXELS, canvas.pixels(room)[2])
        clock = 0 if settings().reduced_motion else self._editing.clock
        with live.world.active():
            status_bar.draw_border(canvas, visible)
            with canvas.clip(visible):
                self._renderer.draw(canvas, frame.box, clock)
                self._draw_grid(canvas, frame)
                for marker in MARKERS:
                    marker(canvas, frame, clock)
                draw_layers(live.world, canvas, frame)
                self._draw_traces(canvas, frame)
        with canvas.clip(room.inset(-8)):
            self._draw_sketches(canvas)
            self._draw_handles(canvas)
            self._draw_pointer(canvas)

    def _draw_grid(self, canvas: Canvas, frame: Frame) -> None:
        if not (step := self._editing.step):
            return
        while step * frame.zoom < _CLOSEST_LINES:
            step *= 2
        box, colour, thin = frame.box, fade(TEXT, 0.05), 1 / canvas.scale
        for x in range(step, frame.size[0], step):
            canvas.rect(Box(frame.spot((x, 0))[0], box.y, thin, box.height), colour)
        for y in range(step, frame.size[1], step):
            canvas.rect(Box(box.x, frame.spot((0, y))[1], box.width, thin), colour)

    def _trace(self, canvas: Canvas, sketch: Sketch, colour: Colour, width: float = 1.5) -> None:
        spots = list(map(self._gestures.frame.spot, self._gestures.outline(sketch)))
        if len(spots) == 1:
            canvas.circle(spots[0], 8, colour, stroke=width)
        canvas.path(spots + spots[:1], colour, width)

    def _draw_traces(self, canvas: Canvas, frame: Frame) -> None:
        """A faint mark for every sketch, as a mod's kind may have no look of its own."""
        sketches = self._editing.draft.plan.sketches
        if len(sketches) <= _MOST_TRACES:
            for sketch in sketches.values():
                if at := geometry.places(sketch).get("at"):
                    canvas.circle(frame.spot(at[0]), 2, fade(TEXT, 0.6))
                else:
                    self._trace(canvas, sketch, fade(TEXT, 0.2), 1)

    def _draw_sketches(self, canvas: Canvas) -> None:
        draft, gestures, faulty = self._editing.draft, self._gestures, self._editing.live.problems
        badges = gestures.badges()
        for id, sketch in draft.plan.sketches.items():
            chosen = id in draft.selection
            colour = DANGER if id in faulty else ACCENT if chosen else fade(TEXT, 0.6)
            if badge := badges.get(id):
                widgets.panel(canvas, badge, 10)
                name = str(sketch.get("part") or sketch.kind.name)
                canvas.text(name, badge.centre, 11, colour, align="centre", width=66)
            elif chosen or id in faulty:
                self._trace(canvas, sketch, colour)

    def _draw_handles(self, canvas: Canvas) -> None:
        gestures, frame = self._gestures, self._gestures.frame
        centre = frame.spot(geometry.centre_of(self._editing.draft.selected))
        under = (
            gestures.handle_at(gestures.pointer) if gestures.pointer and not gestures.busy else None
        )
        for handle in gestures.handles():
            spot, size = frame.spot(handle.at), 11 if under and under.at == handle.at else 8
            if handle.style == "arrow":
                canvas.arrow(centre, spot, WARNING)
                canvas.circle(spot, size - 1, fade(WARNING, 0.7), stroke=1.2)
            elif handle.style == "add":
                canvas.circle(spot, size / 2, GROUND)
                canvas.circle(spot, size / 2, ACCENT, stroke=1.3)
            else:
                canvas.rect(box := Box(spot[0], spot[1], 0, 0).centred(size, size), GROUND, 2)
                canvas.rect(box.inset(1), TEXT, 1.5)
        if not gestures.busy and (knob := gestures.knob()):
            _draw_knob(canvas, knob)

    def _draw_pointer(self, canvas: Canvas) -> None:
        gestures, frame = self._gestures, self._gestures.frame
        if gestures.marquee:
            (x0, y0), (x1, y1) = map(frame.spot, gestures.marquee)
            canvas.path([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], ACCENT, 1)
        if gestures.pointer is None:
            return
        label, sketch = (
            gestures.readout,
            None if gestures.busy else gestures.sketch_at(gestures.pointer),
        )
        if ghost := gestures.ghost():
            self._trace(canvas, ghost, fade(ACCENT, 0.8))
            label = ghost.kind.name
        elif sketch and sketch.id not in self._editing.draft.selection:
            self._trace(canvas, sketch, fade(TEXT, 0.75))
            label = sketch.kind.name
        x, y = gestures.pointer
        canvas.text(label, (x + 15, y + 19), 11.5, GROUND, bold=True)
        canvas.text(label, (x + 14, y + 18), 11.5, TEXT, bold=True)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()


def _draw_knob(canvas: Canvas, at: Spot) -> None:
    canvas.circle(at, 9, ACCENT)
    arc = [(at[0] + 4.6 * math.cos(a / 2), at[1] - 4.6 * math.sin(a / 2)) for a in range(-2, 9)]
    canvas.path(arc, GROUND, 1.5)
    x, y = arc[-1]
    canvas.path([(x - 3, y + 0.6), (x + 0.6, y + 0.6), (x + 0.6, y - 2.8)], GROUND, 1.4)

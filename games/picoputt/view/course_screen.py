"""A course on the screen, with its instruments and the control of time."""

from collections.abc import Callable, Sequence
from functools import partial
from types import MappingProxyType

import esper
import numpy as np

from engine import Command, EngineError, Point, resource
from engine.audio.sounds import FAILURE
from engine.ecs import World
from engine.files.folders import data_folder
from engine.gfx import Box, Canvas, Frame
from engine.gfx.theme import DANGER, GROUND, MUTED, TEXT, Colour, fade
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui import Pointer, WorldScreen, widgets
from engine.ui.animations import Animations
from engine.ui.pace import BUDGET_SECONDS
from engine.ui.world_screen import draw_layers
from engine.wave.grid import Complex
from engine.wave.measurement import draw_positions
from engine.wave.observables import Observables, bloch_vector, density
from engine.wave.solvers.backends import awaits_compiler
from games.picoputt.model.components import Course, Hole, Options
from games.picoputt.model.workshop import Bench
from games.picoputt.session import wave_of
from games.picoputt.tools.export import export_dated
from games.picoputt.view.hud import footer, meters, rails, status_bar
from games.picoputt.view.hud.coach import Coach
from games.picoputt.view.hud.debug_views import DEBUG_VIEWS
from games.picoputt.view.hud.effects import ANIMATIONS
from games.picoputt.view.hud.heading import Lump, draw_headings, headings
from games.picoputt.view.hud.instruments import TOGGLES, Instruments, draw_legend
from games.picoputt.view.hud.markers import MARKERS
from games.picoputt.view.hud.rails import Button, Rails
from games.picoputt.view.menus.tools_card import ToolsCard
from games.picoputt.view.picture_quality import Detail
from games.picoputt.view.renderer import Renderer
from games.picoputt.view.spin import dial
from games.picoputt.view.viewing import PAD_BUTTONS
from games.picoputt.view.workshop.report import RunReport

_MARGIN = 12
_SAMPLES, _SLOW_MOTION = 100, 0.2


class CourseScreen(WorldScreen):
    """What playing a round and watching one have in common."""

    game = "picoputt"
    buttons = MappingProxyType(PAD_BUTTONS)

    def __init__(self, world: World, caption: str) -> None:
        super().__init__(world)
        self.caption, self.wave, self.pace.budget = caption, wave_of(world), BUDGET_SECONDS
        self.course = world.resource(Course)
        self.instruments = Instruments(self.wave)
        self.frame = Frame(Box(0, 0, *self.course.size), self.course.size)
        self.footer = self.frame.box
        self.clock = 0.0
        """Seconds of animation."""
        self.debug: int | None = None
        self.samples: list[Point] = []
        self._sampled_version = -1
        self._effects = Animations(ANIMATIONS)
        world.listeners.append(self._effects.hear)
        self._renderer: Renderer | None = None
        self.detail = Detail()
        self.coach, self.side_buttons = Coach(self.wave), Rails(self)
        self.report = RunReport(self.wave) if world.find(Bench) else None
        self.carried = 0.0
        """Strokes from before this world, which the score on the screen includes."""
        self.fault = ""
        """Why the round cannot go on, once it cannot."""

    def message(self) -> str:
        return ""

    def advice(self) -> tuple[str, Colour]:
        """For the line under the course."""
        return self.message(), TEXT

    def rails(self) -> tuple[Sequence[Button], Sequence[Button]]:
        """The buttons to the left of the course, and to its right."""
        left = [Button("tools", "◈", "Tools")]
        if self.debug is not None:
            left.append(Button("next view", "→", "Next view"))
        paused = self.pace.paused
        return left, [
            Button("pause", "▶" if paused else "❚❚", "Go on" if paused else "Look", paused),
            Button("fast", "▶▶", "Hurry", self.pace.fast),
        ]

    def draw_over_course(self, canvas: Canvas) -> None:
        pass

    def draw_goal(self, canvas: Canvas, head: Box) -> None:
        """The middle of the status bar."""
        if self.report:
            self.report.draw_gauges(canvas, head)
        elif esper.get_component(Hole):
            status_bar.draw_chance(canvas, head, self.coach.reading.inside, self.wave.survival)
        else:
            canvas.text("Sandbox: there is no hole", head.centre, 13, MUTED, align="centre")

    def draw_headings(self, canvas: Canvas) -> None:
        draw_headings(canvas, self.frame, self.instruments.read(self._headings, self.clock))

    def on_pointer(self, pointer: Pointer) -> None:
        self.side_buttons.point(pointer)

    def _show_tools(self) -> None:
        with self.world.active():
            beside = {button.action for rail in self.rails() for button in rail}
        options = self.world.resource(Options)
        switches = {"ghost": options.ghost, "meters": options.meters, "slow": self.pace.speed < 1}
        on = self.instruments.on | {name for name, state in switches.items() if state}
        self.app.push(ToolsCard(self, beside | self.idle(), on))

    def idle(self) -> set[str]:
        """The actions that would do nothing here."""
        return set()

    def send(self, command: Command) -> None:
        self._attempt(partial(super().send, command))

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            if not self.fault:
                step()
        except EngineError as error:
            self.fault = str(error)
            self.app.host.play(FAILURE)

    def _headings(self, psi: Complex) -> list[Lump]:
        return headings(psi, self.wave.links)

    def _observe(self, _psi: Complex) -> Observables:
        return self.wave.observe()

    def update(self, seconds: float) -> None:
        self.clock += seconds
        self._effects.update(seconds)
        self.pace.held = awaits_compiler(linked=bool(self.wave.links))
        self.detail.note(seconds, late_anyway=self.pace.behind or self.pace.held)
        self._attempt(partial(super().update, seconds))

    def on_action(self, name: str) -> None:
        pace = self.pace
        if name in self.world.actions:
            super().on_action(name)
        elif name == "slow":
            pace.speed = 1 if pace.speed < 1 else _SLOW_MOTION
        elif name == "step" and not pace.held:
            pace.paused = True
            self._attempt(partial(self.run, 1))
        elif name == "samples" and not self.fault:
            pace.paused = True
            # Not one of the game's streams: looking must not change what happens next.
            self.samples = draw_positions(density(self.wave.psi), np.random.default_rng(), _SAMPLES)
            self._sampled_version = self.wave.version
        elif name == "debug":
            self.debug = 0 if self.debug is None else None
        elif name in ("previous view", "next view") and self.debug is not None:
            self.debug = (self.debug + (1 if name == "next view" else -1)) % len(DEBUG_VIEWS)
        elif name == "export":
            self._export()
        elif name == "tools":
            self._show_tools()
        elif any(name == toggle.name for toggle in TOGGLES):
            self.instruments.on ^= {name}
        else:
            pace.on_action(name)

    def on_release(self, name: str) -> None:
        self.pace.fast &= name != "fast"
        super().on_release(name)

    def on_blur(self) -> None:
        self.side_buttons.let_go()
        self.pace.paused = True

    def _export(self) -> None:
        try:
            path = export_dated(self.world, data_folder() / "exports", self.course.name)
        except EngineError as error:
            notify(str(error))
        else:
            notify(f"Saved {path}, and the same as CSV beside it.")

    def renderer(self, canvas: Canvas) -> Renderer:
        # Made on first use, so that a demo with no picture needs no OpenGL.
        if self._renderer is None:
            self._renderer = Renderer(canvas.gpu.device, self.wave)
        return self._renderer

    def draw(self, canvas: Canvas) -> None:
        inner = canvas.box.inset(_MARGIN, 0)
        top = status_bar.HEIGHT
        room = Box(inner.x, top, inner.width, inner.height - top - footer.HEIGHT)
        self.footer = Box(inner.x, room.bottom + 2, inner.width, footer.HEIGHT - 2)
        with self.world.active():
            left, right = self.rails()
            side = (meters.WIDTH + _MARGIN) * resource(Options).meters
            middle = room.inset(rails.WIDTH + _MARGIN, 0)
            box = middle._replace(width=middle.width - side).fit(*self.course.size)
            rail = Box(box.x - _MARGIN - rails.WIDTH, room.y, rails.WIDTH, room.height)
            far = rail._replace(x=box.right + side + _MARGIN)
            top = dial.HEIGHT if self.wave.terrain.spins > 1 else 0
            below = far._replace(y=far.y + top, height=far.height - top)
            self.side_buttons.draw(canvas, (left, rail), (() if self.fault else right, below))
            if self.fault:
                widgets.banner(canvas, f"The round has stopped. {self.fault}", room.centre, DANGER)
                return
            self.frame = Frame(box, self.course.size)
            self.coach.look(self.clock, self.pace.paused)
            self._draw_course(canvas)
            status_bar.draw_border(canvas, box)
            head = Box(rail.x, 0, far.right - rail.x, status_bar.HEIGHT)
            head = head.centred(max(head.width, min(inner.width, 930)), head.height)
            score = self.carried + self.world.score.points
            status_bar.draw_status(canvas, head, self.caption, score)
            self.draw_goal(canvas, head)
            if top:
                dial.draw_dial(canvas, far, self.instruments.read(bloch_vector, self.clock))
            if side:
                panel = Box(box.right + _MARGIN, room.centre[1] - 245, meters.WIDTH, 490)
                seen = self.instruments.read(self._observe, self.clock)
                frames, turns = self.app.frame_rate, round(self.pace.capacity, -1)
                speed = f"{frames:.0f} frames/s · max {turns:.0f} turns/s" if frames else ""
                meters.draw_meters(canvas, panel, seen, self.wave.survival, speed)
            if self.app.top is self:
                self._draw_messages(canvas)

    def _draw_course(self, canvas: Canvas) -> None:
        frame, renderer = self.frame, self.renderer(canvas)
        decoration = 0 if settings().reduced_motion else self.clock
        if self.debug is None:
            by_phase = "phase" in self.instruments.on
            trace = self.report.trace() if self.report else None
            renderer.draw(canvas, frame.box, decoration, by_phase, self.detail.plain, trace)
        else:
            field = DEBUG_VIEWS[self.debug].field(self.wave)
            canvas.field(field, frame.box)
            draw_legend(canvas, frame, DEBUG_VIEWS[self.debug].legend, np.iscomplexobj(field))
        if self._sampled_version != self.wave.version:
            self.samples = []
        with canvas.clip(frame.box):
            for marker in MARKERS:
                marker(canvas, frame, decoration)
            draw_layers(self.world, canvas, frame)
            if self.report:
                self.report.draw_notes(canvas, frame)
            for point in self.samples:
                canvas.circle(frame.spot(point), 3.2, fade(GROUND, 0.8))
                canvas.circle(frame.spot(point), 2.1, TEXT)
            self._effects.draw(canvas, frame)
            self.instruments.draw(canvas, frame, self.clock)
            if self.pace.paused and self.debug is None and not self.samples:
                self.draw_headings(canvas)
            self.draw_over_course(canvas)

    def _draw_messages(self, canvas: Canvas) -> None:
        advice = self.advice()
        if self.debug is not None:
            title = f"{self.debug + 1}/{len(DEBUG_VIEWS)}: {DEBUG_VIEWS[self.debug].title}"
            advice = f"{title}. ← → change the view, and D leaves.", TEXT
        footer.draw_advice(canvas, self.footer, self.frame.box, advice, self.hints())
        footer.draw_pace(canvas, self.frame.box, self.pace, len(self.samples))

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        super().close()

"""A newcomer's first minute: a few moves with no clock, over the game that waits."""

from collections.abc import Mapping

from engine import Command, Sound
from engine.ecs import Action, Registry
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, LINE, MUTED, TEXT, WARNING
from engine.ui import Hotspot, Hotspots, Pointer, Scene, widgets
from engine.ui.pace import Pace
from games.quantris.model import Board, Falling
from games.quantris.session import GAME, open_world
from games.quantris.view import newcomer
from games.quantris.view.board import BoardView
from games.quantris.view.layout import Layout
from games.quantris.view.lessons import LESSONS
from games.quantris.view.wires import draw_key

_MOVES = ("up", "down", "fall", "drop", "clockwise", "anticlockwise")
# Seconds in which a second press of drop does not hurry past the result, and to see a mistake.
_GLANCE, _RETRY = 0.5, 1.0


class Introduction(Scene):
    game = GAME

    def __init__(self, registry: Registry, buttons: Mapping[str, str]) -> None:
        self._registry, self.buttons, self._hotspots = registry, buttons, Hotspots()
        self._open(0)
        moves = (action for name, action in self.world.actions.items() if name in _MOVES)
        self.actions = (*moves, Action("go on", ("ENTER",)), Action("skip", ("ESCAPE",)))

    def _open(self, step: int, *, again: bool = False) -> None:
        self.step, self.lesson, self._again = step, LESSONS[step], again
        self.world = open_world("puzzle", 0, self.lesson.puzzle, self._registry)
        self._view, self._pace = BoardView(self.world), Pace(self.world.clock.per_tick)
        self.world.listeners.append(self._hear)
        self._ended_for = 0.0

    def _hear(self, event: object) -> None:
        self._view.effects.hear(event)
        if isinstance(sound := getattr(event, "sound", None), Sound):
            self.app.host.play(sound)

    @property
    def passed(self) -> bool | None:
        """None while there is still a move to make."""
        if self.world.score.over:
            return self.world.score.won
        falling = self.world.find(Falling)
        if self.lesson.pieces and falling and falling.tile.is_meter:
            return bool(self._view.readout.met)
        return None

    def _go_on(self) -> None:
        if self.step + 1 == len(LESSONS):
            self._finish()
        else:
            self.world.close()
            self._open(self.step + 1)

    def _finish(self) -> None:
        newcomer.remember()
        self.app.leave(self)

    def on_action(self, name: str) -> None:
        if name == "skip":
            self._finish()
        elif self.passed is None and name in _MOVES:
            self.world.send(Command(name))
            self.world.send(Command(name, released=True))
        elif self.passed and (name == "go on" or (name == "drop" and self._ended_for > _GLANCE)):
            self._go_on()

    def on_pointer(self, pointer: Pointer) -> None:
        self._hotspots.point(pointer)

    def update(self, seconds: float) -> None:
        self._pace.spend(seconds, self.world.advance)
        self._view.update(seconds)
        if self.passed is not None:
            self._ended_for += seconds
        if self.passed is False and self._ended_for > _RETRY:
            self.world.close()
            self._open(self.step, again=True)

    def draw(self, canvas: Canvas) -> None:
        layout, passed = Layout(canvas.box, self.world.resource(Board), 96, 84), self.passed
        self._draw_words(canvas, layout, passed)
        if passed is None:
            self._view.draw(canvas, layout, None)
            self._view.draw_drop_cue(canvas, layout)
        else:
            self._view.draw_wires(canvas, layout)
            self._view.draw_blocks(canvas, layout, with_piece=False)
            self._view.effects.draw(canvas, layout)
            self._view.draw_gauges(canvas, layout, "Chance of 1", self._view.readout)
        draw_key(canvas, layout)
        self._hotspots.named.clear()
        below = layout.panels._replace(height=44)
        if passed:
            words = "Play" if self.step + 1 == len(LESSONS) else "Next"
            self._button(canvas, below.centred(150, 40), "ENTER", words, lit=True)
        else:
            widgets.hints(canvas, self.lesson.keys, below)
        corner = Box(layout.header.right - 104, layout.header.y + 8, 104, 32)
        self._button(canvas, corner, "ESCAPE", "Skip", lit=False)

    def _button(self, canvas: Canvas, box: Box, key: str, label: str, *, lit: bool) -> None:
        self._hotspots.add(key, Hotspot(box, self._go_on if lit else self._finish, ([key], label)))
        canvas.rect(box, ACCENT if lit else LINE, 8, stroke=1.5)
        keys = [canvas.key_names.get("RIGHT" if lit and self.app.on_pad else key, key)]
        x = box.centre[0] - (widgets.keys_width(keys) + 4 + text_width(label, 15)) / 2
        x += widgets.keycaps(canvas, keys, (x, box.centre[1])) + 4
        canvas.text(label, (x, box.centre[1]), 15, ACCENT if lit else MUTED)

    def _draw_words(self, canvas: Canvas, layout: Layout, passed: bool | None) -> None:
        lesson, (x, y), header = self.lesson, layout.brief.centre, layout.header
        place = f"How to play Quantris: {self.step + 1} of {len(LESSONS)}"
        canvas.text(place, (header.x, header.centre[1]), 14, MUTED)
        canvas.text(lesson.heading, (x, y - 18), 28, align="centre", bold=True)
        words, ink = (f"✓ {lesson.moral}", ACCENT) if passed else (lesson.task, TEXT)
        canvas.text(words, (x, y + 20), 17, ink, align="centre")
        if passed is False or (self._again and not passed):
            canvas.text(lesson.retry, (x, layout.panels.y + 62), 15, WARNING, align="centre")

    def close(self) -> None:
        self.world.close()

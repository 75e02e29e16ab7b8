"""The screen on which a hole is played."""

import math
from collections.abc import Sequence

import esper

from engine import Command, Lost, Score, Started, Undone, Won, resource
from engine.ecs import Action, World
from engine.gfx import Canvas, Spot
from engine.gfx.theme import DANGER, TEXT, ease, fade
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui import HELP, Help, Item, Menu, Pointer, key_hints, widgets
from games.picoputt.model.components import WINNING_CHANCE, Ball, Hole, Options
from games.picoputt.model.events import Detected, Measured, Putted
from games.picoputt.systems.detectors import untimed_detectors
from games.picoputt.systems.practice import NoDrag
from games.picoputt.systems.strokes import club
from games.picoputt.view.aim import CLUB_KEYS, CLUB_NOTCHES, KeyAim, MouseAim, resize_club
from games.picoputt.view.course_screen import VIEWING, CourseScreen
from games.picoputt.view.markers import draw_club

_HOW_TO_PLAY = (
    "The ball is a wave: the taller and brighter it is somewhere, the likelier the ball is "
    "there. Drag across it and release to putt. The club pushes what lies inside its ring, "
    "along your drag. You win when the chance that the ball rests in the hole, P(win), reaches "
    "50%. Drag slows the wave, so let it settle. Measuring gathers a scattered wave into one "
    "spot, chosen by chance, and also clears vortices. The lowest score is best."
)
_MOUSE_HINTS = ((["Drag"], "Putt"), (["Wheel"], "Club size"))
_OWN = (
    Action("aim", ("ENTER",), "Putt with the keys"),
    *CLUB_KEYS,
    *VIEWING,
    Action("menu", ("ESCAPE",), "Menu and holes"),
    HELP,
)
_CHEER_SECONDS = 1.2
# In strokes. Below it, trying again at once is part of the game.
_LONG_ROUND = 6
# The wave spreads from the first moment, so time waits this long for a hand to reach the ball.
_TEE_SECONDS = 3.0


class Organiser:
    """Whatever surrounds a hole, and decides what comes before and after it."""

    backend: str

    def show_menu(self, play: "PlayScreen") -> None:
        play.app.leave(play)

    def restart(self, play: "PlayScreen") -> None:
        raise NotImplementedError

    def tend(self, play: "PlayScreen", seconds: float) -> None:
        """Called on every frame of play."""

    def finish(self, play: "PlayScreen") -> None:
        """Called just before the world closes."""

    def record_win(self, play: "PlayScreen") -> None:
        pass

    def show_win(self, play: "PlayScreen", score: float) -> None:
        raise NotImplementedError


class PlayScreen(CourseScreen):
    def __init__(self, world: World, caption: str, organiser: Organiser) -> None:
        super().__init__(world, caption)
        self.organiser = organiser
        self.practice = world.resource(Options).practice
        self._commands = world.registry.all(Action)
        own = [action for action in _OWN if action.name not in self._commands]
        self.actions = (*own, *self._commands.values())
        self._pointer: Spot | None = None
        self._ending_at = math.inf
        self.pace.waiting = _TEE_SECONDS
        self.struck = self.taught = False
        """Whether the player has made a stroke: in this round, and in any."""

    @property
    def _preview_backend(self) -> str | None:
        return self.organiser.backend if self.practice else None

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, Won | Lost):
            self.pace.fast, self._ending_at = False, self.clock + _CHEER_SECONDS
            if isinstance(event, Won):
                self.organiser.record_win(self)
        elif isinstance(event, Started | Undone):
            self._ending_at, self.pace.waiting = math.inf, _TEE_SECONDS
        elif isinstance(event, Putted | Measured | Detected):
            self.pace.waiting, self.struck = 0, True
            self.taught |= isinstance(event, Putted)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.clock < self._ending_at:
            return self.organiser.tend(self, seconds)
        self._ending_at, score = math.inf, self.world.score
        if not score.lost:
            return self.organiser.show_win(self, score.points)
        items = [Item("Try again", self.restart, "R"), Item("Keep watching", key="ESCAPE")]
        return self.app.push(Menu("The round is lost", items, score.reason, DANGER))

    def close(self) -> None:
        self.organiser.finish(self)
        super().close()

    def show_help(self) -> None:
        ordered = sorted(self.controls, key=lambda action: action.name not in self._commands)
        keys = [(["Drag"], "Putt (+1)"), _MOUSE_HINTS[1], *key_hints(ordered)]
        self.app.push(Help("How to play picoputt", _HOW_TO_PLAY, keys))

    @property
    def at_stake(self) -> bool:
        return self.world.score.points >= _LONG_ROUND and not self.fault

    def restart(self) -> None:
        self.organiser.restart(self)

    def on_action(self, name: str) -> None:
        if name == "restart":
            self.give_up("Restart", "R", self.restart)
        elif name in ("undo", "drag") and not self.practice:
            notify("That needs practice mode, which is in the menu (Esc).")
        elif name in self._commands:
            self.send(Command(name))
        elif name == "aim" and not self.fault:
            self.app.push(KeyAim(self, self._preview_backend))
        elif name in CLUB_NOTCHES:
            resize_club(self, CLUB_NOTCHES[name])
        elif name == "menu":
            self.organiser.show_menu(self)
        elif name == "help":
            self.show_help()
        else:
            super().on_action(name)

    def on_pointer(self, pointer: Pointer) -> None:
        self._pointer = pointer.at if self.frame.box.holds(pointer.at) else None
        if pointer.kind == "wheel":
            resize_club(self, pointer.wheel)
        elif pointer.kind == "press" and self._pointer and not self.fault:
            self.app.push(MouseAim(self, self.frame.point(pointer.at), self._preview_backend))

    def hints(self) -> Sequence[widgets.Hint]:
        row = [*_MOUSE_HINTS, (["SPACE"], "Measure")]
        if self.app.on_pad:
            row[:2] = [(["ENTER"], "Putt"), (["BRACKETLEFT", "BRACKETRIGHT"], "Club size")]
        if untimed_detectors():
            row.append((["E"], "Fire detector"))
        if self.practice:
            drag = "Drag on" if esper.get_component(NoDrag) else "Drag off"
            row += [(["U"], "Undo"), (["O"], drag)]
        row += [(["ESCAPE"], "Menu and holes"), (["R"], "Restart")]
        return [*row, (["TAB"], "Fast-forward"), (["H"], "Help")]

    def message(self) -> str:
        score = resource(Score)
        if score.lost:
            return f"The round is lost. {score.reason} R restarts."
        if esper.get_component(Hole) and not score.won and self.wave.survival < WINNING_CHANCE:
            return "The water has taken over half of the wave, so 50% is out of reach. R restarts."
        return self.course.hint if score.points == 0 and not score.won else ""

    def draw_over_course(self, canvas: Canvas) -> None:
        if self.app.top is not self:
            return
        for _, ball in esper.get_component(Ball):
            at = self.frame.point(self._pointer) if self._pointer else ball.at
            draw_club(canvas, self.frame, at, club().radius, fade(TEXT, 0.45))
            if not self.taught:
                self._draw_gesture(canvas, ball)

    def _draw_gesture(self, canvas: Canvas, ball: Ball) -> None:
        """Mime a putt, until the player has made one."""
        goal = next((hole.at for _, hole in esper.get_component(Hole)), (math.inf, ball.at[1]))
        angle = math.atan2(ball.at[1] - goal[1], goal[0] - ball.at[0])
        phase = 1.3 if settings().reduced_motion else self.clock % 2.4
        (x, y), reach = self.frame.spot(ball.at), 110 * ease(phase / 1.3)
        tip = (x + reach * math.cos(angle), y + reach * math.sin(angle))
        colour = fade(TEXT, 0.8 * min(4 * phase, 1, max(4 - 2 * phase, 0)))
        canvas.line((x, y), tip, colour, 2)
        canvas.circle(tip, 7, colour, stroke=2)
        label = (max(x, self.frame.box.x + 84), min(y + 62, self.frame.box.bottom - 14))
        canvas.text("Drag and release to putt", label, 13, TEXT, align="centre", bold=True)

"""The screen on which a hole is played."""

import math
from collections.abc import Callable, Sequence

import esper

from engine import Command, Lost, Score, Started, Undone, Won, resource
from engine.ecs import Action, World
from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import ACCENT, DANGER, GROUND, TEXT, WARNING, Colour, ease, fade
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui import HELP, Help, Item, Menu, Pointer, key_hints, widgets
from games.picoputt.model.components import WINNING_CHANCE, Ball, Hole, Options
from games.picoputt.model.events import Detected, Measured, Putted
from games.picoputt.systems.detectors import untimed_detectors
from games.picoputt.systems.practice import NoDrag
from games.picoputt.systems.strokes import club
from games.picoputt.view.aim import CLUB_KEYS, CLUB_NOTCHES, KeyAim, MouseAim, resize_club
from games.picoputt.view.course_screen import CourseScreen
from games.picoputt.view.hints import Caddie
from games.picoputt.view.hud.coach import mime_putt
from games.picoputt.view.hud.effects import CHEER_SECONDS
from games.picoputt.view.hud.markers import draw_club, point_at_hole
from games.picoputt.view.hud.rails import Button
from games.picoputt.view.menus.cards import draw_item
from games.picoputt.view.narration import verdict
from games.picoputt.view.viewing import VIEWING

_HOW_TO_PLAY = (
    "The ball is a wave: the taller and brighter it is somewhere, the likelier the ball is "
    "there. Drag across it and release to putt. The club pushes what lies inside its ring, "
    "along your drag. Being in the cup is not enough: you win when half of the wave has settled "
    "there, in the cup's lowest state. The green bar shows that. Friction slows the wave, and so "
    "does a putt against its heading. Measuring gathers a scattered wave into one spot, chosen "
    "by chance, and also clears vortices. The lowest score is best."
)
_LOOKING = "Each blue arrow shows where part of the wave is heading. A putt adds its own arrow."
_PRACTISING = "Practice keeps no score. While you aim, a pale outline shows where the putt leads."
_MOUSE_HINTS = ((["Drag"], "Putt"), (["Wheel"], "Club size"))
_OWN = (
    Action("aim", ("ENTER",), "Putt with the keys"),
    *CLUB_KEYS,
    Action("ask", ("B",), "Hint"),
    Action("practice", ("A",), "Practice, with a preview"),
    *VIEWING,
    Action("menu", ("ESCAPE",), "Menu and holes"),
    HELP,
)
_OFFER = Action("offer", ("N",))
_BUILT_IN = ("measure", "detect", "restart", "ghost", "meters", "undo", "drag")
_MOST_MOD_BUTTONS = 2
# In strokes. Below it, trying again at once is part of the game.
_LONG_ROUND = 6
# The wave spreads from the first moment, so time waits this long for a hand to reach the ball.
_TEE_SECONDS = 3.0


class Organiser:
    """Whatever surrounds a hole, and decides what comes before and after it."""

    backend: str
    offers_practice = False

    def switch_practice(self, play: "PlayScreen") -> None:
        notify("There is no practice here.")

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
    own_buttons = True

    def __init__(self, world: World, caption: str, organiser: Organiser) -> None:
        super().__init__(world, caption)
        self.organiser = organiser
        self.practice = world.resource(Options).practice
        self._commands = world.registry.all(Action)
        own = [action for action in _OWN if action.name not in self._commands]
        self.actions = (*own, *self._commands.values())
        added = (it for it in world.actions.values() if it.label and it.name not in _BUILT_IN)
        self._mod_buttons = [Button(it.name, "◆", it.label) for it in added][:_MOST_MOD_BUTTONS]
        self._pointer: Spot | None = None
        self._ending_at = math.inf
        self.pace.waiting = _TEE_SECONDS
        self.struck = self.taught = False
        """Whether the player has made a stroke: in this round, and in any."""
        self.caddie = Caddie(self)
        self.offer: Item | None = None
        self._offer_box, self._offer_lasts = Box(0, 0, 0, 0), False

    def propose(self, label: str, choose: Callable[[], object], lasting: bool = False) -> None:
        """Put a button on the course. Unless it is lasting, the next stroke declines it."""
        self.offer, self._offer_lasts = Item(label, choose, "N"), lasting
        self.actions = (_OFFER, *(it for it in self.actions if it is not _OFFER))

    def verdict(self, score: float) -> str:
        return verdict(self.carried + score, self.course.par)

    @property
    def _preview_backend(self) -> str | None:
        return self.organiser.backend if self.practice and not self.pace.held else None

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, Won | Lost):
            self.pace.fast, self._ending_at = False, self.clock + CHEER_SECONDS
            if isinstance(event, Won):
                self.organiser.record_win(self)
        elif isinstance(event, Started | Undone):
            self._ending_at, self.pace.waiting = math.inf, _TEE_SECONDS
        elif isinstance(event, Putted | Measured | Detected):
            self.pace.waiting, self.struck = 0, True
            self.offer = self.offer if self._offer_lasts else None
            if isinstance(event, Putted):
                self.taught = True
                self.pace.paused &= self.debug is not None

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
            notify("That needs practice mode.")
        elif name in self._commands:
            self.send(Command(name))
        elif name == "aim" and not self.fault:
            self.app.push(KeyAim(self, self._preview_backend))
        elif name in CLUB_NOTCHES:
            resize_club(self, CLUB_NOTCHES[name])
        elif name == "ask":
            self.caddie.show_hints()
        elif name == "practice":
            self.give_up("Start again", "A", lambda: self.organiser.switch_practice(self))
        elif name == "offer" and self.offer:
            self.offer.choose()
        elif name == "menu":
            self.organiser.show_menu(self)
        elif name == "help":
            self.show_help()
        else:
            super().on_action(name)

    def on_pointer(self, pointer: Pointer) -> None:
        on_course = self.frame.box.holds(pointer.at)
        # The ring stays where it was while a hand goes to the buttons that size it.
        self._pointer = pointer.at if on_course else self._pointer
        if self.side_buttons.point(pointer):
            return
        if pointer.kind == "wheel":
            resize_club(self, pointer.wheel)
        elif pointer.kind == "press" and self.offer and self._offer_box.holds(pointer.at):
            self.offer.choose()
        elif pointer.kind == "press" and on_course and not self.fault:
            self.app.push(MouseAim(self, self.frame.point(pointer.at), self._preview_backend))

    def rails(self) -> tuple[Sequence[Button], Sequence[Button]]:
        tools, time = super().rails()
        left = [Button("menu", "☰", "Menu"), Button("restart", "↺", "Restart")]
        if self.course.hints:
            left.append(Button("ask", "✦", "Hint"))
        if self.organiser.offers_practice:
            left.append(Button("practice", "◌", "Practice", self.practice))
        right = [Button("larger", "⊕", "Big club"), Button("smaller", "⊖", "Small club")]
        right.append(Button("measure", "◎ +½", "Measure"))
        if untimed_detectors():
            right.append(Button("detect", "◉ +½", "Detect"))
        if self.practice:
            rubbing = not esper.get_component(NoDrag)
            right += [Button("undo", "↶", "Undo"), Button("drag", "≈", "Friction", rubbing)]
        left += [*tools, Button("help", "?", "Help")]
        return [*left, *self._mod_buttons], [*right, *time]

    def idle(self) -> set[str]:
        return {"aim", "ask", "practice", "detect", "undo", "drag"}

    def hints(self) -> Sequence[widgets.Hint]:
        row = [*_MOUSE_HINTS, (["P"], "Look at the heading")]
        if self.app.on_pad:
            row[:2] = [(["ENTER"], "Putt"), (["BRACKETLEFT", "BRACKETRIGHT"], "Club size")]
        if self.organiser.offers_practice and not self.practice:
            row.append((["A"], "Practise with a preview"))
        return [*row, (["H"], "Help")]

    def message(self) -> str:
        score = resource(Score)
        if score.lost:
            return f"The round is lost. {score.reason} Restart to try again."
        if esper.get_component(Hole) and not score.won and self.wave.survival < WINNING_CHANCE:
            return "The water has taken over half of the wave, so 50% is out of reach. Restart."
        if score.points or score.won:
            return ""
        return self.caddie.latest or (_PRACTISING if self.practice else self.course.hint)

    def advice(self) -> tuple[str, Colour]:
        if text := self.message():
            return text, TEXT
        if self.coach.trouble and not self.world.score.over:
            return ". ".join(self.coach.trouble.value), WARNING
        if self.pace.paused and self.struck and not self.samples:
            return _LOOKING, TEXT
        return "" if self.world.score.over else self.caddie.latest, TEXT

    def draw_over_course(self, canvas: Canvas) -> None:
        frame, score = self.frame, self.world.score
        if self.app.top is not self:
            return
        if not score.over:
            self.coach.draw(canvas, frame)
        if self._ending_at < math.inf and score.won:
            self._draw_cheer(canvas, self.verdict(score.points))
            return
        for _, ball in esper.get_component(Ball):
            at = frame.point(self._pointer) if self._pointer else ball.at
            if self._pointer or not self.struck:
                draw_club(canvas, frame, at, club().radius, fade(TEXT, 0.45))
            if not self.struck:
                point_at_hole(canvas, frame, 0 if settings().reduced_motion else self.clock)
            if not self.taught:
                mime_putt(canvas, frame, ball, self.clock)
        if self.offer:
            self._offer_box = Box(frame.box.x + 12, frame.box.y + 12, 250, 48)
            draw_item(canvas, self._offer_box, self.offer, chosen=True)

    def _draw_cheer(self, canvas: Canvas, words: str) -> None:
        shown, box = ease(3 * (self.clock - self._ending_at + CHEER_SECONDS) + 0.01), self.frame.box
        band = Box(box.x, box.y + 0.16 * box.height, box.width, 0).inset(0, -42 * shown)
        canvas.rect(band, fade(GROUND, 0.8))
        spot = (band.centre[0] - 80 * (1 - shown), band.centre[1])
        canvas.text(words, spot, 46, fade(ACCENT, shown), align="centre", bold=True)

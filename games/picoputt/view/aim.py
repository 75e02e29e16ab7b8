"""Lining up a putt, with the mouse or with keys. Time stops meanwhile."""

import math
from collections.abc import Sequence

import esper

from engine import Command, Point
from engine.ecs import Action
from engine.gfx import Canvas
from engine.saves.settings import settings
from engine.ui import Pointer, Scene, widgets
from engine.wave import Putt
from engine.wave.observables import peak
from games.picoputt.model.components import MAX_PUTT, Hole
from games.picoputt.systems.strokes import club
from games.picoputt.view.course_screen import CourseScreen
from games.picoputt.view.hud.effects import FULL_DRAG, draw_putt
from games.picoputt.view.putt_preview import Preview

CLUB_KEYS = (
    Action("smaller", ("BRACKETLEFT",), "Smaller club"),
    Action("larger", ("BRACKETRIGHT",), "Larger club"),
)
CLUB_NOTCHES = {"smaller": -1, "larger": 1}

_STRIKE = Action("strike", ("ENTER", "SPACE"))
_STEERING = ("LEFT", "RIGHT", "UP", "DOWN", "W", "A", "S", "D")
# A drag shorter than this share of the course is only a click.
_DEAD_ZONE = 0.012
_NOTCH = 1.1


def resize_club(screen: CourseScreen, notches: float) -> None:
    least, most = screen.course.club_radii
    with screen.world.active():
        radius = min(max(club().radius * _NOTCH ** min(notches, 50), least), most)
    screen.send(Command("club", {"radius": radius}))


class Aim(Scene):
    overlay = uses_up_keys = True
    actions: Sequence[Action] = (*CLUB_KEYS, Action("cancel", ("ESCAPE",)))
    hints: Sequence[widgets.Hint] = ()

    def __init__(self, screen: CourseScreen, at: Point, preview_backend: str | None) -> None:
        self.screen, self.at = screen, at
        self.angle = self.strength = 0.0
        self.preview = Preview(screen.wave, preview_backend) if preview_backend else None

    @property
    def putt(self) -> Putt:
        momentum = (self.strength * math.cos(self.angle), self.strength * math.sin(self.angle))
        with self.screen.world.active():
            return Putt(self.at, momentum, club().radius)

    def strike(self) -> None:
        self.app.pop()
        if self.strength:
            self.screen.send(Command("putt", vars(self.putt)))

    def update(self, seconds: float) -> None:
        self.screen.clock += seconds
        if self.preview and self.strength:
            self.preview.work(self.putt)

    def on_action(self, name: str) -> None:
        if name == "cancel":
            self.app.pop()
        elif name in CLUB_NOTCHES:
            resize_club(self.screen, CLUB_NOTCHES[name])

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "wheel":
            resize_club(self.screen, pointer.wheel)
        elif pointer.kind == "cancel":
            self.app.pop()

    def on_blur(self) -> None:
        self.app.pop()
        self.screen.on_blur()

    def draw(self, canvas: Canvas) -> None:
        frame, renderer, putt = self.screen.frame, self.screen.renderer(canvas), self.putt
        clock = 0 if settings().reduced_motion else self.screen.clock
        renderer.draw_putt_wave(canvas, frame.box, putt, clock)
        with canvas.clip(frame.box):
            if self.preview and self.strength:
                self.preview.draw(canvas, frame, renderer)
            if not self.screen.pace.paused:
                self.screen.draw_headings(canvas)
            draw_putt(canvas, frame, putt)
        share = putt.strength / MAX_PUTT
        text = f"Strength {share:.0%} · momentum {putt.strength:.2f} · club {putt.radius:.0f}"
        widgets.banner(canvas, text, (frame.box.centre[0], frame.box.bottom - 30))
        widgets.hints(canvas, self.hints, self.screen.footer)

    def close(self) -> None:
        if self.preview:
            self.preview.close()


class MouseAim(Aim):
    tappable = True
    hints = ((["Release"], "Putt"), (["Wheel"], "Club size"), (["ESCAPE", "Drag back"], "Cancel"))

    def on_pointer(self, pointer: Pointer) -> None:
        x, y = self.screen.frame.point(pointer.at)
        share = math.dist((x, y), self.at) / max(self.screen.course.size)
        self.angle = math.atan2(y - self.at[1], x - self.at[0])
        self.strength = MAX_PUTT * min(share / FULL_DRAG, 1) if share > _DEAD_ZONE else 0.0
        if pointer.kind == "release":
            self.strike()
        else:
            super().on_pointer(pointer)


class KeyAim(Aim):
    """It starts on the wave's highest point, facing the hole."""

    actions = (*Aim.actions, _STRIKE, *(Action(key.lower(), (key,)) for key in _STEERING))
    hints = (
        (["LEFT", "RIGHT"], "Turn"),
        (["UP", "DOWN"], "Strength"),
        (["W", "A", "S", "D"], "Move club"),
        (["BRACKETLEFT", "BRACKETRIGHT"], "Club size"),
        (["ENTER"], "Putt"),
        (["ESCAPE"], "Cancel"),
    )

    def __init__(self, screen: CourseScreen, preview_backend: str | None) -> None:
        super().__init__(screen, peak(screen.wave.psi), preview_backend)
        with screen.world.active():
            for _, hole in esper.get_component(Hole):
                self.angle = math.atan2(hole.at[1] - self.at[1], hole.at[0] - self.at[0])
        self.strength = MAX_PUTT / 2
        self._held: dict[str, float] = {}

    def on_action(self, name: str) -> None:
        if name == "strike":
            self.strike()
        else:
            self._held[name] = 0.0
            # However short the tap, it moves something.
            self._steer(1 / 60)
            super().on_action(name)

    def on_release(self, name: str) -> None:
        self._held.pop(name, None)

    def update(self, seconds: float) -> None:
        self._steer(seconds)
        super().update(seconds)

    def _steer(self, seconds: float) -> None:
        self._held = {name: held + seconds for name, held in self._held.items()}
        # Slow at first, for fine aim.
        push = {name: seconds * min(0.2 + held, 1) for name, held in self._held.items()}

        def axis(less: str, more: str) -> float:
            return push.get(more, 0) - push.get(less, 0)

        width, height = self.screen.course.size
        self.angle += 2.4 * axis("right", "left")
        self.strength = min(max(self.strength + 0.5 * axis("down", "up"), 0), MAX_PUTT)
        x, y = self.at[0] + width / 2 * axis("a", "d"), self.at[1] + width / 2 * axis("s", "w")
        self.at = (min(max(x, 0), width), min(max(y, 0), height))

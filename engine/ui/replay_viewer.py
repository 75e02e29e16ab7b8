"""Watching a replay, on the screen of whichever game it belongs to."""

from collections.abc import Callable, Sequence
from typing import Self

from engine.ecs.commands import Command
from engine.ecs.entries import Action
from engine.ecs.replay import Playback, Replay
from engine.ui import widgets
from engine.ui.help_page import HELP, Help, key_hints
from engine.ui.world_screen import WorldScreen

_ACTIONS = (
    Action("pause", ("P", "SPACE", "ENTER"), "Pause"),
    Action("fast", ("TAB",), "Hold to fast-forward"),
    Action("slower", ("LEFT", "MINUS"), "Slower"),
    Action("faster", ("RIGHT", "EQUAL"), "Faster"),
    Action("leave", ("ESCAPE",), "Stop watching"),
    HELP,
)


class ReplayViewer(WorldScreen):
    """A subclass names it before a game's screen among its bases, and is opened with `watch`."""

    runs_on = False
    """Whether time goes on past the end."""
    own_actions: Sequence[Action] = ()
    about = ""

    def watch(self, replay: Replay, say: Callable[[str], None] | None = None) -> Self:
        self._playback, self.say = Playback(replay, self.world), say
        # The game's own come last, and so keep their keys.
        self.actions = [*{each.name: each for each in (*_ACTIONS, *self.own_actions)}.values()]
        return self

    @property
    def progress(self) -> float:
        return self._playback.progress

    @property
    def status(self) -> str:
        state = "Paused" if self.pace.paused else f"Speed {self.pace.speed:g}×"
        return (
            "The recording has ended." if self.progress >= 1 else f"{state} · {self.progress:.0%}"
        )

    def run(self, steps: int) -> None:
        if self.runs_on or self.progress < 1:
            self._playback.advance(steps if self.runs_on else min(steps, self._playback.left))

    def send(self, command: Command) -> None:
        """Only the recording gives commands."""

    def hints(self) -> Sequence[widgets.Hint]:
        speed = [(["TAB"], "Fast-forward"), (["MINUS", "EQUAL"], "Speed")]
        return [(["P"], "Pause"), *speed, (["ESCAPE"], "Stop watching"), (["H"], "Help")]

    def on_action(self, name: str) -> None:
        if name == "leave":
            self.app.leave(self)
        elif name == "help":
            self.app.push(Help("Watching a round", self.about, key_hints(self.controls)))
        elif name in ("slower", "faster"):
            self.pace.shift(1 if name == "faster" else -1)
        elif not self.pace.on_action(name):
            super().on_action(name)

    def on_release(self, name: str) -> None:
        self.pace.fast &= name != "fast"

    def on_blur(self) -> None:
        self.pace.paused = True

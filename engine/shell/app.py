"""A stack of scenes and the routing of input to it. It needs no window, so films use it too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.core.registry import Action
from engine.core.tick import TICKS_PER_SECOND
from engine.shell.canvas import Canvas
from engine.shell.layout import Spot

# A longer frame counts as this long, so a slow machine plays slower rather than in jerks.
LONGEST_FRAME = 0.1


@dataclass(frozen=True)
class Pointer:
    """What the mouse did, in interface units. `wheel` counts notches away from the user."""

    kind: Literal["move", "press", "release", "cancel", "wheel"]
    at: Spot
    wheel: float = 0.0


class Scene:
    """One screen. Only the top scene is updated and receives input."""

    app: App
    overlay = False
    """Whether the scene beneath stays visible."""
    actions: Sequence[Action] = ()
    """The keys that it answers. Where two actions share a key, the later one has it.

    With Ctrl or Cmd down a key is named like `CTRL+Z`.
    """

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        pass

    def on_action(self, name: str) -> None:
        pass

    def on_release(self, name: str) -> None:
        pass

    def on_pointer(self, pointer: Pointer) -> None:
        pass

    def on_text(self, text: str) -> None:
        """What was typed, as the keyboard's layout has it, with repeats. Backspace is "\\b"."""

    def may_quit(self) -> bool:
        """The window is being closed. A scene that would lose work asks first, and says no."""
        return True

    def on_blur(self) -> None:
        """The window has lost the keyboard. Held actions have been released already."""

    def close(self) -> None:
        """Release what the scene holds. It is called once, when the scene leaves the stack."""


class App:
    def __init__(self) -> None:
        self.scenes: list[Scene] = []
        self.frame_rate = 0.0
        self.clipboard: str | None = None
        """Text for the window to copy."""
        self.chores: list[Callable[[float], None]] = []
        """Run on every frame, whichever scene is on top."""
        self._held: dict[str, str] = {}

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self._release_keys()
        scene.app = self
        self.scenes.append(scene)

    def pop(self) -> None:
        """Close the top scene. The app ends with its last one."""
        self._release_keys()
        self.scenes.pop().close()

    def leave(self, scene: Scene) -> None:
        """Close a scene and all that lie over it."""
        while scene in self.scenes:
            self.pop()

    def replace(self, scene: Scene, successor: Scene) -> None:
        self.leave(scene)
        self.push(successor)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    def update(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        for chore in self.chores:
            chore(seconds)
        if self.scenes:
            self.top.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        opaque = [index for index, scene in enumerate(self.scenes) if not scene.overlay]
        for scene in self.scenes[max(opaque, default=0) :]:
            scene.draw(canvas)
        canvas.flush()

    def key_down(self, key: str) -> None:
        if not self.scenes or key in self._held:
            return
        for action in reversed(self.top.actions):
            if key in action.keys:
                self._held[key] = action.name
                self.top.on_action(action.name)
                return

    def key_up(self, key: str) -> None:
        name = self._held.pop(key, None)
        if name is not None and name not in self._held.values():
            self.top.on_release(name)

    def point(self, pointer: Pointer) -> None:
        if self.scenes:
            self.top.on_pointer(pointer)

    def type(self, text: str) -> None:
        if self.scenes:
            self.top.on_text(text)

    def ask_to_quit(self) -> None:
        if all(scene.may_quit() for scene in self.scenes[::-1]):
            self.quit()

    def blur(self) -> None:
        self._release_keys()
        if self.scenes:
            self.top.on_blur()

    def _release_keys(self) -> None:
        for key in list(self._held):
            self.key_up(key)


class Pacer:
    """Turns uneven frame times into whole ticks, or into steps at another rate."""

    def __init__(self) -> None:
        # Starting halfway keeps jitter at 60 frames a second from giving 0 ticks and then 2.
        self._owed = 0.5

    def due(self, seconds: float, rate: float = TICKS_PER_SECOND) -> int:
        whole, self._owed = divmod(self._owed + seconds * rate, 1)
        return int(whole)

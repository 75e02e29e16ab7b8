"""A stack of scenes and the routing of input to it. A host drives it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from engine.ecs.registry import Action
from engine.gfx import Canvas, Shader, Spot
from engine.ui.host import Host
from engine.ui.key_bindings import PAD, PAD_AS_KEY, bound, renamed
from engine.ui.toasts import Toasts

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

    game = ""
    """The name under which the player's own bindings for these actions are kept, if any."""
    buttons: Mapping[str, str] = MappingProxyType({})
    """The usual gamepad button of some of the actions."""

    @property
    def controls(self) -> list[Action]:
        """The actions with the keys and buttons that are in force."""
        return bound(self.game, self.actions, self.buttons)

    @property
    def progress(self) -> float:
        """For a scene that plays itself: from 0 to 1, where it is over."""
        return 0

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
    def __init__(self, host: Host) -> None:
        self.host = host
        self.scenes: list[Scene] = []
        self.frame_rate = 0.0
        self.capture: Callable[[str], None] | None = None
        """If set, it receives the next key in place of the top scene."""
        self._toasts = Toasts()
        self.chores: list[Callable[[float], None]] = [Shader.reload_saved, self._toasts.update]
        """Run on every frame, whichever scene is on top."""
        self.on_pad = False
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

    close = quit

    def frame(self, seconds: float, canvas: Canvas | None = None) -> None:
        """Let time pass, and draw if the host has begun a canvas."""
        seconds = min(seconds, LONGEST_FRAME)
        for chore in self.chores:
            chore(seconds)
        if self.scenes:
            self.top.update(seconds)
        if canvas and self.scenes:
            self.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        # Only the top overlay shows: one dialog behind another is clutter.
        beneath = [scene for scene in self.scenes if not scene.overlay][-1:]
        for scene in beneath + [scene for scene in self.scenes[-1:] if scene.overlay]:
            canvas.key_names = self._key_names(scene)
            scene.draw(canvas)
        self._toasts.draw(canvas)
        canvas.flush()

    def _key_names(self, scene: Scene) -> dict[str, str]:
        names = renamed(scene.actions, scene.controls, self.on_pad) if scene.game else {}
        return (
            names
            if not self.on_pad
            else {
                key: pad
                for pad, key in reversed(PAD_AS_KEY.items())
                if not scene.game or key == "ESCAPE"
            }
            | names
        )

    def key_down(self, key: str) -> None:
        self.on_pad = key.startswith(PAD)
        if capture := self.capture:
            self.capture = None
            capture(key)
        elif self.scenes and key not in self._held:
            owners = {each: action.name for action in self.top.controls for each in action.keys}
            # In a game, only the buttons that mean "menu" stand for a key: the rest are bound.
            stand_in = PAD_AS_KEY.get(key, "")
            if self.top.game and stand_in != "ESCAPE":
                stand_in = ""
            if name := owners.get(key) or owners.get(stand_in):
                self._held[key] = name
                self.top.on_action(name)

    def key_up(self, key: str) -> None:
        name = self._held.pop(key, None)
        if name is not None and name not in self._held.values():
            self.top.on_release(name)

    def point(self, pointer: Pointer) -> None:
        self.on_pad = False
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

"""A stack of scenes and the routing of input to it. A host drives it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal

from engine.ecs.entries import Action
from engine.files.names import safe_file_name
from engine.gfx import Canvas, Shader, Spot
from engine.notices import notify, reported
from engine.saves.settings import settings
from engine.ui.host import Host
from engine.ui.key_bindings import PAD, PAD_AS_KEY, bound, renamed
from engine.ui.toasts import Toasts

# A longer frame counts as this long, so a slow machine plays slower rather than in jerks.
LONGEST_FRAME = 0.1
MAX_RECEIVED_BYTES = 100_000_000

_NO_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])


@dataclass(frozen=True)
class Pointer:
    """What the mouse did, in interface units. `wheel` counts notches away from the user.

    A host may report fractions of a notch. A scene receives them once they add up to whole ones.
    """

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
    uses_up_keys = False
    """Whether keys still down when it closes are ignored. Over a menu, they act in what follows."""
    own_buttons = False
    """Whether it draws buttons for its keys, so that a touch screen needs no others."""
    tappable = False
    """Whether pointing at it is enough, so that on a touch screen it need name no keys."""
    takes_links = False
    """Whether a pasted link is text to it, and so is not followed."""
    _bound: tuple[object, Sequence[Action]] = (None, ())

    @property
    def controls(self) -> list[Action]:
        """The actions with the keys and buttons that are in force."""
        # Drawing asks on every frame.
        basis = (self.game, tuple(self.actions), self.buttons, settings().keys)
        if basis != self._bound[0]:
            self._bound = (basis, bound(self.game, self.actions, self.buttons))
        return list(self._bound[1])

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

    def on_paste(self, text: str) -> None:
        """Unless a scene wants it whole, it is typed as one line without control characters."""
        if line := " ".join(text.split()).translate(_NO_CONTROLS):
            self.on_text(line)

    def on_file(self, name: str, content: bytes) -> bool:
        """A file was dropped, picked or pasted. If the scene leaves it, the openers see it."""
        return False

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
        self.openers: list[Callable[[App, str, bytes], bool]] = []
        """Each is shown a file's name and content, until one says that it has taken it."""
        self.follow: Callable[[str], bool] = lambda _: False
        """It opens the link in a text, and says whether there was one."""
        self.on_pad = self.on_touch = False
        self._held: dict[str, str] = {}
        """The action that each key has begun in the top scene."""
        self._down: dict[str, tuple[str, ...]] = {}
        """The keys that would act if a menu closed now, each with all its names."""
        self._menu_closed = False
        self._opener = ""
        """The key that changed the scene. Until it is let go, it types nothing there."""
        self._wheel = 0.0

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
        scene = self.scenes.pop()
        self._menu_closed = True
        if scene.game or scene.uses_up_keys:
            self._down.clear()
        scene.close()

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
        self._resume_keys()
        if self.scenes:
            self.top.update(seconds)
        if canvas and self.scenes:
            self.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        # Only the top overlay shows: one dialog behind another is clutter.
        beneath = [scene for scene in self.scenes if not scene.overlay][-1:]
        for scene in beneath + [scene for scene in self.scenes[-1:] if scene.overlay]:
            canvas.key_names = self._key_names(scene)
            fingers = self.on_touch and not self.on_pad
            canvas.keyless = fingers and (scene.tappable or scene.own_buttons)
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

    def key_down(self, key: str, *others: str) -> None:
        """A press, and not a repeat. Of a key's several names, the first that is bound counts."""
        self.on_pad, self._opener = key.startswith(PAD), ""
        if capture := self.capture:
            self.capture = None
            capture(key)
        elif self.scenes and key not in self._held:
            self._down[key] = (key, *others)
            self._press(key)
            self._resume_keys()

    def _press(self, key: str) -> None:
        scene = self.top
        owners = {each: action.name for action in scene.controls for each in action.keys}
        # In a game, only the buttons that mean "menu" stand for a key: the rest are bound.
        stand_in = PAD_AS_KEY.get(key, "")
        if scene.game and stand_in != "ESCAPE":
            stand_in = ""
        if name := next(filter(None, map(owners.get, (*self._down[key], stand_in))), None):
            self._held[key] = name
            scene.on_action(name)
            if self.scenes[-1:] != [scene]:
                self._down.pop(key, None)
                self._opener = key

    def _resume_keys(self) -> None:
        """Keys that are held as a menu closes act in the screen beneath, but not in a dialog."""
        closed, self._menu_closed = self._menu_closed, False
        if closed:
            for key in list(self._down):
                if self.scenes and not self.top.overlay and key in self._down.keys() - self._held:
                    self._press(key)

    def key_up(self, key: str) -> None:
        self._down.pop(key, None)
        if key == self._opener:
            self._opener = ""
        self._release(key)

    def _release(self, key: str) -> None:
        name = self._held.pop(key, None)
        if name is not None and name not in self._held.values():
            self.top.on_release(name)

    def point(self, pointer: Pointer) -> None:
        self.on_pad = False
        if pointer.kind == "wheel":
            # Turning back forgets the fraction. Rounding lets ten tenths make a notch.
            same_way = self._wheel * pointer.wheel >= 0
            total = round(pointer.wheel + (self._wheel if same_way else 0), 9)
            pointer, self._wheel = replace(pointer, wheel=int(total)), total - int(total)
            if not pointer.wheel:
                return
        if self.scenes:
            self.top.on_pointer(pointer)
            self._resume_keys()

    def type(self, text: str) -> None:
        """A host sends a key's text after its press."""
        if self.scenes and not self._opener:
            self.top.on_text(text)

    def paste(self, text: str) -> None:
        if self.scenes and text.strip() and (self.top.takes_links or not self.follow(text)):
            self.top.on_paste(text)

    def receive(self, name: str, content: bytes) -> None:
        """A file from the user. Its name is made safe. An error in opening it becomes a notice."""
        name = safe_file_name(name)
        with reported():
            if len(content) > MAX_RECEIVED_BYTES:
                notify(f"{name} is larger than the limit of {MAX_RECEIVED_BYTES:,} bytes.")
            elif self.scenes and not (
                self.top.on_file(name, content)
                or any(opener(self, name, content) for opener in self.openers)
            ):
                notify(f"{name} is not a kind of file that can be opened here.")

    def ask_to_quit(self) -> None:
        if all(scene.may_quit() for scene in self.scenes[::-1]):
            self.quit()

    def blur(self) -> None:
        self._release_keys()
        self._down, self._opener = {}, ""
        if self.scenes:
            self.top.on_blur()

    def _release_keys(self) -> None:
        for key in list(self._held):
            self._release(key)

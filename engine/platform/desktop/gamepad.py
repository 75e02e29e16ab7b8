"""Gamepads, whose buttons and sticks reach the app as keys named `PAD_…`."""

from contextlib import suppress
from typing import Any

from engine.ui.app import App
from engine.ui.key_bindings import PAD

_NAMES = {
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "L3", "rightstick": "R3",
}  # fmt: skip
# Two thresholds, so that a stick resting near one does not chatter.
_PRESS, _RELEASE = 0.6, 0.4


class Gamepads:
    """pyglet's handlers for the controller manager and for every controller."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._down: dict[tuple[int, str, str], str] = {}

    def start(self, pyglet: Any) -> None:
        # Without /dev/input, or the right to read it, pyglet raises all manner of errors.
        with suppress(Exception):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(
                on_connect=self.on_connect, on_disconnect=self.on_disconnect
            )
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        for (owner, control, name), _key in list(self._down.items()):
            if owner == id(controller):
                self._set(controller, control, name, 0)
        self._app.blur()

    def _set(self, controller: Any, control: str, name: str, level: float) -> None:
        source = (id(controller), control, name)
        if level >= _PRESS and source not in self._down:
            self._down[source] = PAD + name
            self._app.key_down(PAD + name)
        elif level <= _RELEASE and source in self._down:
            key = self._down.pop(source)
            if key not in self._down.values():
                self._app.key_up(key)

    def _steer(self, controller: Any, control: str, prefix: str, vector: Any) -> None:
        levels = {"LEFT": -vector.x, "RIGHT": vector.x, "DOWN": -vector.y, "UP": vector.y}
        for name, level in levels.items():
            self._set(controller, control, prefix + name, level)

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, button, _NAMES.get(button, button.upper()), 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, button, _NAMES.get(button, button.upper()), 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(controller, trigger, _NAMES[trigger], value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._steer(controller, "dpad", "", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        self._steer(controller, stick, "RIGHT_STICK_" if stick == "rightstick" else "", vector)

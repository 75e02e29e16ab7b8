"""The pages on which settings and bindings are changed."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.ecs.entries import Action
from engine.saves.settings import change_setting, settings, settings_path
from engine.ui.app import Scene
from engine.ui.host import IN_BROWSER
from engine.ui.key_bindings import rebind
from engine.ui.pages import Page, Row

_PERCENT = {step / 10: f"{step * 10}%" for step in range(11)}
_SWITCH = {False: "Off", True: "On"}
_NEXT_ROUND = "It applies from the next round."

# For each setting: its label, the values offered with their names, and a word on it.
_CHOICES: dict[str, tuple[str, Mapping[Any, str], str]] = {
    "volume": ("Volume", _PERCENT, "How loud everything is, music included."),
    "music": ("Music", _PERCENT, "As a share of the volume."),
    "fullscreen": ("Full screen", _SWITCH, "F11 switches it anywhere, and F12 saves a screenshot."),
    "palette": (
        "Colours",
        {"standard": "Standard", "red-green": "Red-green safe", "blue-yellow": "Blue-yellow safe"},
        "Palettes for colour blindness. They also show phase by lightness.",
    ),
    "reduced_motion": ("Reduced motion", _SWITCH, "Stops all movement that is only decoration."),
    "quality": (
        "Picture quality",
        {"auto": "Automatic", "high": "High", "low": "Low"},
        "Automatic lights picoputt's course less finely when frames come late.",
    ),
    "backend": (
        "Wave solver",
        {"auto": "Automatic", "gl": "GPU (gl)", "cpu": "Processor (cpu)", "numpy": "Plain numpy"},
        f"What computes picoputt's wave. The physics is the same. {_NEXT_ROUND}",
    ),
    "measurement": (
        "Measurement rule",
        {"joint": "Joint", "ideal": "Ideal position"},
        "Joint measures position and momentum together, as quantum mechanics allows. Ideal takes "
        f"an exact position and the local flow, as the original picoputt does. {_NEXT_ROUND}",
    ),
    "repeat_delay": (
        "Key repeat delay",
        {ms: f"{ms} ms" for ms in (67, 100, 133, 167, 200, 250, 300, 400)},
        "How long a key is held in Quantris before it repeats.",
    ),
    "repeat_interval": (
        "Key repeat interval",
        {ms: f"{ms} ms" for ms in (17, 33, 50, 67, 83, 100, 150)},
        "The time between repeats in Quantris.",
    ),
}
if IN_BROWSER:
    del _CHOICES["backend"]  # Only one is fast enough there.


def _step(key: str, direction: int) -> None:
    values, now = list(_CHOICES[key][1]), getattr(settings(), key)
    if isinstance(now, str | bool):
        value = values[(values.index(now) + direction) % len(values)]
    else:
        # Amounts stop at their ends, and one typed into the file may lie between those offered.
        beyond = [each for each in values if (each - now) * direction > 0]
        value = min(beyond, key=lambda each: abs(each - now), default=now)
    change_setting(key, value)


class SettingsPage(Page):
    """Given the scene of a game in play, it also offers that game's controls."""

    title = "Settings"

    def __init__(self, game: Scene | None = None) -> None:
        super().__init__()
        self._game = game

    def rows(self) -> list[Row]:
        rows = []
        for key, (label, names, about) in _CHOICES.items():
            now = getattr(settings(), key)
            rows.append(Row(label, names.get(now, str(now)), about, partial(_step, key)))
        saved = f"Everything here is saved in {'this browser' if IN_BROWSER else settings_path()}."
        if game := self._game:
            controls = partial(self.app.push, ControlsPage(game))
            return [*rows, Row("Keys and buttons…", about=saved, open=controls)]
        return [*rows, Row("Keys and buttons", "in each game's pause menu", saved)]


class ControlsPage(Page):
    title = "Keys and buttons"

    def __init__(self, game: Scene) -> None:
        super().__init__()
        self._game = game
        self._waiting = ""

    def _listen(self, action: Action) -> None:
        def take(key: str) -> None:
            self._waiting = ""
            if key != "ESCAPE":
                rebind(self._game.game, action, key)

        self._waiting, self.app.capture = action.name, take

    def rows(self) -> list[Row]:
        rows = []
        for action in self._game.controls:
            if action.name == self._waiting:
                rows.append(Row(action.label, "Press a key or button", "Esc leaves it as it is."))
            elif action.label:
                about = "Choose it, then press its new key or gamepad button."
                value, listen = "" if action.keys else "none", partial(self._listen, action)
                rows.append(Row(action.label, value, about, open=listen, keys=action.keys))
        reset = partial(change_setting, self._game.game, None, ("keys",))
        return [*rows, Row("Reset them all", open=reset)]

    def close(self) -> None:
        self.app.capture = None

"""What the page shows for a player with no keyboard: a scene's keys as buttons, and its text."""

from typing import Any

from engine.ui.app import Scene
from engine.ui.key_bindings import PAD
from engine.ui.textfield import TextField

_ARROWS = ("UP", "LEFT", "RIGHT", "DOWN")
_MOST_AT_HAND = 6
_SHORT = {"clockwise": "↻", "anticlockwise": "↺", "smaller": "Club −", "larger": "Club +"}


def touch_keys(scene: Scene) -> dict[str, Any]:
    """The actions that have gamepad buttons are at hand, and every one with a label is listed."""
    keys = {
        action: usable
        for action in scene.controls
        if (usable := [key for key in action.keys if not key.startswith(PAD)])
    }
    bound = {key for usable in keys.values() for key in usable}
    named = {action.name: usable[0] for action, usable in keys.items()}
    at_hand = [
        (named[name], _SHORT.get(name, name.capitalize()))
        for name in sorted(scene.buttons, key=lambda name: name not in _SHORT)
        if name in named and named[name] not in _ARROWS
    ]
    return {
        "arrows": [key for key in _ARROWS if key in bound],
        "atHand": at_hand[:_MOST_AT_HAND] or [("ENTER", "OK")] * ("ENTER" in bound),
        "escape": ("Menu" if scene.game else "Back") * ("ESCAPE" in bound),
        "all": [(usable[0], action.label) for action, usable in keys.items() if action.label],
    }


def typing(scene: Scene) -> dict[str, str] | None:
    return {"text": scene.text, "note": scene.note} if isinstance(scene, TextField) else None

"""What the page shows for a player with no keyboard: a scene's keys as buttons, and its text."""

from typing import Any

from engine.ui.app import Scene
from engine.ui.key_bindings import PAD
from engine.ui.textfield import TextField

_ARROWS = ("UP", "LEFT", "RIGHT", "DOWN")
_MOST_AT_HAND = 6
_SHORT = {"clockwise": "↻", "anticlockwise": "↺", "smaller": "Club −", "larger": "Club +"}
_SHORT |= {"escape": "Back", "enter": "OK", "choose": "OK"}


def _label(action: str) -> str:
    return _SHORT.get(action.lower(), action.capitalize())


def touch_keys(scene: Scene) -> dict[str, Any]:
    """The actions that have gamepad buttons are at hand, and every one with a label is listed."""
    keys = {
        action: usable
        for action in scene.controls
        if (usable := [key for key in action.keys if not key.startswith(PAD)])
    }
    listed = [(usable[0], action.label) for action, usable in keys.items() if action.label]
    if scene.own_buttons:
        keys = {}
    owners = {key: action.name for action, usable in keys.items() for key in usable}
    named = {action.name: usable[0] for action, usable in keys.items()}
    at_hand = [
        (named[name], _label(name))
        for name in sorted(
            scene.buttons, key=lambda name: (name not in _SHORT, name == "clockwise")
        )
        if name in named and named[name] not in _ARROWS and name != owners.get("ESCAPE")
    ][:_MOST_AT_HAND]
    if "ENTER" in owners and owners["ENTER"] not in (*scene.buttons, owners.get("ESCAPE")):
        at_hand.append(("ENTER", _label(owners["ENTER"])))
    return {
        "arrows": [key for key in _ARROWS if key in owners],
        "atHand": at_hand,
        "escape": _label(owners.get("ESCAPE", "")),
        "all": listed,
    }


def typing(scene: Scene) -> dict[str, str] | None:
    if not isinstance(scene, TextField):
        return None
    return {"text": scene.text, "note": scene.note, "title": scene.title}

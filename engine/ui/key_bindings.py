"""Which action a key or a gamepad button stands for, once the player's bindings are applied."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from engine.ecs.entries import Action
from engine.errors import suggest
from engine.notices import notify
from engine.saves.settings import change_setting, settings

PAD = "PAD_"

# A button that a scene does not bind acts as this key, which is what works the menus.
PAD_AS_KEY = {
    "PAD_A": "ENTER", "PAD_B": "ESCAPE", "PAD_START": "ESCAPE", "PAD_LB": "BRACKETLEFT",
    "PAD_RB": "BRACKETRIGHT", "PAD_LEFT": "LEFT", "PAD_RIGHT": "RIGHT", "PAD_UP": "UP",
    "PAD_DOWN": "DOWN", "PAD_RIGHT_STICK_LEFT": "A", "PAD_RIGHT_STICK_RIGHT": "D",
    "PAD_RIGHT_STICK_UP": "W", "PAD_RIGHT_STICK_DOWN": "S",
}  # fmt: skip


def bound(game: str, actions: Iterable[Action], buttons: Mapping[str, str]) -> list[Action]:
    """The actions with the keys in force, none shared. `buttons` gives their usual buttons."""
    chosen = settings().keys.get(game, {})
    actions = list(actions)
    owners = {button: name for name, button in buttons.items()}
    owners |= {key: action.name for action in actions for key in action.keys}
    owners = {key: name for key, name in owners.items() if name.lower() not in chosen}
    for action in actions:
        owners |= {key.upper(): action.name for key in chosen.get(action.name.lower(), ())}
    order = sorted(owners, key=lambda key: key.startswith(PAD))
    return [
        replace(action, keys=tuple(key for key in order if owners[key] == action.name))
        for action in actions
    ]


def report_unknown_keys(actions: Iterable[Action], known: Collection[str]) -> None:
    """Tell of a key, from a mod or the settings, that no keyboard could send."""
    for action in actions:
        for key in (each.removeprefix("CTRL+") for each in action.keys):
            # pyglet spells a key that it has no name for by its number.
            if not (key in known or key.startswith((PAD, "USER_KEY")) or key.isdigit()):
                advice = suggest(key, sorted(name.lower() for name in known))
                advice = advice if advice.endswith("?") else "Use a name such as F or SPACE."
                notify(f"The action '{action.name}' has the unknown key '{key}'. {advice}")


def rebind(game: str, action: Action, key: str) -> None:
    """Give an action a key in place of its keys, or a button in place of its buttons."""
    for other, keys in settings().keys.get(game, {}).items():
        if key in keys and other != action.name.lower():
            change_setting(other, tuple(each for each in keys if each != key), ("keys", game))
    kept = [each for each in action.keys if each.startswith(PAD) != key.startswith(PAD)]
    change_setting(action.name.lower(), (key, *kept), ("keys", game))


def renamed(usual: Iterable[Action], actual: Iterable[Action], pad: bool) -> dict[str, str]:
    """For hints that name an action's usual key: what to press instead, on the device in use."""
    names: dict[str, str] = {}
    for before, now in zip(usual, actual, strict=True):
        on_device = [key for key in now.keys if key.startswith(PAD) == pad]
        for key in before.keys:
            if on_device and key not in on_device:
                names.setdefault(key, on_device[0])
    return names

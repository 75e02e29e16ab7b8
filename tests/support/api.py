"""The public API as data: each name's parameters, and each command's flags."""

import importlib
import inspect
import re

from tests.support.manual import PAGES

PUBLIC = ["engine", "games.picoputt", "games.quantris", "games.picoputt.solve"]
PUBLIC += [f"engine.{room}" for room in ("wave", "bodies", "circuit", "shell")]
_MANUAL = " ".join(
    code for page in PAGES for code in re.findall("`[^`\n]+`", page.read_text(encoding="utf-8"))
)


def parameters(value):
    """Each as [name, kind, default], or None for what cannot be called."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else _plain(each.default)]
        for each in found
    ]


def _plain(default):
    text = repr(default)
    return "object" if re.search("[<(]..", text) and not re.fullmatch(r"[(\d., )]+", text) else text


def public_api():
    """The names in each `__all__`, and those of their members that the manual mentions."""
    api = {}
    for module in map(importlib.import_module, PUBLIC):
        for name in module.__all__:
            path, value = f"{module.__name__}:{name}", getattr(module, name)
            api[path] = parameters(value)
            for member in dir(value) if inspect.isclass(value) else ():
                if member[0] != "_" and re.search(rf"\b{member}\b", _MANUAL):
                    api[f"{path}.{member}"] = parameters(getattr(value, member))
    return api

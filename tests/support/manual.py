import json
import re

from engine.files.json_schema import describe
from engine.files.table_keys import Key
from tests.support.desktop import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    """The code blocks of one language on a page, given by its path or its name in docs/."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def key_entry(key: Key, explained=True) -> str:
    """As `name=default` (limits): meaning. A required key is bold."""
    default = json.dumps(key.default, separators=(",", ":"))
    name = f"`{key.name}`" if key.required or not key.default else f"`{key.name}={default}`"
    value = re.sub(r"^(number|text|true or false) ?", "", describe(key.schema))
    value = re.sub(r"≥ (\S+), ≤ ", r"\1…", value.replace(" or ", ", "))
    value = re.sub(r"([≥≤>]) ", r"\1", value).replace("whole number", "whole")
    shown = value and key.name != "at"
    about = f": {key.about}" if key.about and explained else ""
    return (f"**{name}**" if key.required else name) + f" ({value})" * bool(shown) + about

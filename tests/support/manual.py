import json
import re
from collections.abc import Iterable

from engine.files.json_schema import describe
from engine.files.table_keys import Key
from tests.support.desktop import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    """The code blocks of one language on a page, given by its path or its name in docs/."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def markdown_table(keys: Iterable[Key], notes=None) -> str:
    rows = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for key in keys:
        default = "none" if key.default is None else f"`{json.dumps(key.default)}`"
        about = key.about or (notes or {}).get(key.name, "")
        cells = (describe(key.schema), "required" if key.required else default, about)
        rows.append(f"| `{key.name}` | {' | '.join(cells)} |")
    return "\n".join(rows)

"""`new-mod` and `new-pack`: a working mod to start from, copied from the examples."""

import re
from pathlib import Path

from engine import FileError
from engine.errors import Problem
from engine.files.folders import EXAMPLE_MODS, PYTHON
from engine.files.writing import write_atomically
from engine.mods.manifests import ID_RULE, is_mod_id
from engine.notices import plain_line

TEMPLATES = {"picoputt": "magnets", "quantris": "root-not"}


def new_mod(folder: Path, game: str) -> None:
    shown = _copy(TEMPLATES[game], folder)
    print(f"Wrote {shown}. Its rules are in mod.py.")
    print(f"  Play it:  {PYTHON} -m games.{game} --mod {shown}")
    print(f"  Test it:  python -m pytest {shown}   (after: pip install pytest)")


def new_pack(folder: Path) -> None:
    shown = _copy("first-week", folder)
    print(f"Wrote {shown}. Its brief is in mod.toml, and its tasks in levels and puzzles.")
    print(f"  Play it:   {PYTHON} -m games {shown}")
    print(f"  Grade it:  {PYTHON} -m games grade {shown} FOLDER --csv grades.csv")


def _copy(example: str, folder: Path) -> str:
    """Returns the new folder as it is typed in a command."""
    name = "-".join(folder.name.lower().split())
    if not is_mod_id(name):
        raise FileError(Problem(str(folder), f"a mod's name {ID_RULE}."))
    if folder.exists():
        raise FileError(Problem(str(folder), "exists already. Choose another name."))
    template, files = EXAMPLE_MODS / example, {}
    for path in template.rglob("*"):
        if path.suffix in (".py", ".toml"):
            files[folder / path.relative_to(template)] = path.read_bytes()
    # pytest cannot collect two tests of one name.
    if test := files.pop(folder / "test_mod.py", None):
        files[folder / f"test_{name.replace('-', '_')}.py"] = test
    manifest = files.pop(folder / "mod.toml").decode()
    for key, value in (("id", name), ("name", name.capitalize())):
        manifest = re.sub(rf'(?m)^{key} = ".*"', f'{key} = "{value}"', manifest)
    write_atomically(folder / "mod.toml", manifest.encode(), replace=False, also=files)
    return plain_line(f'"{folder}"' if " " in str(folder) else folder)

"""`python -m games new-mod`: a working mod to start from, copied from the examples."""

import re
import shutil
from pathlib import Path

from engine import FileError
from engine.errors import Problem
from engine.files.folders import EXAMPLE_MODS
from engine.files.writing import unwritable
from engine.mods.manifests import ID_RULE, is_mod_id

TEMPLATES = {"picoputt": "magnets", "quantris": "root-not"}


def new_mod(folder: Path, game: str) -> None:
    name = "-".join(folder.name.lower().split())
    if not is_mod_id(name):
        raise FileError(Problem(str(folder), f"a mod's name {ID_RULE}."))
    if folder.exists():
        raise FileError(Problem(str(folder), "exists already. Choose another name."))
    try:
        shutil.copytree(
            EXAMPLE_MODS / TEMPLATES[game], folder, ignore=shutil.ignore_patterns("__*", ".*")
        )
        # pytest cannot collect two tests of one name.
        (folder / "test_mod.py").rename(folder / f"test_{name.replace('-', '_')}.py")
        manifest = folder / "mod.toml"
        text = re.sub(r'(?m)^id = ".*"', f'id = "{name}"', manifest.read_text("utf-8"))
        manifest.write_text(
            re.sub(r'(?m)^name = ".*"', f'name = "{name.capitalize()}"', text), "utf-8"
        )
    except OSError as error:
        raise unwritable(folder, error) from None
    path = f'"{folder}"' if " " in str(folder) else folder
    print(f"Wrote {folder}. Its rules are in mod.py.")
    print(f"  Play it:  python -m games.{game} --mod {path}")
    print(f"  Test it:  python -m pytest {path}   (after: pip install pytest)")

"""What import-linter cannot see."""

import ast
import collections
import subprocess
import sys

from tests.support.desktop import ROOT

SOURCE = [path for top in ("engine", "games") for path in (ROOT / top).rglob("*.py")]
WITHOUT_A_PLATFORM = """
import importlib, sys
for absent in "pyglet moderngl filelock PIL scipy numba engine.platform".split():
    sys.modules[absent] = None
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


def module(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_views_and_rules_import_with_no_platform_and_none_of_its_libraries():
    rooms = {"view", "ui", "gfx", "shell", "systems", "content", "model", "saves", "launcher"}
    names = [name for name in map(module, SOURCE) if rooms & set(name.split("."))]
    assert len(names) > 120
    subprocess.run([sys.executable, "-c", WITHOUT_A_PLATFORM, *names], cwd=ROOT, check=True)


def test_a_class_name_has_one_meaning():
    homes = collections.defaultdict(set)
    for path in SOURCE:
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and node.name[0] != "_":
                # The same file in both games is the same job.
                homes[node.name].add(module(path).replace("picoputt", "quantris"))
    assert {name for name, places in homes.items() if len(places) > 1} == {"Shape"}

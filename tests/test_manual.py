"""The manual's code runs, its copies of files are true, and its links lead somewhere."""

import importlib
import re

import pytest

from engine.circuit import Gate
from engine.ecs.entries import System
from engine.ecs.registry import Registry
from games.picoputt import Part
from games.picoputt import plugin as picoputt
from games.quantris import plugin as quantris
from games.quantris.content.modes import Mode
from tests.support.api import PUBLIC
from tests.support.desktop import ROOT
from tests.support.manual import PAGES, examples

REFERENCE = ROOT / "docs/mod-reference.md"
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in examples(page, "python"):
        exec(example, names := {"__name__": __name__, "__file__": "mod.py"})
        if "setup" in names:
            game = quantris if "quantris" in example else picoputt
            bare, modded = Registry(game=game.setup), Registry(game=game.setup, it=names["setup"])
            added = (System, Gate, Mode, Part)
            assert any(set(modded.all(kind)) > set(bare.all(kind)) for kind in added)


@every_page
def test_a_block_that_follows_a_link_to_a_file_is_that_file(page):
    text = page.read_text(encoding="utf-8")
    for target, block in re.findall(
        r"\]\(([^)]+\.(?:py|toml))\):\n\n```\w+\n(.*?)```", text, re.DOTALL
    ):
        assert block == (page.parent / target).read_text(encoding="utf-8"), target


@every_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
            ]


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    [command] = [line for line in readme.splitlines() if line.endswith("-m pytest")]
    assert command in (ROOT / ".ci/run").read_text()


def test_the_readmes_windows_commands_suit_both_powershell_5_and_cmd():
    [commands] = examples(PAGES[0], "bat")
    # One lacks &&, and the other lacks ; and single quotes, and takes / for an option.
    assert not set(commands) & set("&;'/")
    assert all(line.startswith(("py ", ".\\.venv\\Scripts\\")) for line in commands.splitlines())


def test_the_reference_names_every_public_name_and_system():
    text = REFERENCE.read_text(encoding="utf-8")
    names = [
        name
        for module in PUBLIC[:3] + PUBLIC[4:]
        for name in importlib.import_module(module).__all__
    ]
    names += [name for game in (picoputt, quantris) for name in game.registry().all(System)]
    assert [name for name in names if not re.search(f"`{name}[`(.]", text)] == []

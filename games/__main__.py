"""The command line: `python -m games`."""

import sys
from pathlib import Path

import click

from engine.errors import EngineError
from engine.files.folders import IS_DOWNLOAD, PYTHON
from engine.platform.desktop.host import Desktop
from engine.saves.settings import settings
from engine.tools.command_line import CommandLine, is_link
from engine.ui import App, Host
from engine.ui.sharing import accept_links
from games.classroom import opening
from games.classroom.grade_report import grade_and_report
from games.doctor import examine
from games.incoming import OPENERS
from games.launcher import Launcher
from games.links import LINKS
from games.new_mod import TEMPLATES, new_mod, new_pack
from games.picoputt import plugin as picoputt
from games.quantris import plugin as quantris

_WITHOUT_DISPLAY = f"""No display was found, so the launcher cannot open. These play demos in text:
  {PYTHON} -m games.picoputt
  {PYTHON} -m games.quantris"""

line = CommandLine("games", "Picoputt and Quantris.")


@line.add("play", mods=False)
@click.argument("pack", metavar="[PACK|LINK]", default="")
def _launch(host: Host, pack: str) -> None:
    """Open the launcher, a teacher's pack by its folder or .zip, or a link in quotes."""
    for game in (picoputt, quantris):
        game.registry.choose((), settings().mods)
    link = pack if is_link(pack) else ""
    assignment = opening.load(Path(pack)) if pack and not link else None
    if host.has_display:
        app = App(host)
        app.openers += OPENERS
        accept_links(app, LINKS, link)
        host.run(app, "Quantum games", (1280, 720), lambda: Launcher(assignment))
    else:
        print(_WITHOUT_DISPLAY)


@line.add("doctor", mods=False)
def _doctor(_host: Host) -> int:
    """Check this machine."""
    return examine()


@line.add("new-mod", mods=False)
@click.argument("name", type=Path)
@click.option("--game", type=click.Choice(list(TEMPLATES)), default="picoputt")
def _new_mod(_host: Host, name: Path, game: str) -> None:
    """Write a working mod into a new folder, whose name is its id."""
    new_mod(name, game)


@line.add("new-pack", mods=False)
@click.argument("name", type=Path)
def _new_pack(_host: Host, name: Path) -> None:
    """Write an assignment for both games into a new folder, whose name is its id."""
    new_pack(name)


@line.add("grade", mods=False)
@click.argument("pack", type=Path)
@click.argument("folder", type=Path)
@click.option("--csv", "out", type=Path, metavar="OUT", help="Write a row for each attempt.")
@click.option("--replays", type=Path, metavar="FOLDER", help="Save each attempt, to be watched.")
def _grade(host: Host, pack: Path, folder: Path, out: Path | None, replays: Path | None) -> None:
    """Replay a folder of hand-ins against your own pack."""
    grade_and_report(host, pack, folder, out, replays)


@line.add("web", mods=False)
@click.option("--build", "folder", type=Path, metavar="DIR", help="Only write the site's files.")
@click.option("--mod", "mods", multiple=True, metavar="PACK", help="Include a pack or a mod.")
@click.option("--port", type=click.IntRange(0, 65535), default=8737, show_default=True)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def _web(host: Host, folder: Path | None, mods: list[str], port: int, no_browser: bool) -> None:
    """Build the games as a web site, and serve it to this machine."""
    if IS_DOWNLOAD:
        raise EngineError("A download cannot build the site. That needs the games' Python package.")
    from games import site

    if folder:
        site.publish(mods, folder)
    else:
        site.serve(mods, port, browse=host.has_display and not no_browser)


def main() -> int:
    return line.run(Desktop())


if __name__ == "__main__":
    sys.exit(main())

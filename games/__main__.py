"""The command line: `python -m games`."""

import argparse
import sys
from pathlib import Path

from engine.mods.loading import choose_mods
from engine.platform.desktop.host import has_display, run_window
from engine.tools.command_line import CommandLine, run_main
from games import doctor
from games.launcher import Launcher
from games.new_mod import TEMPLATES, new_mod

_WITHOUT_DISPLAY = """No display was found, so the launcher cannot open. These play demos in text:
  python -m games.picoputt
  python -m games.quantris"""


def _launch(_args: argparse.Namespace) -> None:
    if has_display():
        choose_mods([])
        run_window("Quantum games", (1280, 720), Launcher)
    else:
        print(_WITHOUT_DISPLAY)


def main() -> int | None:
    line = CommandLine("games", "Picoputt and Quantris.")
    line.command("play", _launch, "open the launcher", mods=False)
    line.command("doctor", lambda _: doctor.examine(), "check this machine", mods=False)
    new = line.command(
        "new-mod",
        lambda args: new_mod(args.name, args.game),
        "write a working mod",
        mods=False,
    )
    new.add_argument("name", type=Path, help="the folder to make, whose name is the mod's id")
    new.add_argument("--game", choices=TEMPLATES, default="picoputt")
    return line.run()


if __name__ == "__main__":
    sys.exit(run_main(main))

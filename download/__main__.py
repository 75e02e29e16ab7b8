"""`python -m download [DIR]`: freeze the games for this system, and pack the folder."""

import importlib.util
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import click

from download.start import CONSOLE

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def pack(folder: Path) -> Path:
    name = folder.with_name(f"{folder.name}-{_SYSTEM}-{platform.machine().lower()}")
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(name), "zip", folder.parent, folder.name))
    # A zip would lose the links and permissions. xz's usual preset takes several times as long.
    with tarfile.open(path := name.with_suffix(".tar.xz"), "w:xz", preset=1) as archive:
        archive.add(folder, folder.name)
    return path


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path), default="dist")
@click.option("--no-archive", is_flag=True, help="Only make the folder.")
def main(out: Path, no_archive: bool) -> None:
    """Make OUT/quantum-games, which runs with no Python installed, and an archive of it."""
    folder = out.resolve() / CONSOLE
    if folder.exists():
        # People keep their own mods and levels beside a program.
        raise click.ClickException(f"{folder} exists already. Remove it, or name another folder.")
    if not importlib.util.find_spec("PyInstaller"):
        raise click.ClickException('This needs PyInstaller: pip install -e ".[download]"')
    with tempfile.TemporaryDirectory() as work:
        spec = Path(__file__).with_name("games.spec")
        places = ["--workpath", work, "--distpath", Path(work, "made")]
        if subprocess.call([sys.executable, "-m", "PyInstaller", *map(str, places), spec]):
            raise click.ClickException("PyInstaller failed, for the reason above.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(Path(work, "made", CONSOLE), folder)
    print(f"Wrote {folder}")
    if not no_archive:
        archive = pack(folder)
        print(f"Wrote {archive}, of {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

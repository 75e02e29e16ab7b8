"""`python -m games web`: what goes into the games' site."""

import re
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import engine
from engine.audio import synth
from engine.audio.sounds import Sound
from engine.files.folders import ASSETS, SHADERS
from engine.mods.manifests import read_mod
from engine.mods.packs import pack_folder
from engine.platform.web.build.packs import APP, Files, files_in, with_bytecode
from engine.platform.web.build.site import assemble, server_for, write_site
from engine.wave.solvers.wasm.build import KERNEL, compile_kernel
from games.picoputt import plugin as picoputt
from games.picoputt.levels import bundled_levels
from games.quantris import plugin as quantris

_ENGINE = Path(engine.__file__).resolve().parent
_LEFT_OUT = re.compile(
    rf"{APP}/(engine/(_data|platform/(offscreen|web/(build|page))|wave/solvers/(cpu|gl))"
    r"|assets/schemas|shaders/wave)/"
)
_PICOPUTT = re.compile(rf"{APP}/(games/picoputt/|shaders/course/|engine/wave/solvers/wasm/)")


def _mod_files(name: str) -> Files:
    """Of a pack, only what is played: a teacher's folder may also hold marks and hand-ins."""
    found = read_mod(pack_folder(Path(name)))
    for game in (picoputt, quantris):
        if found.manifest.serves(game.registry.game) and not found.manifest.dependencies:
            game.registry([found.folder])
    place = f"{APP}/mods/{found.manifest.id}"
    played = (f"{place}/mod.toml", f"{place}/levels/", f"{place}/puzzles/")
    files = files_in(found.folder, place)
    return {path: it for path, it in files.items() if found.has_code or path.startswith(played)}


def build(mods: Sequence[str] = ()) -> Files:
    packs = {path: content for name in mods for path, content in _mod_files(name).items()}
    files = {f"{APP}/engine/{KERNEL.resolve().relative_to(_ENGINE).as_posix()}": compile_kernel()}
    for folder in (_ENGINE, Path(__file__).resolve().parent, ASSETS, SHADERS):
        files |= files_in(folder, f"{APP}/{folder.name}")
    files = with_bytecode({path: it for path, it in files.items() if not _LEFT_OUT.match(path)})
    courses = tuple({f"{APP}/assets/{path.parent.name}/" for path in bundled_levels().values()})
    own = [path for path in files if _PICOPUTT.match(path) or path.startswith(courses)]
    later = {
        "picoputt": {path: files.pop(path) for path in own},
        # Made here, because a browser would have to stop the game to make it. It has no high
        # notes, so half of the samples will do.
        "music": {f"{APP}/music.wav": Sound(synth.music()[::2]).wav},
    }
    posters = {path.name: path.read_bytes() for path in sorted(ASSETS.glob("pictures/*.jpg"))}
    return assemble("games.browser", files | packs, later, posters)


def publish(mods: Sequence[str], folder: Path) -> None:
    write_site(site := build(mods), folder)
    size = sum(map(len, site.values())) / 1e6
    print(f"Wrote {size:.1f} MB to {folder}. Copy that folder to any static host.")


def serve(mods: Sequence[str], port: int, browse: bool) -> None:
    with server_for(build(mods), port) as server:
        address = f"http://localhost:{server.server_port}/"
        print(f"The games are at {address} until you press Ctrl+C.", flush=True)
        if browse:
            webbrowser.open(address)
        server.serve_forever()

"""Where the games start in a browser. The page calls `main`."""

from functools import partial
from pathlib import Path
from typing import Any

from engine.mods.manifests import read_mod
from engine.mods.packs import read_pack
from engine.notices import notify
from engine.platform.web.host import Web
from engine.saves.progress import merge_file
from engine.ui import App
from engine.ui.sharing import accept_links
from games import launcher
from games.links import LINKS
from games.loading import choose_mods, site_mods, with_picoputt
from games.quantris import plugin as quantris

_SITE_MODS = Path("/app/mods")


def follow(app: App, fragment: str) -> None:
    """Open what follows the # of the page's address."""
    if not app.follow(f"#{fragment}"):
        notify("The end of this address, after the #, names neither picoputt nor quantris.")


def _open_first_file(app: App, name: str, content: bytes) -> bool:
    def then() -> None:
        from games.incoming import OPENERS

        app.openers[:] = OPENERS
        app.receive(name, content)

    with_picoputt(app, then)
    return True


def main(page: Any) -> Web:
    host = Web(page)
    app = App(host)
    accept_links(app, LINKS)
    host.on_fragment = partial(follow, app)
    host.on_clash = partial(merge_file, lowest=("picoputt",))
    app.openers.append(_open_first_file)
    site_mods[:] = [read_mod(path.parent) for path in sorted(_SITE_MODS.glob("*/mod.toml"))]
    choose_mods(quantris.registry)
    briefed = (read_pack(each.folder) for each in site_mods if each.manifest.brief)
    assignment = None if page.fragment else next(briefed, None)
    host.run(app, "Quantum games", (1280, 720), partial(launcher.Launcher, assignment, False))
    return host

"""Loading picoputt only once it is wanted, so that in a browser Quantris need not wait for it.

The launcher, and whatever else runs before that, must not import picoputt or the classroom at the
top of its file.
"""

import sys
from collections.abc import Callable

from engine.ecs import Action
from engine.mods.loading import Assembly
from engine.mods.manifests import Found
from engine.notices import reported
from engine.saves.settings import settings
from engine.ui import App, Scene
from engine.ui.loading_screen import Loading

site_mods: list[Found] = []
"""Those that a site was built with."""


def choose_mods(game: Assembly) -> None:
    named = [each.folder for each in site_mods if each.manifest.serves(game.game)]
    game.choose(named, settings().mods)


def with_picoputt(app: App, then: Callable[[], object]) -> None:
    """At once if it is loaded, as on the desktop it always is."""
    if "games.picoputt.plugin" in sys.modules:
        then()
    else:
        app.push(_Fetching("Loading…", _load, lambda _: _Errand(then)))


def _load() -> None:
    if "games.picoputt.plugin" not in sys.modules:
        from games.picoputt.plugin import registry

        choose_mods(registry)


class _Fetching(Loading[None]):
    actions = (Action("back", ("ESCAPE",)),)

    def on_action(self, name: str) -> None:
        self.app.pop()


class _Errand(Scene):
    def __init__(self, errand: Callable[[], object]) -> None:
        self._errand = errand

    def update(self, seconds: float) -> None:
        self.app.pop()
        with reported():
            self._errand()

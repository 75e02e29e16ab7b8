"""Links to either game, for the launcher."""

from engine.saves.links import Link
from engine.ui import App
from games.loading import with_picoputt


def _picoputt(app: App, link: Link) -> None:
    def then() -> None:
        from games.picoputt.view.links import open_link

        open_link(app, link)

    with_picoputt(app, then)


def _quantris(app: App, link: Link) -> None:
    from games.quantris.view.links import open_link

    open_link(app, link)


LINKS = {"picoputt": _picoputt, "quantris": _quantris}

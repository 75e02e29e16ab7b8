"""Links to either game, for the launcher."""

from engine.saves.links import SharedLink
from engine.ui import App
from games.loading import with_picoputt


def _picoputt(app: App, link: SharedLink) -> None:
    def then() -> None:
        from games.picoputt.view.links import open_link

        open_link(app, link)

    with_picoputt(app, then)


def _quantris(app: App, link: SharedLink) -> None:
    from games.quantris.view.links import open_link

    open_link(app, link)


LINKS = {"picoputt": _picoputt, "quantris": _quantris}

"""Copying a link, and following one."""

from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import urlsplit

from engine.errors import EngineError
from engine.gfx.theme import ACCENT, DANGER
from engine.notices import plain
from engine.saves.links import SharedLink, find_link
from engine.saves.settings import change_setting, settings
from engine.ui.app import App, Scene
from engine.ui.menu import Item, Menu
from engine.ui.textfield import TextField

Maker = Callable[[], str]
"""It gives a link from its # on."""
LinkOpener = Callable[[App, SharedLink], None]

# Some chats cut a message here.
_LONG = 2000
_PASTE = "Whoever gets it pastes it into the game, on the desktop or in a browser."
_ABOUT_SITE = (
    "Where these games are published, as in https://example.org/games/. Links then open there "
    "with a click. Leave it empty for none."
)


def refusal(error: EngineError, title: str = "The link did not open") -> Menu:
    return Menu(title, [Item("Back", key="ESCAPE")], plain(str(error))[:590], DANGER)


def guarded(make: Callable[[], Scene]) -> Scene:
    try:
        return make()
    except EngineError as error:
        return refusal(error)


def accept_links(app: App, openers: Mapping[str, LinkOpener], first: str = "") -> None:
    """Each opens over what is there, so that nothing is lost. `first` does on the first frame."""

    def follow(text: str) -> bool:
        if not (link := find_link(text)):
            return False
        app.blur()
        try:
            if link.game not in openers:
                raise EngineError(f"It is for {link.game}. Paste it there, or in the launcher.")
            openers[link.game](app, link)
        except EngineError as error:
            app.push(refusal(error))
        return True

    def start(_seconds: float) -> None:
        app.chores.remove(start)
        follow(first)

    app.follow = follow
    if first:
        app.chores.append(start)


def share(app: App, choices: Mapping[str, Maker]) -> None:
    """It asks which, if there are several."""
    items = [
        Item(label, partial(_copy, app, make), str(place))
        for place, (label, make) in enumerate(choices.items(), 1)
    ]
    if len(items) == 1:
        items[0].choose()
    else:
        app.push(Menu("Copy a link to…", [*items, Item("Back", key="ESCAPE")]))


def share_item(app: App, choices: Callable[[], Mapping[str, Maker]]) -> Item:
    return Item("Share", lambda: share(app, choices()), "C", stays=True)


def _site_fault(text: str) -> str:
    text = text.strip()
    sound = text.lower().startswith(("https://", "http://")) and len(text.split()) == 1
    return "An address begins with https:// and has no spaces." if text and not sound else ""


def _own_site(app: App) -> str:
    """The page's address, unless that means nothing on another machine."""
    local = urlsplit(app.host.address).hostname in ("localhost", "127.0.0.1", "::1")
    return "" if local else app.host.address


def _copy(app: App, make: Maker) -> None:
    try:
        fragment = make()
    except EngineError as error:
        return app.push(refusal(error, "It cannot be a link"))
    site = _own_site(app) or settings().site.strip().partition("#")[0]
    app.host.copy(link := (site or app.host.address) + fragment)
    words = [plain(link if len(link) < 60 else f"{link[:50]}… ({len(link):,} characters)")]
    words.append("It needs no account, and nothing is uploaded." if site else _PASTE)
    if len(link) > _LONG:
        words.append("Some chats cut a link this long. Mail keeps it whole.")
    items = [Item("Back", key="ESCAPE")]
    if not _own_site(app):
        items.append(Item("Set the site's address…", partial(_ask_for_site, app, make), "S"))
    return app.push(Menu("The link is copied", items, "\n".join(words), ACCENT))


def _ask_for_site(app: App, make: Maker) -> None:
    def finish(step: int | None) -> None:
        if step is not None:
            change_setting("site", field.text.strip())
            _copy(app, make)

    title = "The site's address"
    app.push(
        field := TextField(settings().site, _site_fault, finish, title=title, about=_ABOUT_SITE)
    )

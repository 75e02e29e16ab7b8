"""The page that lists mods and switches them on and off."""

from functools import partial

from engine.files.folders import PYTHON
from engine.gfx.theme import ACCENT, DANGER, MUTED
from engine.mods.loading import Assembly, Status
from engine.mods.manifests import mods_folder
from engine.saves.settings import change_setting, settings
from engine.ui.host import IN_BROWSER
from engine.ui.pages import Page, Row


def _switch(game: Assembly, status: Status, _direction: int) -> None:
    change_setting(status.name, not status.wanted, ("mods",))
    game.choose(game.named, None if game.switches is None else settings().mods)


def _row(game: Assembly, status: Status) -> Row:
    found = status.found
    if found is None:
        return Row(status.name, "✗ Broken", status.problem, colour=DANGER)
    manifest = found.manifest
    label = f"{manifest.name or manifest.id} {manifest.version} ({manifest.game or 'both games'})"
    step = None if status.named else partial(_switch, game, status)
    if status.problem:
        return Row(label, "✗ Broken", status.problem, step, colour=DANGER)
    what = (
        "It holds code, which can do anything that you can. Switch it on only if you trust it."
        if found.has_code
        else "A level pack, which holds no code."
    )
    about = f"{what} A change applies from the next round.\n{found.folder}"
    state = "On, by --mod" if status.named else "On" if status.wanted else "Off"
    return Row(label, state, about, step, colour=ACCENT if status.wanted else MUTED)


class ModsPage(Page):
    title = "Mods"

    def __init__(self, *games: Assembly) -> None:
        super().__init__()
        self._games = games

    def rows(self) -> list[Row]:
        # A mod whose manifest cannot be read shows up under every game.
        rows = {each.name: _row(game, each) for game in self._games for each in game.statuses}
        advice = f"Mods go in {mods_folder()}. To write one: {PYTHON} -m games new-mod NAME"
        if IN_BROWSER:
            advice = "Drop a pack's .zip on this window. A mod with code must come with the site."
        return [*rows.values()] or [Row("No mods are installed", about=advice)]

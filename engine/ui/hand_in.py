"""Handing in an assignment, from any menu."""

from functools import partial

from engine.ecs.registry import Registry
from engine.mods.packs import Pack, assignments
from engine.saves.hand_ins import LONGEST_NAME, best_attempt, gather
from engine.ui.app import App
from engine.ui.menu import Item, Menu
from engine.ui.textfield import TextField


def hand_in_items(app: App, registry: Registry) -> list[Item]:
    """For a game's menu: nothing, unless an assignment is loaded."""
    packs = assignments(registry)
    if len(packs) < 2:
        return [Item("Hand in", partial(hand_in, app, pack), "I", stays=True) for pack in packs]
    items = [Item(pack.title, partial(hand_in, app, pack)) for pack in packs]
    choice = Menu("Hand in", [*items, Item("Back", key="ESCAPE")])
    return [Item("Hand in", partial(app.push, choice), "I", stays=True)]


def _fault(name: str) -> str:
    return f"A name has at most {LONGEST_NAME} characters." if len(name) > LONGEST_NAME else ""


def hand_in(app: App, pack: Pack) -> None:
    attempts = list(filter(None, map(best_attempt, pack.tasks)))
    if not attempts:
        text = f"Play a task of {pack.title} first."
        app.push(Menu("Nothing to hand in yet", [Item("Back", key="ESCAPE")], text))
        return

    def finish(step: int | None) -> None:
        if step is None:
            return
        if not field.text.strip():
            hand_in(app, pack)
            return
        work = gather(pack, field.text)
        app.host.offer(work.file_name, work.to_json().encode(), say_where)

    def say_where(text: str) -> None:
        # A notice would fade before the student had found the file.
        app.push(Menu("Your file", [Item("Back", key="ESCAPE")], text))

    won = sum(bool(attempt.replay.won) for attempt in attempts)
    about = (
        f"You have won {won} of {len(pack.tasks)} in {pack.title}. This writes one file with your "
        "name and your best attempts, for you to send to your teacher."
    )
    app.push(field := TextField("", _fault, finish, title="Your name", about=about))

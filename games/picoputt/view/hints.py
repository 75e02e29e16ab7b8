"""Hints in steps. Each, and each look at the solution, is a command, so that the replay has it."""

from collections.abc import Sequence

from engine import Command
from engine.gfx.theme import WARNING
from engine.notices import notify
from engine.saves.hand_ins import HELP
from engine.ui import Item
from games.picoputt.view.course_screen import CourseScreen
from games.picoputt.view.menus.cards import Card


class Caddie:
    def __init__(self, screen: CourseScreen) -> None:
        self._screen = screen
        self._given: list[str] = []

    def recall(self, given: list[str]) -> None:
        """Share the list of help given on this hole, so that a restart does not hide it."""
        logged = [it.action for _, it in self._screen.world.log if it.action in HELP]
        for action in given[len(logged) :]:
            self._screen.world.send(Command(action))
        given += logged[len(given) :]
        self._given = given

    def note(self, action: str) -> None:
        self._given.append(action)
        self._screen.send(Command(action))

    @property
    def _steps_given(self) -> Sequence[str]:
        return self._screen.course.hints[: self._given.count("hint")]

    @property
    def latest(self) -> str:
        """To stay in sight, since the card hides the course that it describes."""
        return steps[-1] if (steps := self._steps_given) else ""

    def show_hints(self, another: bool = False) -> None:
        """Those that have been asked for, and at least the first."""
        if not (steps := self._screen.course.hints):
            notify("This hole has no hints.")
            return
        if another or "hint" not in self._given:
            self.note("hint")
        count = len(self._steps_given)
        items = [Item("Back to the hole", key="ESCAPE")]
        if count < len(steps):
            label = "Tell me how" if count == len(steps) - 1 else "Another hint"
            items.append(Item(label, lambda: self.show_hints(another=True), "B"))
        title = f"Hint {count} of {len(steps)}"
        self._screen.app.push(Card(title, items, "\n\n".join(steps[:count]), WARNING))

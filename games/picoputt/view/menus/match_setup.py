"""Choosing the holes and the players of a round."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.gfx import Box, Canvas
from engine.gfx.theme import MUTED
from engine.notices import plain_line
from engine.ui import Chooser, Item
from engine.ui.textfield import TextField
from games.picoputt.levels import EXTRA
from games.picoputt.matches import (
    MAX_HOLES,
    MAX_NAME,
    MAX_PLAYERS,
    MOST_OVER_PAR,
    Match,
    latest_match,
)
from games.picoputt.view.menus.cards import draw_item
from games.picoputt.view.records import TITLES, courses, load_all

_RULES = (
    "Each player plays out a hole in turn, and the lowest total wins. If you go back to the tee, "
    f"your strokes still count. No hole costs more than par + {MOST_OVER_PAR}. "
    "The round is saved as you play."
)


def rounds_on_offer() -> dict[str, list[str]]:
    offers: dict[str, list[str]] = {}
    for course, names in courses().items():
        if course == "tour":
            offers |= {"Tour, front nine": names[:9], "Tour, back nine": names[9:]}
        if course not in ("workshop", EXTRA):
            offers[TITLES[course]] = names[:MAX_HOLES]
    return offers


class MatchSetup(Chooser):
    def __init__(self, start: Callable[[Match, Path | None], object]) -> None:
        self._start, self._offers, self._last = start, rounds_on_offer(), latest_match()
        known = self._last[0].players if self._last else ()
        spare = (f"Player {number + 1}" for number in range(len(known), MAX_PLAYERS))
        self.names, self.playing = [*known, *spare], len(known) or 1
        self.title = next(iter(self._offers))
        super().__init__(len(self._items()))
        self.selected = self.count - len(self._rows()[-1][1])

    def _rows(self) -> list[tuple[str, list[tuple[Item, bool]]]]:
        """Under each heading the buttons, and whether each is ticked."""
        holes = [
            (Item(f"{title} ({len(names)})", partial(setattr, self, "title", title)), title)
            for title, names in self._offers.items()
        ]
        counts = [
            (Item(f"{n} players" if n > 1 else "Alone", partial(self._seat, n)), n == self.playing)
            for n in range(1, MAX_PLAYERS + 1)
        ]
        names = [Item(f"✎ {self.names[n]}", partial(self._rename, n)) for n in range(self.playing)]
        ends = [Item("Start a new round", self._begin), Item("Back", self.back, "ESCAPE")]
        if self._last and not (match := self._last[0]).over:
            label = f"Resume at hole {match.hole + 1} of {len(match.holes)}"
            ends.insert(0, Item(label, partial(self._leave_for, *self._last)))
        return [
            ("HOLES", [(item, title == self.title) for item, title in holes]),
            ("PLAYERS", counts),
            ("NAMES", [(item, False) for item in names]),
            ("", [(item, False) for item in ends]),
        ]

    def _items(self) -> list[Item]:
        return [item for _, row in self._rows() for item, _ in row]

    def _seat(self, players: int) -> None:
        self.playing = players
        # A name may have been given to another while its owner was not playing.
        for seat in range(players):
            if self.names[seat] in self.names[:seat]:
                usual = (f"Player {number + 1}" for number in range(MAX_PLAYERS))
                self.names[seat] = next(name for name in usual if name not in self.names)
        self.count = len(self._items())

    def _rename(self, player: int) -> None:
        def typed() -> str:
            return " ".join(plain_line(field.text).split())

        def attempt(_text: str) -> str:
            if typed() in self.names[:player] + self.names[player + 1 : self.playing]:
                return "Another player has that name."
            return f"A name has at most {MAX_NAME} characters." if len(typed()) > MAX_NAME else ""

        def finish(step: int | None) -> None:
            if step is not None and typed():
                self.names[player] = typed()
            if step and player + 1 < self.playing:
                self.selected += 1
                self._rename(player + 1)

        field = TextField(self.names[player], attempt, finish, box=self.boxes.get(self.selected))
        self.app.push(field)

    def _begin(self) -> None:
        levels = load_all(self._offers[self.title])
        pars = {name: level.header.par for name, level in levels.items() if level.header.par}
        players = tuple(self.names[: self.playing])
        match = Match(title=self.title, players=players, holes=(*pars,), pars=(*pars.values(),))
        self._leave_for(match, None)

    def _leave_for(self, match: Match, path: Path | None) -> None:
        self.app.pop()
        self._start(match, path)

    def choose(self, index: int) -> None:
        self._items()[index].choose()

    def on_action(self, name: str) -> None:
        if name not in ("up", "down"):
            return super().on_action(name)
        lengths = [len(row) for _, row in self._rows()]
        starts = [sum(lengths[:row]) for row in range(len(lengths))]
        row = sum(start <= self.selected for start in starts) - 1
        to = (row + (1 if name == "down" else -1)) % len(starts)
        self.selected = starts[to] + min(self.selected - starts[row], lengths[to] - 1)
        return None

    def draw(self, canvas: Canvas) -> None:
        page, self.boxes = canvas.box.centred(912, 540), {}
        canvas.text("Play a round", (page.x, page.y + 20), 28, bold=True)
        canvas.paragraph(_RULES, (page.x, page.y + 48), page.width, 15, MUTED)
        for row, (heading, buttons) in enumerate(self._rows()):
            y = page.y + 146 + 104 * row
            canvas.text(heading, (page.x, y - 16), 12, MUTED, bold=True)
            pitch = (page.width + 8) / max(len(buttons), MAX_PLAYERS if heading else 0)
            for column, (item, on) in enumerate(buttons):
                index = len(self.boxes)
                self.boxes[index] = Box(page.x + column * pitch, y, pitch - 8, 56)
                draw_item(canvas, self.boxes[index], item, index == self.selected, on)

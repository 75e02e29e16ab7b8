"""Typing a line of text, over the scene that wants it."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from engine.ecs.entries import Action
from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.glyphs import carets
from engine.gfx.scripts import clusters, reads_leftwards, runs
from engine.gfx.theme import ACCENT, DANGER, GROUND, MUTED, TEXT, fade
from engine.notices import notify
from engine.ui import widgets
from engine.ui.app import Pointer, Scene

SIZE, PAD = 12.5, 7

_LINE, _MOST_LINES, _LONGEST = 17, 8, 2000
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.035
_MOVES = {"left": -1, "right": 1, "home": -_LONGEST, "end": _LONGEST}


class TextField(Scene):
    """It starts with all its text selected.

    `attempt` sees the text after every change, and returns what is wrong with it or "".
    `finish` is called once the field has closed: with 0, with 1 for Tab, or with None if the
    user gave up. With a `title` it is a dialog, and otherwise it lies at `box`.
    """

    overlay = uses_up_keys = takes_links = True
    actions = (
        *(Action(name, (name.upper(),)) for name in (*_MOVES, "up", "down", "delete")),
        *(Action(name, (name.upper(),)) for name in ("enter", "tab", "escape")),
        Action("all", ("CTRL+A",)),
    )

    def __init__(
        self,
        text: str,
        attempt: Callable[[str], str],
        finish: Callable[[int | None], object],
        *,
        box: Box | None = None,
        title: str = "",
        about: str = "",
    ) -> None:
        self.text, self.caret, self.selected, self.fault = text, len(text), True, ""
        self._attempt, self._finish = attempt, finish
        self._box = self._shown = box or Box(0, 0, 420, 30)
        self.title, self._about = title, about
        self._places: list[Spot] = []
        self._age, self._held, self._next_repeat = 0.0, "", 0.0

    @property
    def note(self) -> str:
        return self.fault or self._about

    def on_text(self, text: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        if self.selected:
            before = after = ""
        self._edit(before[:-1] if text == "\b" else before + text, after)

    def _edit(self, before: str, after: str) -> None:
        if len(before + after) <= max(_LONGEST, len(self.text)):
            self.text, self.caret, self.selected = before + after, len(before), False
            self.fault = self._attempt(self.text)
        else:
            notify(f"That is too long: a field holds up to {_LONGEST:,} characters.")

    def on_action(self, name: str) -> None:
        self._held, self._next_repeat = name, self._age + _REPEAT_AFTER
        if name == "escape":
            self._end(None)
        elif name in ("enter", "tab"):
            if not self.fault:
                self._end(int(name == "tab"))
        elif name == "all":
            self.selected = True
        else:
            self._steer(name)

    def _steer(self, name: str) -> None:
        if name in _MOVES:
            step = _MOVES[name] * (_LONGEST if self.selected else 1)
            backwards = name in ("left", "right") and reads_leftwards(self.text)
            self.caret, self.selected = self._stop(-step if backwards else step), False
        elif name in ("up", "down") and self.caret < len(self._places):
            x, y = self._places[self.caret]
            self._move_to((x, y + (_LINE if name == "down" else -_LINE)))
        elif name == "delete" and self.selected:
            self._edit("", "")
        elif name == "delete":
            self._edit(self.text[: self.caret], self.text[self._stop(1) :])

    def _stop(self, steps: int) -> int:
        """Where the caret would be, some whole letters on."""
        stops = list(accumulate(map(len, clusters(self.text)), initial=0))
        return stops[min(max(bisect_left(stops, self.caret) + steps, 0), len(stops) - 1)]

    def on_release(self, name: str) -> None:
        self._held = ""

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._held and self._age >= self._next_repeat:
            self._next_repeat = self._age + _REPEAT_EVERY
            self._steer(self._held)

    def _move_to(self, spot: Spot) -> None:
        away = [(round(abs(y - spot[1]) / _LINE), abs(x - spot[0])) for x, y in self._places]
        self.caret, self.selected = min(away.index(min(away)), len(self.text)), False

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press" and self._places:
            if self._shown.holds(pointer.at):
                self._move_to(pointer.at)
            elif not self.title:
                self._end(None if self.fault else 0)
                self.app.point(pointer)

    def may_quit(self) -> bool:
        self._end(None if self.fault or self.title else 0)
        return True

    def _end(self, step: int | None) -> None:
        self.app.pop()
        self._finish(step)

    def _lines(self, width: float) -> list[str]:
        """Broken after a space where there is one. No character is dropped."""
        lines, used = [""], 0.0
        for run in runs(self.text):
            if (used := used + text_width(run, SIZE)) > width and run != " ":
                cut = lines[-1].rfind(" ") + 1 or len(lines[-1])
                lines[-1:] = lines[-1][:cut], lines[-1][cut:]
                used = text_width(lines[-1] + run, SIZE)
            lines[-1] += run
        return lines

    def draw(self, canvas: Canvas) -> None:
        lines = self._lines(self._box.width - 2 * PAD - 2)
        shown = min(len(lines), _MOST_LINES)
        box = self._box._replace(height=max(self._box.height, shown * _LINE + 8))
        note = self.note
        if self.title:
            below = max(widgets.paragraph_height(note, box.width, 12), 36)
            page = widgets.dialog(canvas, box.width + 56, box.height + below + 122)
            canvas.text(self.title, (page.x + 28, page.y + 36), 20, bold=True)
            box = box._replace(x=page.x + 28, y=page.y + 64)
            keys = [(["ENTER"], "Done"), (["ESCAPE"], "Cancel")]
            widgets.hints(canvas, keys, Box(page.x, page.bottom - 44, page.width, 36))
            self._draw_note(canvas, note, (box.x, box.bottom + 8), box.width)
        else:
            box = box._replace(y=min(box.y, canvas.box.bottom - box.height - 90))
            if note:
                width = max(box.width, 300 if len(note) > 160 else 200)
                tall = widgets.paragraph_height(note, width - 2 * PAD, 12) + 10
                widgets.panel(
                    canvas, under := Box(box.right - width, box.bottom + 3, width, tall), 6
                )
                self._draw_note(canvas, note, (under.x + PAD, under.y + 5), width - 2 * PAD)
        self._shown = box
        canvas.rect(box, GROUND, 5)
        canvas.rect(box, DANGER if self.fault else ACCENT, 5, stroke=1.5)
        self._draw_lines(canvas, lines, box, shown)

    def _draw_note(self, canvas: Canvas, note: str, at: Spot, width: float) -> None:
        canvas.paragraph(note, at, width, 12, DANGER if self.fault else MUTED)

    def _draw_lines(self, canvas: Canvas, lines: list[str], box: Box, shown: int) -> None:
        rows = [row for row, line in enumerate(lines) for _ in line] + [len(lines) - 1]
        first = max(rows[self.caret] - shown + 1, 0)
        top = box.centre[1] - (shown - 1) * _LINE / 2 if len(lines) == 1 else box.y + 4 + _LINE / 2
        self._places = []
        for row, line in enumerate(lines):
            x, y = box.x + PAD, top + (row - first) * _LINE
            if first <= row < first + shown:
                if self.selected:
                    canvas.rect(Box(x, y - 8, text_width(line, SIZE), 16), fade(ACCENT, 0.3), 2)
                canvas.text(line, (x, y), SIZE, TEXT)
            # The end of one line is the start of the next.
            self._places[-1:] = [(x + along, y) for along in carets(line, SIZE)]
        if self._held or self._age % 1 < 0.7:
            x, y = self._places[self.caret]
            canvas.rect(Box(x, y - 7, 1.3, 14), ACCENT)

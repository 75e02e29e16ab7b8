"""The best score on every hole, beside its par."""

from collections.abc import Mapping, Sequence

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED, RAISED, TEXT
from engine.ui import Notice, widgets
from games.picoputt.model.components import Course
from games.picoputt.view.narration import halves, to_par

_ROWS, _ROW, _HALF = 9, 32, 390


class Scorecard(Notice):
    def __init__(self, holes: Sequence[Course], best: Mapping[int, float]) -> None:
        self._holes, self._best = holes[: 2 * _ROWS], best

    def draw(self, canvas: Canvas) -> None:
        box = widgets.dialog(canvas, 2 * _HALF + 84, _ROWS * _ROW + 188)
        canvas.text("Scorecard", (box.x + 32, box.y + 38), 22, ACCENT, bold=True)
        for index, course in enumerate(self._holes):
            half, row = divmod(index, _ROWS)
            line = Box(box.x + 32 + half * (_HALF + 20), box.y + 88 + row * _ROW, _HALF, _ROW)
            columns = (line.right - 130, line.right - 75, line.right - 12)
            if row == 0:
                for x, title in zip(columns, ("PAR", "BEST", "TO PAR"), strict=True):
                    canvas.text(title, (x, line.y - 14), 11, MUTED, align="right")
            if row % 2 == 0:
                canvas.rect(line, RAISED, 5)
            y, score, par = line.centre[1], self._best.get(index), course.par or 0
            canvas.text(str(index + 1), (line.x + 26, y), 13, MUTED, align="right")
            canvas.text(course.name, (line.x + 38, y), 14, width=190)
            best, margin = ("–", "") if score is None else (halves(score), to_par(score, par))
            inks = (MUTED, TEXT, ACCENT if score is not None and score <= par else TEXT)
            for x, cell, ink in zip(columns, (halves(par), best, margin), inks, strict=True):
                canvas.text(cell, (x, y), 14, ink, align="right")
        canvas.text(self._total(), (box.centre[0], box.bottom - 70), 15, align="centre", bold=True)
        widgets.hints(canvas, [(["ESCAPE"], "Back")], Box(box.x, box.bottom - 46, box.width, 36))

    def _total(self) -> str:
        won = [index for index in self._best if index < len(self._holes)]
        if not won:
            return "Win a hole, outside practice mode, to put it on the card."
        score = sum(self._best[index] for index in won)
        par = sum(self._holes[index].par or 0 for index in won)
        count = f"{len(won)} of {len(self._holes)} holes won"
        return f"{count}, with {halves(score)} on par {halves(par)}: {to_par(score, par)}"

"""A golfer's card: a column for each hole, and a row for each player."""

from collections.abc import Mapping, Sequence

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, RAISED, TEXT, WARNING, fade
from engine.ui import Item
from games.picoputt.view.menus.cards import Card
from games.picoputt.view.narration import halves, to_par

Scores = Mapping[int, float]
"""By the hole's place on the card."""

_NINE, _NAMES, _TOTALS, _BETWEEN = 9, 150, 150, 12


class Scorecard(Card):
    """A score under par is ringed, and one over par is boxed."""

    width = 860.0

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        text: str,
        pars: Sequence[float],
        rows: Sequence[tuple[str, Scores]],
        turn: tuple[int, int] | None = None,
    ) -> None:
        """`turn` is the hole and the row that are to be played next."""
        super().__init__(title, items, text, ACCENT)
        self._pars, self.rows, self._turn = pars, rows, turn
        self._nines = range(0, len(pars), _NINE)
        self._pitch = min(38, 372 / (len(self._nines) * (len(rows) + 2)))

    def _block(self) -> float:
        return (len(self.rows) + 2) * self._pitch + _BETWEEN

    def body_height(self, width: float) -> float:
        return super().body_height(width) + len(self._nines) * self._block()

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        top = box.y + canvas.paragraph(self.text, (box.x, box.y), box.width, 15, align="centre")
        for block, first in enumerate(self._nines):
            y = top + _BETWEEN + block * self._block()
            self._draw_nine(canvas, Box(box.x, y, box.width, self._pitch), first)

    def _draw_nine(self, canvas: Canvas, line: Box, first: int) -> None:
        holes = range(first, min(first + _NINE, len(self._pars)))
        across, last = (line.width - _NAMES - _TOTALS) / _NINE, first == self._nines[-1]
        xs = [line.x + _NAMES + (column + 0.5) * across for column in range(len(holes))]
        sums = (line.right - 112, line.right - 42)
        canvas.rect(line._replace(height=self._block() - _BETWEEN), GROUND, 8)
        canvas.rect(line, RAISED, 8)
        heads = (
            ("Hole", [str(hole + 1) for hole in holes], ("Total", "To par")),
            ("Par", [halves(self._pars[hole]) for hole in holes], (halves(sum(self._pars)), "")),
        )
        for row, (name, cells, totals) in enumerate(heads):
            y = line.centre[1] + row * line.height
            canvas.text(name, (line.x + 14, y), 13, MUTED)
            for x, text in [*zip(xs, cells, strict=True), *zip(sums, totals * last, strict=False)]:
                canvas.text(text, (x, y), 13, MUTED, align="centre")
        for row, (name, scores) in enumerate(self.rows):
            y = line.centre[1] + (row + 2) * line.height
            canvas.rect(Box(line.x + 8, y - line.height / 2, line.width - 16, 1), fade(LINE, 0.6))
            ink = ACCENT if self._turn and self._turn[1] == row else TEXT
            canvas.text(name, (line.x + 14, y), 15, ink, bold=True, width=_NAMES - 16)
            for x, hole in zip(xs, holes, strict=True):
                cell = Box(x, y, 0, 0).centred(34, line.height - 5)
                if (hole, row) == self._turn:
                    canvas.rect(cell, fade(ACCENT, 0.3), 6)
                elif hole in scores:
                    _draw_score(canvas, cell, scores[hole], self._pars[hole])
            if last and scores:
                total, par = sum(scores.values()), sum(self._pars[hole] for hole in scores)
                canvas.text(halves(total), (sums[0], y), 17, align="centre", bold=True)
                ink = ACCENT if total <= par else WARNING
                canvas.text(to_par(total, par), (sums[1], y), 17, ink, align="centre", bold=True)


def _draw_score(canvas: Canvas, cell: Box, score: float, par: float) -> None:
    ink = ACCENT if score < par else WARNING if score > par else TEXT
    if score != par:
        canvas.rect(cell, fade(ink, 0.7), cell.height / 2 if score < par else 0, stroke=1.3)
    canvas.text(halves(score), cell.centre, 14, ink, align="centre", bold=True)

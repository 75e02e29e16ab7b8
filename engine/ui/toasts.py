"""Notices and faults, drawn over whatever scene is showing."""

from engine import notices
from engine.gfx import Box, Canvas
from engine.gfx.theme import DANGER, TEXT, WARNING, Colour
from engine.notices import faults
from engine.ui import widgets

_WIDTH, _SIZE, _MOST_LINES = 780, 13, 5


class Toasts:
    def __init__(self) -> None:
        self._text, self._left = "", 0.0

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0:
            self._text = notices.unread.popleft() if notices.unread else ""
            # Long enough to read.
            self._left = min(2.5 + len(self._text) / 25, 12) if self._text else 0

    def draw(self, canvas: Canvas) -> None:
        y = 64.0
        for text in list(dict.fromkeys(faults.values()))[:2]:
            y = _card(canvas, "✗", text, DANGER, y)
        if self._text:
            _card(canvas, "!", self._text, WARNING, y)


def _card(canvas: Canvas, mark: str, text: str, colour: Colour, y: float) -> float:
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        text = "\n".join([*lines[: _MOST_LINES - 2], "…", lines[-1]])
    height = widgets.paragraph_height(text, _WIDTH - 56, _SIZE) + 20
    box = Box(canvas.box.centre[0] - _WIDTH / 2, y, _WIDTH, height)
    widgets.panel(canvas, box)
    canvas.rect(box._replace(width=4), colour, 2)
    canvas.text(mark, (box.x + 22, box.y + 19), 15, colour, align="centre", bold=True)
    canvas.paragraph(text, (box.x + 40, box.y + 10), _WIDTH - 56, _SIZE, TEXT)
    return box.bottom + 8

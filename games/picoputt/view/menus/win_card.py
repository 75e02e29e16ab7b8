"""The reward for a win: medals, and the explanation."""

from collections.abc import Sequence

from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, TEXT, ease, fade, mix, rgb
from engine.ui import Item, widgets
from games.picoputt.model.components import Course
from games.picoputt.model.medals import Award, medals
from games.picoputt.view.menus.cards import Card
from games.picoputt.view.narration import halves

GOLD = rgb(0xFFCF4A)
_LOOKS = {"Finished": (rgb(0xD9925B), "✓"), "Par": (rgb(0xCFD9EA), "⚑"), "Best known": (GOLD, "★")}
_MEDALS, _PAD = 138, 18


def draw_medal(canvas: Canvas, medal: Award, at: Spot, radius: float) -> None:
    metal, mark = _LOOKS[medal.name]
    if medal.earned:
        canvas.circle(at, radius, metal)
        canvas.circle(at, 0.84 * radius, mix(metal, GROUND, 0.3), stroke=radius / 16)
    else:
        canvas.circle(at, radius, LINE, stroke=max(radius / 14, 1.2))
    ink = mix(metal, GROUND, 0.75) if medal.earned else LINE
    # In whole sizes, as each size takes room among the glyphs.
    canvas.text(mark, at, max(2 * round(radius / 2), 8), ink, align="centre")


class WinCard(Card):
    width = 880.0

    def __init__(
        self, title: str, items: Sequence[Item], text: str, course: Course, score: float, note: str
    ) -> None:
        """`note` says what becomes of the explanation."""
        super().__init__(title, items, text, ACCENT)
        self._course, self._medals, self._note = course, medals(course, score), note
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def body_height(self, width: float) -> float:
        page = widgets.paragraph_height(self._course.explanation, width - 2 * _PAD, 15)
        return super().body_height(width) + _MEDALS + (page and page + 58)

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        top = box.y + canvas.paragraph(self.text, (box.x, box.y), box.width, 15, align="centre")
        for index, medal in enumerate(self._medals):
            x = box.centre[0] + 150 * (index - (len(self._medals) - 1) / 2)
            grown = ease(3 * self._age - 0.7 * index) if medal.earned else 0
            draw_medal(canvas, medal._replace(earned=False), (x, top + 54), 32)
            if grown:
                canvas.circle((x, top + 54), 34, fade(_LOOKS[medal.name][0], 0.5 * grown), blur=14)
                draw_medal(canvas, medal, (x, top + 54), 33 * grown)
            label = medal.name + ("" if medal.needs is None else f" {halves(medal.needs)}")
            ink = TEXT if medal.earned else MUTED
            canvas.text(label, (x, top + 108), 13, ink, align="centre", bold=medal.earned)
        if self._course.explanation:
            page = Box(box.x, top + _MEDALS, box.width, box.bottom - top - _MEDALS)
            canvas.rect(page, GROUND, 10)
            inner, heading = page.inset(_PAD), self._course.effect or "Why it works"
            canvas.text(heading, (inner.x, page.y + 24), 17, GOLD, bold=True, width=420)
            canvas.text(self._note, (inner.right, page.y + 24), 12, MUTED, align="right")
            canvas.paragraph(self._course.explanation, (inner.x, page.y + 42), inner.width, 15)

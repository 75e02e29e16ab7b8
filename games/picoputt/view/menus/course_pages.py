"""A full page with a tab for each course, and its holes as things to choose."""

from collections.abc import Sequence
from functools import partial

from engine.ecs import Action
from engine.files.levels import Level
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, MUTED, PANEL, RAISED, TEXT
from engine.ui import Chooser, Hotspot, Hotspots, Item, Pointer
from games.picoputt.model.components import Course
from games.picoputt.view.menus.cards import draw_item
from games.picoputt.view.records import TITLES, bests, courses, load_all

_TABS = (Action("earlier", ("BRACKETLEFT",)), Action("later", ("BRACKETRIGHT", "TAB")))


class CoursePage(Chooser):
    actions: Sequence[Action] = (*Chooser.actions, *_TABS)
    heading = ""
    length = 18
    """The most holes on the screen at once."""

    def __init__(self, level: str) -> None:
        """It opens at this level, if that is in a course."""
        super().__init__(1)
        self._courses, self.best, self.hotspots = courses(), bests(), Hotspots()
        self.show(next((it for it, names in self._courses.items() if level in names), "tour"))
        self.selected = self.names.index(level) if level in self.names else 0

    def show(self, course: str) -> None:
        self.course = course
        self.levels: dict[str, Level[Course]] = load_all(self._courses[course])
        self.names, self.boxes = list(self.levels), {}
        self.count, self.selected = max(len(self.names), 1), 0

    def tally(self) -> str:
        raise NotImplementedError

    def draw_holes(self, canvas: Canvas, room: Box, shown: range) -> None:
        raise NotImplementedError

    def on_action(self, name: str) -> None:
        if name in ("earlier", "later"):
            order = list(self._courses)
            self.show(order[(order.index(self.course) + (name == "later") * 2 - 1) % len(order)])
        elif self.names or name == "back":
            super().on_action(name)

    def on_pointer(self, pointer: Pointer) -> None:
        if not self.hotspots.point(pointer):
            super().on_pointer(pointer)

    def _turn_page(self) -> None:
        following = (self.selected // self.length + 1) * self.length
        self.selected = following if following < self.count else 0

    def _button(self, canvas: Canvas, box: Box, item: Item) -> None:
        over = self.hotspots.add(item.label, Hotspot(box, item.choose, ([], "")))
        draw_item(canvas, box, item, over)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(min(canvas.box.width - 36, 1180), min(canvas.box.height, 700))
        self.hotspots.named, self.boxes = {}, {}
        canvas.text(self.heading, (page.x, page.y + 36), 26, bold=True)
        back = Box(page.right - 120, page.y + 12, 120, 46)
        self._button(canvas, back, Item("Back", self.back, "ESCAPE"))
        canvas.text(self.tally(), (back.x - 18, page.y + 36), 14, MUTED, align="right")
        x = page.x
        for course in self._courses:
            title, chosen = TITLES[course], course == self.course
            tab = Box(x, page.y + 66, text_width(title, 15, True) + 40, 46)
            over = self.hotspots.add(title, Hotspot(tab, partial(self.show, course), ([], "")))
            canvas.rect(tab, RAISED if chosen or over else PANEL, 9)
            canvas.text(title, tab.centre, 15, TEXT if chosen else MUTED, align="centre", bold=True)
            if chosen:
                canvas.rect(Box(tab.x + 14, tab.bottom - 5, tab.width - 28, 3), ACCENT, 1.5)
            x = tab.right + 6
        shown, place = self.page(self.length)
        if place:
            more = Box(page.right - 150, page.y + 66, 150, 46)
            self._button(canvas, more, Item(f"{place} →", self._turn_page))
        elif len(self._courses) > 1 and not canvas.keyless:
            canvas.text("Tab changes course", (page.right, page.y + 89), 12, MUTED, align="right")
        if self.names:
            self.draw_holes(canvas, Box(page.x, page.y + 124, page.width, page.height - 138), shown)

"""A pack as a student sees it: the brief, the tasks of both games in order, and Hand in."""

from dataclasses import dataclass

from engine import EngineError
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, GROUND, LINE, MUTED, PANEL, TEXT, WARNING, Colour
from engine.mods.packs import LEVELS, Pack, Task
from engine.notices import reported
from engine.saves.hand_ins import best_attempt
from engine.ui import Chooser, Pointer, Scene, widgets
from engine.ui.hand_in import hand_in
from games.classroom.subjects import subject_of
from games.picoputt.view.narration import halves
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.solver_startup import start_solver
from games.quantris import plugin as quantris
from games.quantris.model.forge import Medal
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen

_ROWS, _ROW, _BRIEF = 8, 54, 330
_BUTTONS = ("Hand in", "Back")


@dataclass(frozen=True)
class _Standing:
    title: str
    about: str
    result: str
    colour: Colour
    won: bool = False


def _standing(task: Task, pack: Pack) -> _Standing:
    try:
        subject = subject_of(task, pack)
        heading = subject.heading(task, subject.registry())
    except EngineError:
        return _Standing(task.short, "Choose it to see why", "✗ Broken", DANGER)
    about = subject.registry.game.title() + (f" · par {halves(heading.par)}" if heading.par else "")
    if not (attempt := best_attempt(task)):
        return _Standing(heading.title, about, "", MUTED)
    if not (replay := attempt.replay).won:
        return _Standing(heading.title, about, "Not won yet", MUTED)
    if replay.source != heading.document.text:
        return _Standing(heading.title, about, "Changed since you won", WARNING)
    if replay.options.get("practice"):
        return _Standing(heading.title, about, "Won only in practice", WARNING)
    if task.shelf == LEVELS:
        result = f"Won in {halves(replay.score)}"
    else:
        medal = Medal.of(replay.score) if heading.par else None
        result = f"{medal.name.title()} medal" if medal else "Solved"
    return _Standing(heading.title, about, f"✓ {result}", ACCENT, won=True)


def _scene(task: Task) -> Scene:
    if task.shelf == LEVELS:
        return start_solver(None, Navigator(task.name).play)
    return PuzzleScreen(open_world("puzzle", None, load_puzzle(task.name, quantris.registry())))


class AssignmentScreen(Chooser):
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._standings = [_standing(task, pack) for task in pack.tasks]
        self._stale, self._first = False, 0
        todo = (index for index, each in enumerate(self._standings) if not each.won)
        super().__init__(len(pack.tasks) + len(_BUTTONS), selected=next(todo, len(pack.tasks)))
        self._scroll_to(self.selected)

    def _scroll_to(self, index: int) -> None:
        """Its neighbours show too, so that a long list can be walked by touch."""
        first = max(min(self._first, index - 1), index + 2 - _ROWS)
        self._first = max(min(first, len(self._standings) - _ROWS), 0)

    def on_action(self, name: str) -> None:
        super().on_action(name)
        self._scroll_to(self.selected)

    def on_pointer(self, pointer: Pointer) -> None:
        super().on_pointer(pointer)
        if pointer.kind in ("wheel", "release"):
            self._scroll_to(self.selected)

    def update(self, seconds: float) -> None:
        if self._stale:
            self._standings = [_standing(task, self._pack) for task in self._pack.tasks]
            self._stale = False

    def choose(self, index: int) -> None:
        tasks = self._pack.tasks
        if index == len(tasks):
            hand_in(self.app, self._pack)
        elif index > len(tasks):
            self.back()
        else:
            self._stale = True
            with reported():
                subject = subject_of(tasks[index], self._pack)
                subject.heading(tasks[index], subject.registry())
                self.app.push(_scene(tasks[index]))

    def draw(self, canvas: Canvas) -> None:
        page, count = canvas.box.centred(880, 580), len(self._standings)
        canvas.text(self._pack.title, (page.x, page.y + 44), 34, bold=True, width=page.width - 170)
        won = sum(each.won for each in self._standings)
        corner = (page.right, page.y + 36)
        canvas.text(f"{won} of {count} won", corner, 15, MUTED, align="right")
        widgets.bar(canvas, Box(page.right - 150, page.y + 52, 150, 6), won / count, ACCENT)
        top, brief = page.y + 92, self._pack.manifest.brief.strip()
        room = _ROWS * _ROW - 60
        sizes = (
            it for it in (16, 14, 12, 10) if widgets.paragraph_height(brief, _BRIEF, it) < room
        )
        canvas.paragraph(brief, (page.x, top), _BRIEF, next(sizes, 8), MUTED)
        self.boxes = {}
        self._draw_tasks(canvas, Box(page.x + _BRIEF + 36, top, page.width - _BRIEF - 36, _ROW - 6))
        for place, label in enumerate(_BUTTONS):
            box = Box(page.x + place * (_BRIEF + 10) / 2, top + room + 10, (_BRIEF - 10) / 2, 44)
            self.boxes[count + place] = box
            widgets.button(canvas, box, label, self.selected == count + place)
        keys = [(["UP", "DOWN"], "Choose"), (["ENTER"], "Open"), (["ESCAPE"], "Back")]
        widgets.hints(canvas, keys, Box(page.x, page.bottom - 40, page.width, 36))

    def _draw_tasks(self, canvas: Canvas, row: Box) -> None:
        count = len(self._standings)
        first = self._first
        for place, each in enumerate(self._standings[first : first + _ROWS]):
            self.boxes[first + place] = box = row._replace(y=row.y + place * _ROW)
            chosen, y = first + place == self.selected, box.centre[1]
            ink, faint, colour = (GROUND,) * 3 if chosen else (TEXT, MUTED, each.colour)
            canvas.rect(box, ACCENT if chosen else PANEL, 9)
            canvas.text(str(first + place + 1), (box.x + 24, y), 17, faint, align="centre")
            used = canvas.text(each.result, (box.right - 16, y), 14, colour, align="right")
            room = box.width - 76 - used
            canvas.text(each.title, (box.x + 48, y - 8), 16, ink, bold=True, width=room)
            canvas.text(each.about, (box.x + 48, y + 11), 12, faint, width=room)
        if count > _ROWS:
            share = (_ROWS * _ROW - 6) / count
            canvas.rect(Box(row.right + 8, row.y + first * share, 4, _ROWS * share), LINE, 2)

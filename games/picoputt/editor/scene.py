"""The editor's screen: its layout, its keys and its menu."""

from collections.abc import Callable
from functools import partial

from engine import EngineError
from engine.core.levels import Level
from engine.core.registry import Action
from engine.shell.app import Pointer, Scene
from engine.shell.canvas import Canvas
from engine.shell.help import HELP, Help, key_hints
from engine.shell.hotspots import Hotspots
from engine.shell.layout import Box
from engine.shell.menu import Item, Menu
from games.picoputt.components import Course
from games.picoputt.editor import bars, inspector
from games.picoputt.editor.board import Board
from games.picoputt.editor.desk import Desk
from games.picoputt.editor.draft import Draft
from games.picoputt.editor.filing import Filing, error_page
from games.picoputt.editor.overlay import Overlay
from games.picoputt.editor.palette import draw_palette
from games.picoputt.editor.par import Par
from games.picoputt.editor.plan import Piece
from games.picoputt.editor.playtest import TEST, PlayTest
from games.picoputt.editor.snapping import TURN

_HOW = (
    "Pick a thing from the row at the bottom, then click the course to place it or drag to size "
    "it. Drag a thing to move it, its squares to resize it and its round knob to turn it. Drag "
    "across empty ground to select several. The panel holds the keys of the selection, or with "
    "none those of the level: click a value to type, or roll the wheel over a number."
)
_ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, 1), "DOWN": (0, -1)}
_MARGIN, _HEAD, _FOOT = 14, 56, 34
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07


class Editor(Scene):
    def __init__(self, draft: Draft, backend: str) -> None:
        self.draft, self.desk = draft, Desk(draft)
        self.hotspots = Hotspots()
        self.board = Board(self.desk, self._placed)
        self.filing = Filing(self, self.desk, self._switch)
        self._test = PlayTest(draft.registry, backend, self.desk.set_par)
        self.par = Par(self, self.desk, self._test)
        self._overlay = Overlay(self.desk, self.board)
        self._inspector = inspector.Inspector(self.desk, self.hotspots, self.filing.choose_picture)
        repeating, single = self._repeating_keys(), self._single_keys()
        self.actions = (*single, *repeating)
        self._commands = {action.name: run for action, run in (single | repeating).items()}
        self._repeats = {action.name for action in repeating}
        self._held: tuple[str, float] | None = None

    def _single_keys(self) -> dict[Action, Callable[[], object]]:
        desk, filing = self.desk, self.filing
        return {
            TEST: partial(self._with_level, lambda level: self._test.play(self.app, level)),
            Action("par", ("P",), "Ask the solver for a par"): self._ask_par,
            Action("save", ("CTRL+S",), "Save"): filing.save,
            Action("open", ("CTRL+O",), "Open"): filing.choose_level,
            Action("new", ("CTRL+N",), "New level"): partial(filing.open, None),
            Action("snap", ("G",), "Snapping"): desk.next_step,
            Action("pan", ("SPACE",), "Hold to drag the view"): self._start_panning,
            Action("fit", ("0", "HOME"), "Show the whole course"): self.board.zoom.reset,
            Action("again", ("A",), "Place another"): lambda: desk.arm(desk.last_tool),
            Action("duplicate", ("CTRL+D",), "Duplicate"): desk.duplicate,
            Action("delete", ("DELETE", "BACKSPACE"), "Delete"): desk.delete,
            Action("all", ("CTRL+A",), "Select everything"): desk.select_all,
            Action("next", ("TAB",), "Select the next thing"): desk.select_next,
            Action("form", ("ENTER",), "Type in the form"): lambda: self._inspector.edit(self.app),
            Action("escape", ("ESCAPE",), "Let go, or the menu"): self._escape,
            Action("menu"): self._show_menu,
            Action("problem"): desk.select_problem,
            HELP: self._show_help,
        }

    def _repeating_keys(self) -> dict[Action, Callable[[], object]]:
        desk = self.desk
        return {
            Action("undo", ("CTRL+Z",), "Undo"): self.draft.undo,
            Action("redo", ("CTRL+Y",), "Redo"): self.draft.redo,
            Action("anticlockwise", ("Q",), "Turn anticlockwise"): partial(desk.turn, TURN),
            Action("clockwise", ("E",), "Turn clockwise"): partial(desk.turn, -TURN),
            Action("smaller", ("BRACKETLEFT", "MINUS"), "Smaller"): partial(desk.scale, 1 / 1.1),
            Action("larger", ("BRACKETRIGHT", "EQUAL"), "Larger"): partial(desk.scale, 1.1),
            **{Action(key, (key,)): partial(desk.nudge, *way) for key, way in _ARROWS.items()},
        }

    def on_action(self, name: str) -> None:
        if not self.board.busy:
            self._held = (name, self.desk.clock + _REPEAT_AFTER) if name in self._repeats else None
            self.run(name)
        elif name == "escape":
            self.board.cancel()

    def run(self, name: str) -> None:
        self._commands[name]()

    def on_release(self, name: str) -> None:
        self._held = None
        self.board.panning &= name != "pan"

    def _start_panning(self) -> None:
        self.board.panning = True

    def on_pointer(self, pointer: Pointer) -> None:
        if self.board.busy:
            self.board.point(pointer)
        elif self._inspector.scroll(pointer) or self.hotspots.point(pointer):
            self.board.pointer = None
        else:
            self.board.point(pointer)

    def on_blur(self) -> None:
        if self.board.busy:
            self.board.cancel()

    def update(self, seconds: float) -> None:
        self.desk.clock += seconds
        self.board.catch_up()
        if self.board.busy:
            return
        if self._held and self.desk.clock >= self._held[1]:
            self._held = (self._held[0], self.desk.clock + _REPEAT_EVERY)
            self.run(self._held[0])
        self.par.poll()

    def _placed(self, piece: Piece) -> None:
        for name, key in piece.keys.items():
            if key.required and key.is_picture:
                self.filing.choose_picture(piece, name)
                return

    def _with_level(self, use: Callable[[Level[Course]], object]) -> None:
        """Go on with the level as the game would load it, or else show what is in the way."""
        self.desk.stage.follow(self.draft.plan)
        if self.desk.stage.problems:
            self.desk.select_problem()
            self.desk.notify("Mend what is marked in red first.")
            return
        try:
            use(self.draft.level())
        except EngineError as error:
            self.app.push(error_page("It cannot be played", error))

    def _ask_par(self) -> None:
        if not self.par.stop():
            self._with_level(self.par.start)

    def _escape(self) -> None:
        if self.desk.tool or self.draft.selected:
            self.desk.tool, self.draft.selection = None, set()
        else:
            self._show_menu()

    def _show_menu(self) -> None:
        filing, app = self.filing, self.app
        last = "Quit" if app.scenes[0] is self else "Leave the editor"
        items = [
            Item("Keep editing", key="ESCAPE"),
            Item("Save", filing.save, "S"),
            Item("Save under a new name", filing.save_as, "A"),
            Item("New level", partial(filing.open, None), "N"),
            Item("Open a level", filing.choose_level, "O"),
            Item("How to edit", self._show_help, "H", stays=True),
            Item(last, partial(filing.leave, partial(app.leave, self)), "Q"),
        ]
        app.push(Menu("Level editor", items))

    def _show_help(self) -> None:
        keys = [*key_hints(self.actions), (list(_ARROWS), "Nudge"), (["Wheel"], "Zoom")]
        self.app.push(Help("How to edit a level", _HOW, keys))

    def _switch(self, draft: Draft) -> None:
        self.app.replace(self, Editor(draft, self._test.backend))

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            while self.app.top is not self:
                self.app.pop()
            self.filing.leave(self.app.quit)
        return not self.draft.unsaved

    def draw(self, canvas: Canvas) -> None:
        self.desk.stage.follow(self.draft.plan)
        self.hotspots.named.clear()
        if self.app.top is not self:
            self.hotspots.pointer, self.board.pointer = (-1, -1), None
        page = canvas.box.inset(_MARGIN, 0)
        body = Box(page.x, _HEAD, page.width, page.height - _HEAD - _FOOT)
        palette = draw_palette(canvas, self.hotspots, self.desk, body)
        body = body._replace(height=palette.y - body.y - 10)
        side = Box(body.right - inspector.WIDTH, body.y, inspector.WIDTH, body.height)
        self._overlay.draw(canvas, body._replace(width=side.x - body.x - 10).inset(3))
        self._inspector.draw(canvas, self.app, side)
        head, foot = page._replace(height=_HEAD), Box(page.x, palette.bottom, page.width, _FOOT)
        bars.draw_head(canvas, self.hotspots, self.desk, head, self.run, self.par.label)
        bars.draw_messages(canvas, self.desk, self.board.zoom.visible, self.par.status)
        if self.app.top is self:
            bars.draw_foot(canvas, self.hotspots, self.desk, self.board, foot)

    def close(self) -> None:
        self.filing.rescue()
        self.par.stop()
        self._overlay.close()
        self.desk.stage.close()

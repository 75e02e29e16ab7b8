"""The editor's screen: its layout, its keys and its menu."""

from collections.abc import Callable
from functools import partial

from engine import EngineError
from engine.ecs import Action
from engine.files.levels import Level
from engine.gfx import Box, Canvas
from engine.ui import HELP, Help, Hotspots, Item, Menu, Pointer, Scene, key_hints
from engine.ui.sharing import share
from games.picoputt.model.components import Course
from games.picoputt.view.editor import bars, inspector
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.file_dialogs import FileDialogs, error_page
from games.picoputt.view.editor.gestures import Gestures
from games.picoputt.view.editor.overlay import Overlay
from games.picoputt.view.editor.palette import draw_palette
from games.picoputt.view.editor.par_search import ParSearch
from games.picoputt.view.editor.plan import Sketch
from games.picoputt.view.editor.playtest import TEST, PlayTest
from games.picoputt.view.editor.snapping import TURN
from games.picoputt.view.shares import level_link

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
        self.draft, self.editing = draft, Editing(draft)
        self.hotspots = Hotspots()
        self.gestures = Gestures(self.editing, self._placed)
        self.dialogs = FileDialogs(self, self.editing, self._switch)
        self._test = PlayTest(draft.registry, backend, self.editing.set_par)
        self.par = ParSearch(self, self.editing, self._test)
        self._overlay = Overlay(self.editing, self.gestures)
        choose = self.dialogs.choose_picture
        self._inspector = inspector.Inspector(self.editing, self.hotspots, choose)
        repeating, single = self._repeating_keys(), self._single_keys()
        self.actions = (*single, *repeating)
        self._commands = {action.name: run for action, run in (single | repeating).items()}
        self._repeats = {action.name for action in repeating}
        self._held: tuple[str, float] | None = None

    def _single_keys(self) -> dict[Action, Callable[[], object]]:
        editing, dialogs = self.editing, self.dialogs
        return {
            TEST: partial(self._with_level, lambda level: self._test.play(self.app, level)),
            Action("par", ("P",), "Ask the solver for a par"): self._ask_par,
            Action("save", ("CTRL+S",), "Save"): dialogs.save,
            Action("open", ("CTRL+O",), "Open"): dialogs.choose_level,
            Action("new", ("CTRL+N",), "New level"): partial(dialogs.open, None),
            Action("snap", ("G",), "Snapping"): editing.next_step,
            Action("pan", ("SPACE",), "Hold to drag the view"): self._start_panning,
            Action("fit", ("0", "HOME"), "Show the whole course"): self.gestures.zoom.reset,
            Action("again", ("A",), "Place another"): lambda: editing.arm(editing.last_tool),
            Action("duplicate", ("CTRL+D",), "Duplicate"): editing.duplicate,
            Action("delete", ("DELETE", "BACKSPACE"), "Delete"): editing.delete,
            Action("all", ("CTRL+A",), "Select everything"): editing.select_all,
            Action("next", ("TAB",), "Select the next thing"): editing.select_next,
            Action("form", ("ENTER",), "Type in the form"): lambda: self._inspector.edit(self.app),
            Action("escape", ("ESCAPE",), "Let go, or the menu"): self._escape,
            Action("menu"): self._show_menu,
            Action("problem"): editing.select_problem,
            HELP: self._show_help,
        }

    def _repeating_keys(self) -> dict[Action, Callable[[], object]]:
        editing = self.editing
        return {
            Action("undo", ("CTRL+Z",), "Undo"): self.draft.undo,
            Action("redo", ("CTRL+Y",), "Redo"): self.draft.redo,
            Action("anticlockwise", ("Q",), "Turn anticlockwise"): partial(editing.turn, TURN),
            Action("clockwise", ("E",), "Turn clockwise"): partial(editing.turn, -TURN),
            Action("smaller", ("BRACKETLEFT", "MINUS"), "Smaller"): partial(editing.scale, 1 / 1.1),
            Action("larger", ("BRACKETRIGHT", "EQUAL"), "Larger"): partial(editing.scale, 1.1),
            **{Action(key, (key,)): partial(editing.nudge, *way) for key, way in _ARROWS.items()},
        }

    def on_action(self, name: str) -> None:
        if not self.gestures.busy:
            due = self.editing.clock + _REPEAT_AFTER
            self._held = (name, due) if name in self._repeats else None
            self.run(name)
        elif name == "escape":
            self.gestures.cancel()

    def run(self, name: str) -> None:
        self._commands[name]()

    def on_release(self, name: str) -> None:
        self._held = None
        self.gestures.panning &= name != "pan"

    def _start_panning(self) -> None:
        self.gestures.panning = True

    def on_pointer(self, pointer: Pointer) -> None:
        if self.gestures.busy:
            self.gestures.point(pointer)
        elif self._inspector.scroll(pointer) or self.hotspots.point(pointer):
            self.gestures.pointer = None
        else:
            self.gestures.point(pointer)

    def on_blur(self) -> None:
        if self.gestures.busy:
            self.gestures.cancel()

    def update(self, seconds: float) -> None:
        self.editing.clock += seconds
        self.gestures.catch_up()
        if self.gestures.busy:
            return
        if self._held and self.editing.clock >= self._held[1]:
            self._held = (self._held[0], self.editing.clock + _REPEAT_EVERY)
            self.run(self._held[0])
        self.par.poll()

    def _placed(self, sketch: Sketch) -> None:
        for name, key in sketch.keys.items():
            if key.required and key.is_picture:
                self.dialogs.choose_picture(sketch, name)
                return

    def _with_level(self, use: Callable[[Level[Course]], object]) -> None:
        """Go on with the level as the game would load it, or else show what is in the way."""
        self.editing.live.follow(self.draft.plan)
        if self.editing.live.problems:
            self.editing.select_problem()
            self.editing.notify("Mend what is marked in red first.")
            return
        try:
            use(self.draft.level())
        except EngineError as error:
            self.app.push(error_page("It cannot be played", error))

    def _ask_par(self) -> None:
        if not self.par.stop():
            self._with_level(self.par.start)

    def _escape(self) -> None:
        if self.editing.tool or self.draft.selected:
            self.editing.tool, self.draft.selection = None, set()
        else:
            self._show_menu()

    def _show_menu(self) -> None:
        dialogs, app = self.dialogs, self.app
        last = "Quit" if app.scenes[0] is self else "Leave the editor"
        items = [
            Item("Keep editing", key="ESCAPE"),
            Item("Save", dialogs.save, "S"),
            Item("Save under a new name", dialogs.save_as, "A"),
            Item("New level", partial(dialogs.open, None), "N"),
            Item("Open a level", dialogs.choose_level, "O"),
            Item("Share", partial(self._with_level, self._share), "C"),
            Item("How to edit", self._show_help, "H", stays=True),
            Item(last, partial(dialogs.leave, partial(app.leave, self)), "Q"),
        ]
        app.push(Menu("Level editor", items))

    def _share(self, level: Level[Course]) -> None:
        share(self.app, {"This level": partial(level_link, level.document)})

    def _show_help(self) -> None:
        keys = [*key_hints(self.actions), (list(_ARROWS), "Nudge"), (["Wheel"], "Zoom")]
        self.app.push(Help("How to edit a level", _HOW, keys))

    def _switch(self, draft: Draft) -> None:
        self.app.replace(self, Editor(draft, self._test.backend))

    def may_quit(self) -> bool:
        if self.draft.unsaved:
            while self.app.top is not self:
                self.app.pop()
            self.dialogs.leave(self.app.quit)
        return not self.draft.unsaved

    def draw(self, canvas: Canvas) -> None:
        self.editing.live.follow(self.draft.plan)
        self.hotspots.named.clear()
        if self.app.top is not self:
            self.hotspots.pointer, self.gestures.pointer = (-1, -1), None
        page = canvas.box.inset(_MARGIN, 0)
        body = Box(page.x, _HEAD, page.width, page.height - _HEAD - _FOOT)
        palette = draw_palette(canvas, self.hotspots, self.editing, body)
        body = body._replace(height=palette.y - body.y - 10)
        side = Box(body.right - inspector.WIDTH, body.y, inspector.WIDTH, body.height)
        self._overlay.draw(canvas, body._replace(width=side.x - body.x - 10).inset(3))
        self._inspector.draw(canvas, self.app, side)
        head, foot = page._replace(height=_HEAD), Box(page.x, palette.bottom, page.width, _FOOT)
        bars.draw_head(canvas, self.hotspots, self.editing, head, self.run, self.par.label)
        bars.draw_messages(canvas, self.editing, self.gestures.zoom.visible, self.par.status)
        if self.app.top is self:
            bars.draw_foot(canvas, self.hotspots, self.editing, self.gestures, foot)

    def close(self) -> None:
        self.dialogs.rescue()
        self.par.stop()
        self._overlay.close()
        self.editing.live.close()

"""The sandbox's screen: its layout, what its keys do, and never losing the circuit."""

import secrets
from collections.abc import Callable
from functools import partial

from engine import EngineError, FileError
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, MUTED, WARNING
from engine.notices import counted, notify, plain
from engine.ui import Help, Hotspot, Hotspots, Item, Menu, Pointer, Scene, key_hints, widgets
from engine.ui.sharing import share
from games.quantris.view.sandbox import filing
from games.quantris.view.sandbox.desk import Desk
from games.quantris.view.sandbox.diagram import LABELS, RULER, draw_diagram, draw_scroll_bars
from games.quantris.view.sandbox.hand import Hand
from games.quantris.view.sandbox.inspector import OperationPanel
from games.quantris.view.sandbox.keys import ACTIONS, GUIDE, HEADER, HOW_TO, REPEATED, STEPS
from games.quantris.view.sandbox.results import Results, draw_spheres
from games.quantris.view.sandbox.sheet import Sheet, drafts_folder, is_circuit, newest_first
from games.quantris.view.sandbox.symbols import describe

_SPHERES, _TRAY = 142, 146
# A circuit of more operations is too slow to write after each edit, and is kept on leaving.
_KEEP_AFTER, _MOST_KEPT_AT_ONCE = 2.0, 3000


def resumed() -> Sheet:
    """The latest draft, or else an empty circuit."""
    for path in newest_first(drafts_folder())[:1]:
        try:
            return Sheet.load(path)
        except FileError as error:
            notify(f"{error} The draft stays as it is.")
    return Sheet.blank()


class SandboxScreen(Scene):
    actions = ACTIONS

    def __init__(self, sheet: Sheet | None = None, seed: int | None = None) -> None:
        self._seed, self.hotspots = secrets.randbits(32) if seed is None else seed, Hotspots()
        self._held, self._repeat_in, self._keep_in = "", 0.0, _KEEP_AFTER
        self._abandoned = self._folded = False
        self._show(sheet or resumed())

    def _show(self, sheet: Sheet) -> None:
        self.desk = Desk(sheet, self._seed)
        self.hand, self._results = Hand(self.desk), Results(self.desk, self.hotspots)

    def open(self, make: Callable[[], Sheet]) -> None:
        try:
            sheet = make()
        except EngineError as error:
            return filing.refuse(self.app, "It cannot be opened", error)
        return self._after_keeping(partial(self._show, sheet))

    def on_paste(self, text: str) -> None:
        self.open(partial(Sheet.pasted, text))

    def on_file(self, name: str, content: bytes) -> bool:
        if is_circuit(name):
            self.open(partial(Sheet.received, name, content))
        return is_circuit(name)

    def _is_safe(self, otherwise: Callable[[], object]) -> bool:
        """Keep the draft. If that fails the player is asked, and may choose to go on."""

        def abandon() -> None:
            self._abandoned = True
            otherwise()
            self._abandoned = False

        try:
            self.desk.sheet.keep()
        except FileError as error:
            if self.desk.sheet.edited and not self._abandoned:
                items = [Item("Save or copy it", partial(self._act, "save")), Item("Back")]
                items.append(Item("Go on, and lose it", abandon))
                self.app.push(Menu("The draft was not kept", items, plain(str(error)), DANGER))
                return False
        return True

    def _after_keeping(self, go_on: Callable[[], object]) -> None:
        if self._is_safe(go_on):
            go_on()

    def may_quit(self) -> bool:
        return self._is_safe(self.app.ask_to_quit)

    def close(self) -> None:
        if not self._abandoned:
            self._keep()

    def _keep(self) -> None:
        try:
            self.desk.sheet.keep()
        except FileError as error:
            notify(str(error))
            self._keep_in = float("inf")

    def _fold(self) -> None:
        self._folded = not self._folded

    def _leave(self) -> None:
        self._after_keeping(partial(self.app.leave, self))

    def _act(self, name: str) -> None:
        desk, view, app = self.desk, self.desk.view, self.app
        handlers: dict[str, Callable[[], object]] = {
            "back": lambda: desk.step_to(desk.cursor - 1),
            "on": lambda: desk.step_to(desk.cursor + 1),
            "start": lambda: desk.step_to(0),
            "end": lambda: desk.step_to(view.depth),
            "up": lambda: view.glide(0, -view.row),
            "down": lambda: view.glide(0, view.row),
            "earlier": lambda: view.glide(-0.8 * view.box.width),
            "later": lambda: view.glide(0.8 * view.box.width),
            "roll": desk.roll,
            "sample": lambda: desk.sample(app.host),
            "panels": self._fold,
            "delete": desk.delete,
            "more": desk.add_wire,
            "fewer": desk.remove_wire,
            "undo": desk.undo,
            "redo": lambda: desk.undo(forwards=True),
            "open": lambda: app.push(filing.OpenPage(self.open)),
            "save": lambda: app.push(filing.save_menu(app, desk)),
            "link": lambda: filing.copy(app, desk, "Quirk link"),
            "share": lambda: share(app, {"This circuit": desk.sheet.link}),
            "leave": self._leave,
            "help": lambda: app.push(Help("Sandbox", HOW_TO, key_hints(ACTIONS[:-1]))),
        }
        self.hand.let_go()
        handlers[name]()

    def on_action(self, name: str) -> None:
        self._held, self._repeat_in = name if name in REPEATED else "", 0.3
        if name == "leave" and (self.hand.tool is not None or self.desk.chosen):
            self.hand.let_go()
            self.desk.chosen = None
        else:
            self._act(name)

    def on_release(self, name: str) -> None:
        self._held = ""

    def on_blur(self) -> None:
        self.hand.let_go()

    def on_pointer(self, pointer: Pointer) -> None:
        if self.hand.busy or not self.hotspots.point(pointer) or pointer.kind == "move":
            self.hand.point(pointer)

    def update(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._held and self._repeat_in < 0:
            self._repeat_in = 0.06
            self._act(self._held)
        self.hand.update(seconds)
        self.desk.update(seconds)
        if not self.desk.sheet.kept:
            self._keep_in -= seconds
        if self._keep_in < 0 and self.desk.size <= _MOST_KEPT_AT_ONCE and not self.hand.busy:
            self._keep_in = _KEEP_AFTER
            self._keep()

    def _button(self, canvas: Canvas, label: str, name: str, box: Box, dim: bool = False) -> None:
        action = next(each for each in ACTIONS if each.name == name)
        spot = Hotspot(box, partial(self._act, name), (action.keys[:1], f"{action.label}."))
        self.hotspots.button(canvas, label, spot, dim=dim)

    def draw(self, canvas: Canvas) -> None:
        desk, view, page = self.desk, self.desk.view, canvas.box.inset(16, 6)
        self.hotspots.named.clear()
        self._draw_header(canvas, page._replace(y=page.y + 2, height=30))
        palette = Box(page.x, page.y + 40, page.width, 40)
        self.hand.draw_palette(canvas, palette._replace(width=page.width - 134))
        for label, name, x in (("+ Wire", "more", 126), ("− Wire", "fewer", 60)):
            self._button(canvas, label, name, Box(page.right - x, palette.y + 5, 60, 30))
        line = Box(page.x, palette.bottom + 5, page.width, 28)
        tray = Box(page.x, page.bottom - _TRAY, page.width, _TRAY)
        steps = Box(page.x, (page.bottom + 4 if self._folded else tray.y) - 34, page.width, 28)
        top = line.bottom + 3 + RULER
        view.box = Box(page.x + LABELS, top, page.width - LABELS - _SPHERES, steps.y - 3 - top)
        draw_diagram(canvas, view, desk.walk, desk.cursor, desk.chosen)
        draw_spheres(canvas, view.box._replace(x=view.box.right, width=_SPHERES), desk)
        self._draw_steps(canvas, steps)
        if not self._folded:
            self._results.draw(canvas, tray, self.app.host)
        self._draw_words(canvas, *OperationPanel(desk, self.hotspots, self.app).draw(canvas, line))
        self.hand.draw_held(canvas)

    def _draw_header(self, canvas: Canvas, box: Box) -> None:
        desk, sheet, y = self.desk, self.desk.sheet, box.centre[1]
        x = box.x + canvas.text("Sandbox", (box.x, y), 22, bold=True) + 18
        x += canvas.text(sheet.name, (x, y + 1), 15, ACCENT, width=200) + 12
        words = counted(desk.size, "operation") + (", edited" if sheet.edited else "")
        canvas.text(words, (x, y + 1), 13, MUTED)
        idle = {"undo": not sheet.past, "redo": not sheet.future}
        for place, (label, name) in enumerate(HEADER.items()):
            button = box._replace(x=box.right - 60 - 66 * place, width=60)
            self._button(canvas, label, name, button, idle.get(name, False))

    def _draw_steps(self, canvas: Canvas, box: Box) -> None:
        desk, view, hand = self.desk, self.desk.view, self.hand
        for place, (label, name) in enumerate(STEPS.items()):
            idle = desk.cursor == (0 if place < 2 else view.depth)
            self._button(canvas, label, name, box._replace(x=box.x + 64 * place, width=60), idle)
        words = f"After column {desk.cursor:,} of {view.depth:,}" if desk.cursor else "At the start"
        canvas.text(words, (box.x + 264, box.centre[1]), 13, ACCENT)
        fold = box._replace(x=box.right - 90, width=90)
        self._button(canvas, "Show panels" if self._folded else "Hide panels", "panels", fold)
        hand.across = box._replace(x=box.x + 470, width=box.width - 572)
        hand.down = view.box._replace(x=box.right - 12, width=22)
        draw_scroll_bars(canvas, view, hand.across, hand.down, desk.cursor)

    def _draw_words(self, canvas: Canvas, heading: str, words: str, box: Box) -> None:
        """News comes first, then what the pointer is over, then what is chosen."""
        (x, y), ink, tool = (box.x + 2, box.centre[1]), MUTED, self.hand.over
        if self.desk.notice:
            heading, words = "", self.desk.notice
            ink = ACCENT if words.startswith("✓") else WARNING
        elif self.hand.tool is not None and not self.hand.busy:
            heading, words = describe(self.hand.tool)[0], "Now tap its place on a wire."
        elif tool is not None:
            heading, words = describe(tool)
        elif tip := self.hotspots.tip:
            words = tip[1]
            if tip[0]:
                heading, x = "", x + widgets.keycaps(canvas, tip[0], (x, y)) + 5
        if heading:
            x += canvas.text(heading, (x, y), 14, bold=True, width=box.width - 8) + 12
        if box.right - x > 60:
            canvas.text(words or GUIDE, (x, y), 13, ink, width=box.right - x)

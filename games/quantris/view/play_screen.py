"""What every mode's screen does: keys to commands, time to ticks, pausing and ending."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Self

from engine import TICKS_PER_SECOND, Command, CommandError, Lost, Won
from engine.ecs import Action, World, record
from engine.gfx import Canvas, Frame, Spot
from engine.gfx.theme import ACCENT
from engine.saves.replays import keep_replay
from engine.saves.settings import Settings, settings
from engine.ui import HELP, Help, Item, Pointer, SettingsPage, WorldScreen, key_hints, widgets
from engine.ui.hand_in import hand_in_items
from engine.ui.sharing import share_item
from engine.ui.world_screen import draw_layers
from games.quantris.content.modes import Mode
from games.quantris.model import Board, Deal, Falling
from games.quantris.model.events import Dropped
from games.quantris.model.rules import Gravity, Hold
from games.quantris.session import GAME
from games.quantris.view import newcomer
from games.quantris.view.board import BoardView
from games.quantris.view.hint_and_rival import Hint
from games.quantris.view.introduction import Introduction
from games.quantris.view.layout import TRAY, Layout
from games.quantris.view.panels import draw_objective, draw_queue
from games.quantris.view.pause_screen import Pause
from games.quantris.view.result_screen import Result
from games.quantris.view.scores import save_result
from games.quantris.view.shares import shares_of
from games.quantris.view.wires import draw_key

HINT = Action("hint", ("B",), "Ask the bot for a hint")
HOW_TO_PLAY = (
    "Each wire is a qubit that starts as 0 on the left, and each block is a gate. Pieces fall "
    "leftwards, and the stack that they make is a quantum circuit.\n\n"
    "The thicker a wire, the likelier it is to read 1. A dial shows its phase, and a chain that it "
    "is entangled. At its end are its Bloch sphere, its chance of 1, and that chance if the piece "
    "is dropped. A solid tie joins an entangled pair, and a dotted one a larger group. A ✓ marks "
    "wires that meet the objective. Bits are written from the top wire down: wire 0 first.\n\n"
    "X and Y flip a wire, H makes or undoes a superposition, and Z, S and T turn its phase. A dot "
    "lets the gate that it points at act only if its own wire is 1 (filled) or 0 (hollow)."
)

_BUTTONS = {
    "up": "PAD_UP", "down": "PAD_DOWN", "fall": "PAD_LEFT", "drop": "PAD_RIGHT", "undo": "PAD_Y",
    "clockwise": "PAD_A", "anticlockwise": "PAD_X", "hold": "PAD_LB", "hint": "PAD_RB",
}  # fmt: skip
# Long enough to watch the last piece land, and for a hurried drop not to choose from the menu.
_RESULT_DELAY = 0.9
_NOTICE_SECONDS = 3.5
_COACHED_DROPS = 2

# The same object from frame to frame, so that what is drawn from it can be kept.
_laid_out = lru_cache(maxsize=4)(Layout)


class BoardScreen(WorldScreen):
    game = GAME
    buttons = MappingProxyType(_BUTTONS)
    kept = True
    """Whether the game is the player's own, and so is recorded."""
    brief = 0.0
    """The height of the text above the board."""
    tray = TRAY
    """The height of the panels below it."""
    rules = ""
    """The mode's own paragraph of help."""
    to_beat: int | None = None
    """The score in the link that led here."""

    def __init__(self, world: World, *actions: Action) -> None:
        super().__init__(world)
        self.board_view, self.hint = BoardView(world), Hint(world)
        own: dict[Action, Callable[[], None]] = {
            Action("aids", ("A",), "Aids on or off"): self._toggle_aids,
            Action("pause", ("P", "ESCAPE"), "Pause, inspect, export, modes"): self.pause,
            Action("restart", ("R",), "Restart"): partial(
                self.give_up, "Restart", "R", self.restart
            ),
            HELP: self.show_help,
        }
        self._handlers = {"hint": self.ask_for_hint} | {it.name: run for it, run in own.items()}
        self.actions = (*world.actions.values(), *actions, *own)
        self._over_for = 0.0
        self._notice, self._notice_left = "", 0.0
        self._repeat = (Settings.repeat_delay, Settings.repeat_interval)
        self.new_best = False
        self._begun, self._drops = False, 0
        self._layout: Layout | None = None

    def _follow_settings(self) -> None:
        # As a command, so that a replay repeats at the same rate.
        if (wanted := (settings().repeat_delay, settings().repeat_interval)) != self._repeat:
            self._repeat = wanted
            self.tap("repeat", delay=wanted[0] / 1000, interval=wanted[1] / 1000)

    def hear(self, event: object) -> None:
        self.board_view.effects.hear(event)
        self._drops += isinstance(event, Dropped)
        if isinstance(event, Won | Lost) and self.kept:
            self.new_best = save_result(self.world)

    @property
    def at_stake(self) -> bool:
        """A run against the clock, once it has scored or lasted a minute."""
        long = self.world.score.points > 0 or self.world.clock.now > 60 * TICKS_PER_SECOND
        return long and self.world.find(Gravity) is not None

    def restart(self) -> None:
        raise NotImplementedError

    def endings(self) -> tuple[Sequence[Item], str]:
        """The first choices once the game is over, and some words on it."""
        raise NotImplementedError

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        raise NotImplementedError

    def ask_for_hint(self) -> None:
        self.tap("bot_move")
        self.hint.ask()

    def _toggle_aids(self) -> None:
        self.board_view.aids = not self.board_view.aids

    def give_way(self, successor: Self) -> None:
        successor.board_view.aids, successor.to_beat = self.board_view.aids, self.to_beat
        self.app.replace(self, successor)

    def pause(self) -> None:
        items = [
            Item("Back" if self.world.score.over else "Resume", key="P"),
            Item("Restart", self._handlers["restart"], "R"),
            Item("Help", self.show_help, "H", stays=True),
            Item("Settings", lambda: self.app.push(SettingsPage(self)), "S", stays=True),
            self._sharing(),
            *hand_in_items(self.app, self.world.registry),
            self._leaving(),
        ]
        title = "Inspect" if self.world.score.over else "Paused"
        self.app.push(Pause(self.board_view, title, items, (self.brief, self.tray)))

    def _sharing(self) -> Item:
        return share_item(self.app, partial(shares_of, self.world))

    def _leaving(self) -> Item:
        return Item("Menu", lambda: self.give_up("Leave", "M", lambda: self.app.leave(self)), "M")

    def show_help(self) -> None:
        text = f"{HOW_TO_PLAY}\n\n{self.rules}"
        again = Item("Play the introduction", self._introduce, "I")
        self.app.push(Help(self.world.resource(Mode).title, text, key_hints(self.controls), again))

    def _introduce(self) -> None:
        self.app.push(Introduction(self.world.registry, _BUTTONS))

    def notify(self, words: str) -> None:
        self._notice, self._notice_left = words, _NOTICE_SECONDS

    def tap(self, action: str, **args: object) -> None:
        self.send(Command(action, args))
        self.send(Command(action, released=True))

    def send(self, command: Command) -> None:
        try:
            super().send(command)
        except CommandError as error:
            self.notify(str(error))

    def on_action(self, name: str) -> None:
        if name in self._handlers:
            self._handlers[name]()
        else:
            if self.world.find(Gravity):
                # The result waits for still hands, since some of their keys choose from it.
                self._over_for = 0
            super().on_action(name)

    def on_pointer(self, pointer: Pointer) -> None:
        """With no clock, a click turns the piece, moves it to a wire, or drops it along one."""
        layout, falling = self._layout, self.world.find(Falling)
        steered = self.kept and pointer.kind == "press" and not self.world.find(Gravity)
        if steered and layout and falling and layout.board.holds(pointer.at):
            cells = falling.tile.cells(falling.where)
            wire = int((pointer.at[1] - layout.board.y) // layout.cell)
            steps = min((wire - own for _, own in cells), key=abs)
            on_piece = any(layout.area(*cell).holds(pointer.at) for cell in cells)
            moves = ["down" if steps > 0 else "up"] * abs(steps)
            for action in moves or ["clockwise" if on_piece else "drop"]:
                self.tap(action)
        super().on_pointer(pointer)

    def idle(self, seconds: float) -> None:
        """What goes on even behind the result."""
        self.board_view.update(seconds)

    def update(self, seconds: float) -> None:
        first, self._begun = not self._begun, True
        if first and self.kept and newcomer.is_new():
            self._introduce()
            return
        if self.kept:
            self._follow_settings()
        super().update(seconds)
        self.idle(seconds)
        self.hint.update()
        self._notice_left -= seconds
        self._over_for = self._over_for + seconds if self.world.score.over else 0
        if self.kept and self._over_for > _RESULT_DELAY:
            items, words = self.endings()
            inspect = Item("Inspect and export", self.pause, "P", stays=True)
            choices = [*items, self._sharing(), inspect, self._leaving()]
            if self.to_beat is not None and self.world.score.points > self.to_beat:
                words = f"You beat the link's {self.to_beat:,}! {words}"
            self.app.push(Result(self, choices, words))

    def draw_board(self, canvas: Canvas) -> Layout:
        layout = _laid_out(canvas.box, self.world.resource(Board), self.brief, self.tray)
        self._layout = layout
        self.draw_header(canvas, layout)
        self.board_view.draw(canvas, layout, self.hint.goal)
        if self.board_view.aids or self.world.score.over:
            draw_key(canvas, layout)
        if self.kept and self.board_view.aids and self._drops < _COACHED_DROPS:
            self.board_view.draw_drop_cue(canvas, layout)
        board = self.world.resource(Board)
        draw_layers(self.world, canvas, Frame(layout.board, (board.columns, board.wires)))
        return layout

    def draw(self, canvas: Canvas) -> None:
        layout = self.draw_board(canvas)
        self.draw_panels(canvas, layout)
        widgets.hints(canvas, self.hints(), layout.footer)
        if self._notice_left > 0:
            at = (layout.header.centre[0], layout.header.centre[1] + 2)
            widgets.banner(canvas, self._notice, at, opacity=min(3 * self._notice_left, 1))

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        this, board_view = self.world.resource(Deal), self.board_view
        left, right = layout.halves(0.56)
        if this.objective:
            ahead = board_view.forecast if board_view.aids else None
            found = (ahead and ahead.verdict) or board_view.readout.closest
            draw_objective(canvas, left, this.objective, found if board_view.aids else None)
        draw_queue(canvas, right, this, self.world.find(Hold), aids=board_view.aids)

    def draw_advice(self, canvas: Canvas, at: Spot, most: int) -> bool:
        """The hint's words and its first keys, if there is a hint."""
        if advice := self.hint.advice:
            x = at[0] + canvas.text(advice[0], at, 14, ACCENT) + 10
            widgets.keycaps(canvas, advice[1][:most], (x, at[1]))
        return advice is not None

    def hints(self) -> Sequence[widgets.Hint]:
        offered = {action.name for action in self.actions if action.keys}
        extras = {"undo": (["U"], "Undo"), "hint": (["B"], "Hint")}
        row = [(["UP", "DOWN"], "Move"), (["Z", "X"], "Turn"), (["RIGHT", "SPACE"], "Drop left")]
        row += [
            (["LEFT"], "Nudge left"),
            *(hint for name, hint in extras.items() if name in offered),
        ]
        always = [(["A"], "Aids"), (["R"], "Restart"), (["H"], "Help")]
        return [*row, (["P"], "Pause, menu"), *always]

    def close(self) -> None:
        if self.kept:
            # Leaving in the middle of a game keeps its score too.
            save_result(self.world)
            keep_replay(record(self.world), worth_it=bool(self.world.log))
        super().close()

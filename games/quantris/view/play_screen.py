"""What every mode's screen does: keys to commands, time to ticks, pausing and ending."""

from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Self

from engine import Command, CommandError
from engine.ecs.registry import Action
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Frame, Spot
from engine.gfx.shaders import use_shaders_of
from engine.gfx.theme import ACCENT
from engine.saves.replays import keep_replay
from engine.saves.settings import Settings, settings
from engine.ui import widgets
from engine.ui.app import Pacer, Scene
from engine.ui.help_page import HELP, Help, key_hints
from engine.ui.menu import Item
from engine.ui.settings_page import SettingsPage
from engine.ui.world_screen import draw_layers
from games.quantris.model.components import Deal, Hold, Outcome
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.model.stack import Board
from games.quantris.replays import GAME, replay_of, save_result
from games.quantris.session import Session
from games.quantris.view.board import BoardView
from games.quantris.view.hint_and_rival import Hint
from games.quantris.view.layout import Layout
from games.quantris.view.panels import draw_objective, draw_queue
from games.quantris.view.pause_screen import Pause
from games.quantris.view.result_screen import Result

HINT = Action("hint", ("B",), "Ask the bot for a hint")
HOW_TO_PLAY = (
    "Each wire is a qubit that starts as 0 on the left, and each block is a gate. Pieces fall "
    "leftwards, and the stack that they make is a quantum circuit.\n\n"
    "On the right, each wire has a sphere and its chance of reading 1: first as it is now, then "
    "as it would be if the piece landed on its outline. A ✓ marks wires that meet the objective. "
    "A solid violet tie joins an entangled pair, and a dotted one wires that are entangled in a "
    "larger group.\n\n"
    "X and Y flip a wire, H makes or undoes a superposition, and Z, S and T turn its phase. A dot "
    "lets the gate that it points at act only if its own wire is 1 (filled) or 0 (hollow)."
)

# Long enough to watch the last piece land, and for a hurried drop not to choose from the menu.
_RESULT_DELAY = 0.9
_NOTICE_SECONDS = 3.5


class BoardScreen(Scene):
    game = GAME
    buttons = MappingProxyType(
        {
            "up": "PAD_UP",
            "down": "PAD_DOWN",
            "fall": "PAD_LEFT",
            "drop": "PAD_RIGHT",
            "clockwise": "PAD_A",
            "anticlockwise": "PAD_X",
            "hold": "PAD_LB",
            "undo": "PAD_Y",
            "hint": "PAD_RB",
        }
    )
    kept = True
    """Whether the game is the player's own, and so is recorded."""
    brief = 0.0
    """The height of the text above the board."""
    rules = ""
    """The mode's own paragraph of help."""

    def __init__(self, session: Session, *actions: Action) -> None:
        self.session, self.table = session, BoardView(session)
        self.hint = Hint(session)
        self._handlers: dict[str, Callable[[], None]] = {
            "hint": self.ask_for_hint,
            "aids": self._toggle_aids,
            "pause": self.pause,
            "restart": self.restart,
            "help": self.show_help,
        }
        self.actions = (
            *session.actions,
            *actions,
            Action("aids", ("A",), "Aids on or off"),
            Action("pause", ("P", "ESCAPE"), "Pause, inspect, export, modes"),
            Action("restart", ("R",), "Restart"),
            HELP,
        )
        self._pacer = Pacer()
        self._over_for = 0.0
        self._notice, self._notice_left = "", 0.0
        self._repeat = (Settings.repeat_delay, Settings.repeat_interval)
        self.new_best: bool | None = None
        """None until the game ends."""
        session.listeners.append(self._sound)
        use_shaders_of(session.registry)

    def _sound(self, event: object) -> None:
        if isinstance(event, Landed):
            self.app.sounds.append("drop")
        elif isinstance(event, Cleared):
            self.app.sounds.append("four lines" if event.lines >= 4 else "clear")
        elif isinstance(event, Measured):
            self.app.sounds.append("measure")

    def _follow_settings(self) -> None:
        # As a command, so that a replay repeats at the same rate.
        if (wanted := (settings().repeat_delay, settings().repeat_interval)) != self._repeat:
            self._repeat = wanted
            self.tap("repeat", delay=wanted[0] / 1000, interval=wanted[1] / 1000)

    def _follow_outcome(self, outcome: Outcome | None) -> None:
        if outcome is None:
            self.new_best = None
        elif self.new_best is None:
            self.app.sounds.append("win" if outcome.won else "failure")
            self.new_best = save_result(self.session)

    def restart(self) -> None:
        raise NotImplementedError

    def endings(self) -> tuple[Sequence[Item], str]:
        """The first choices once the game is over, and some words on it."""
        raise NotImplementedError

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        raise NotImplementedError

    def ask_for_hint(self) -> None:
        self.hint.ask()

    def _toggle_aids(self) -> None:
        self.table.aids = not self.table.aids

    def give_way(self, successor: Self) -> None:
        successor.table.aids = self.table.aids
        self.app.replace(self, successor)

    def pause(self) -> None:
        items = [
            Item("Back" if self.session.over else "Resume", key="P"),
            Item("Restart", self.restart, "R"),
            Item("Help", self.show_help, "H", stays=True),
            Item("Settings", lambda: self.app.push(SettingsPage(self)), "S", stays=True),
            self._leaving(),
        ]
        self.app.push(Pause(self.table, "Inspect" if self.session.over else "Paused", items))

    def _leaving(self) -> Item:
        return Item("Menu", lambda: self.app.leave(self), "M")

    def show_help(self) -> None:
        text = f"{HOW_TO_PLAY}\n\n{self.rules}"
        self.app.push(Help(self.session.mode.title, text, key_hints(self.controls)))

    def notify(self, words: str) -> None:
        self._notice, self._notice_left = words, _NOTICE_SECONDS

    def tap(self, action: str, **args: object) -> None:
        self.send(Command(action, args))
        self.send(Command(action, released=True))

    def send(self, command: Command) -> None:
        try:
            self.session.send(command)
        except CommandError as error:
            self.notify(str(error))

    def on_action(self, name: str) -> None:
        if name in self._handlers:
            self._handlers[name]()
        else:
            self.send(Command(name))

    def on_release(self, name: str) -> None:
        if any(action.name == name for action in self.session.actions):
            self.send(Command(name, released=True))

    def idle(self, seconds: float) -> None:
        """What goes on even behind the result."""
        self.table.update(seconds)

    def update(self, seconds: float) -> None:
        self._follow_settings()
        if ticks := self._pacer.due(seconds):
            self.session.advance(ticks)
        self.idle(seconds)
        self.hint.update()
        self._notice_left -= seconds
        outcome = self.session.find(Outcome)
        self._follow_outcome(outcome)
        self._over_for = self._over_for + seconds if outcome else 0
        if outcome and self._over_for > _RESULT_DELAY:
            items, words = self.endings()
            inspect = Item("Inspect and export", self.pause, "P", stays=True)
            choices = [*items, inspect, self._leaving()]
            self.app.push(Result(outcome, self, choices, words))

    def draw_board(self, canvas: Canvas) -> Layout:
        layout = Layout(canvas.box, self.session.get(Board), self.brief)
        self.draw_header(canvas, layout)
        self.table.draw(canvas, layout, self.hint.goal)
        board = self.session.get(Board)
        draw_layers(self.session.world, canvas, Frame(layout.board, (board.columns, board.wires)))
        return layout

    def draw(self, canvas: Canvas) -> None:
        layout = self.draw_board(canvas)
        self.draw_panels(canvas, layout)
        widgets.hints(canvas, self.keys(), layout.footer)
        if self._notice_left > 0:
            at = (layout.header.centre[0], layout.header.centre[1] + 2)
            widgets.banner(canvas, self._notice, at, opacity=min(3 * self._notice_left, 1))

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        this, table = self.session.get(Deal), self.table
        left, right = layout.halves(0.55)
        if this.objective:
            ahead = table.forecast if table.aids else None
            found = (ahead and ahead.verdict) or table.readout.closest
            draw_objective(canvas, left, this.objective, found if table.aids else None)
        draw_queue(canvas, right, this, self.session.find(Hold), aids=table.aids)

    def draw_advice(self, canvas: Canvas, at: Spot, most: int) -> bool:
        """The hint's words and its first keys, if there is a hint."""
        if advice := self.hint.advice:
            x = at[0] + canvas.text(advice[0], at, 14, ACCENT) + 10
            widgets.keycaps(canvas, advice[1][:most], (x, at[1]))
        return advice is not None

    def keys(self) -> list[widgets.Hint]:
        """The keys that matter most, for the footer."""
        offered = {action.name for action in self.actions}
        extras = {"undo": (["U"], "Undo"), "hint": (["B"], "Hint")}
        return [
            (["UP", "DOWN"], "Move"),
            (["Z", "X"], "Turn"),
            (["RIGHT"], "Drop"),
            (["LEFT"], "Fall"),
            *(hint for name, hint in extras.items() if name in offered),
            (["P"], "Pause and menu"),
            (["A"], "Aids"),
            (["R"], "Restart"),
            (["H"], "Help"),
        ]

    def close(self) -> None:
        if self.kept:
            # Leaving in the middle of a game keeps its score too.
            save_result(self.session)
            keep_replay(replay_of(self.session), worth_it=bool(self.session.world.log))
        self.session.close()

"""Versus's screen: two boards side by side, and the choice of who has the second."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Self

from engine import TICKS_PER_SECOND, Lost, Sound, Won
from engine.ecs import Action, World, record
from engine.gfx import Box, Canvas, Frame
from engine.gfx.theme import ACCENT, DANGER, MUTED, RAISED, TEXT, WARNING, ease, fade
from engine.notices import counted
from engine.saves.scores import record_score, score_name
from engine.ui import Item, Menu, widgets
from engine.ui.animations import Animations
from engine.ui.world_screen import draw_layers
from games.quantris.model import Board, Deal, Tally
from games.quantris.model.versus import HUMAN, STRENGTHS, Crossfire, ErrorsSent, Opponent
from games.quantris.systems.versus import PIECES_TO_MEND
from games.quantris.view.arcade.board import ArcadeBoard
from games.quantris.view.arcade.panels import draw_lives, draw_meter
from games.quantris.view.arcade.screen import ArcadeScreen, draw_coming
from games.quantris.view.layout import Layout
from games.quantris.view.result_screen import Result
from games.quantris.view.scores import best_score

# For each move: its words, the left player's key, and the right player's key and button.
_SHARED_KEYS = {
    "up": ("move up", "W", "UP", "PAD_UP"),
    "down": ("move down", "S", "DOWN", "PAD_DOWN"),
    "fall": ("fall faster", "A", "LEFT", "PAD_LEFT"),
    "drop": ("drop", "D", "RIGHT", "PAD_RIGHT"),
    "anticlockwise": ("turn anticlockwise", "Q", "COMMA", "PAD_X"),
    "clockwise": ("turn clockwise", "E", "PERIOD", "PAD_A"),
}
_LABELS, _CHANCES, _GAP = 40, 62, 20


class HalfLayout(Layout):
    """One side of the window, with a nameplate over its board and a `tray` of panels under it."""

    def __init__(self, window: Box, board: Board, side: int) -> None:
        super().__init__(window, board)
        width = (self.header.width - _GAP) / 2
        x = self.header.x + side * (width + _GAP)
        room = Box(x, self.header.bottom, width, self.panels.y - self.header.bottom)
        self.cell = (width - _LABELS - _CHANCES) / board.columns
        whole = room.centred(width, 106 + board.wires * self.cell)
        self.plate = whole._replace(height=44)
        self.board = Box(x + _LABELS, whole.y + 88, board.columns * self.cell, whole.height - 106)
        self.now = self.then = Box(self.board.right, self.board.y, _CHANCES, self.board.height)
        self.tray = self.panels._replace(x=x, width=width)


_half_layout = lru_cache(maxsize=4)(HalfLayout)


def _volley(canvas: Canvas, layouts: Sequence[HalfLayout], event: ErrorsSent, done: float) -> None:
    """Errors arc from one board to the other's edge."""
    start, end = (each.board for each in layouts)
    for place in range(min(event.count, 12)):
        if 0 < (share := 1.6 * done - place / 20) < 1:
            x = start.centre[0] + (end.right - start.centre[0]) * ease(share)
            y = start.y + start.height * (place % 6 + 0.5) / 6 - 240 * share * (1 - share)
            canvas.circle((x, y), 9, fade(DANGER, 0.5), blur=7)
            canvas.circle((x, y), 4, DANGER)
    words = [f"{event.parried} parried"] if event.parried else []
    if event.count:
        words.append(f"{event.count} sent")
    at, ink = (start.right - 10, start.bottom + 14), fade(WARNING, min(3 * (1 - done), 1))
    canvas.text(", ".join(words), at, 16, ink, align="right", bold=True)


class _Opponents(Menu):
    def __init__(self, screen: "VersusScreen") -> None:
        items, registry = [], screen.world.registry
        for place, name in enumerate(STRENGTHS, 1):
            best = best_score(f"versus/{name}", registry)
            words = f"{name.capitalize()} bot" + (f"  ✓ {best:,}" if best else "")
            items.append(Item(words, partial(screen.seat, name), str(place)))
        items.append(Item("Two players", partial(screen.seat, HUMAN), str(len(items) + 1)))
        super().__init__("Versus", items, f"{screen.rules}\n\nWho has the other board?")
        self._screen = screen

    def back(self) -> None:
        self.app.leave(self._screen)


class VersusScreen(ArcadeScreen):
    rules = (
        "From its second link on, a chain sends error gates to the other board. They wait in red "
        "at the end of their wires for three seconds, and a chain of your own stops them. The last "
        "board with a life wins."
    )

    def __init__(self, world: World, *, keep_seed: bool = False) -> None:
        super().__init__(world, keep_seed=keep_seed)
        self.board_view.spheres = False
        self._volleys = [Animations({ErrorsSent: (0.8, _volley)}) for _ in range(2)]
        self._other = self._watch(world.resource(Opponent).world)
        if self.kept:
            self._prelude.append(_Opponents(self))

    def _watch(self, world: World) -> ArcadeBoard:
        view = ArcadeBoard(world, spheres=False)
        world.listeners += [view.effects.hear, self._hear_other]
        return view

    @property
    def opponent(self) -> str:
        return self.world.resource(Opponent).name

    def seat(self, name: str) -> None:
        self.tap("opponent", name=name)
        if name != HUMAN:
            return
        # Under names of their own, so that they are rebound apart from the one-player keys.
        first, second, buttons = [], [], {}
        for move, (words, left, right, button) in _SHARED_KEYS.items():
            first.append(Action(f"first_{move}", (left,), f"Left board: {words}"))
            second.append(Action(f"second_{move}", (right,), f"Right board: {words}"))
            buttons[f"second_{move}"] = button
        taken = {"hint", "restart", *_SHARED_KEYS, *buttons}
        # R lies beside the left player's keys, so restarting is left to the pause screen.
        others = [it for it in self.actions if it.name not in taken]
        others = [replace(it, keys=("F2",)) if it.name == "aids" else it for it in others]
        self.actions, self.buttons = (
            (*others, *first, *second),
            MappingProxyType(buttons),
        )

    def give_way(self, successor: Self) -> None:
        successor.seat(self.opponent)
        super().give_way(successor)

    def on_action(self, name: str) -> None:
        super().on_action(name.removeprefix("first_"))

    def on_release(self, name: str) -> None:
        super().on_release(name.removeprefix("first_"))

    def hear(self, event: object) -> None:
        super().hear(event)
        self._volleys[0].hear(event)
        if isinstance(event, Won) and self.kept and self.opponent != HUMAN:
            win = replace(record(self.world), level=f"versus/{self.opponent}")
            self.new_best |= record_score(score_name(win.level, self.world.registry), win)

    def _hear_other(self, event: object) -> None:
        self._volleys[1].hear(event)
        sound = getattr(event, "sound", event)
        if (
            self.opponent == HUMAN
            and isinstance(sound, Sound)
            and not isinstance(event, Won | Lost)
        ):
            self.app.host.play(sound)

    def idle(self, seconds: float) -> None:
        super().idle(seconds)
        # A mod's restart gives the opponent a new board.
        if (world := self.world.resource(Opponent).world) is not self._other.world:
            self._other = self._watch(world)
        self._other.aids = self.board_view.aids
        self._other.update(seconds)
        for volley in self._volleys:
            volley.update(seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.opponent == HUMAN and isinstance(result := self.app.top, Result):
            winner = "left" if self.world.score.won else "right"
            result.title, result.colour = f"✓ The {winner} board wins", ACCENT
            other = self._other.world.score.points
            result.text = f"Left scored {self.world.score.points:,}, and right {other:,}."

    def endings(self) -> tuple[Sequence[Item], str]:
        items, words = super().endings()
        return [*items, Item("Another opponent", self._change_opponent, "O")], words

    def _change_opponent(self) -> None:
        successor = self.successor(same_seed=False)
        successor._prelude = [_Opponents(successor)]
        self.app.replace(self, successor)

    def hints(self) -> Sequence[widgets.Hint]:
        if self.opponent != HUMAN:
            return super().hints()
        left = [(["W", "S"], "Move"), (["Q", "E"], "Turn"), (["D"], "Drop left")]
        right = [(["UP", "DOWN"], "Move"), (["COMMA", "PERIOD"], "Turn"), (["RIGHT"], "Drop left")]
        return [*left, (["P"], "Pause and menu"), (["H"], "Help"), *right]

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box = layout.header
        x = box.x + canvas.text("Versus", (box.x, box.centre[1]), 22, bold=True) + 24
        level = f"Level {self.world.resource(Tally).level}"
        canvas.text(level, (box.right, box.centre[1]), 16, MUTED, align="right")
        self.draw_advice(canvas, (x, box.centre[1]), 10)

    def _layouts(self, canvas: Canvas) -> list[HalfLayout]:
        return [_half_layout(canvas.box, self.world.resource(Board), side) for side in range(2)]

    def draw_board(self, canvas: Canvas) -> Layout:
        layouts, board = self._layouts(canvas), self.world.resource(Board)
        self.draw_header(canvas, layouts[0])
        names = ("You" if self.kept else "Player", f"{self.opponent.capitalize()} bot")
        names = ("Left", "Right") if self.opponent == HUMAN else names
        sides = zip((self.board_view, self._other), layouts, names, strict=True)
        for (view, layout, name), hinted in zip(sides, (self.hint.goal, None), strict=True):
            _draw_plate(canvas, layout, view, name)
            view.draw(canvas, layout, hinted)
            draw_layers(view.world, canvas, Frame(layout.board, (board.columns, board.wires)))
        self._volleys[0].draw(canvas, layouts)
        self._volleys[1].draw(canvas, layouts[::-1])
        return layouts[0]

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        for view, half in zip((self.board_view, self._other), self._layouts(canvas), strict=True):
            meter = half.tray._replace(width=0.46 * half.tray.width)
            draw_meter(canvas, meter, view)
            coming = meter._replace(x=meter.right + 8, width=half.tray.width - meter.width - 8)
            draw_coming(canvas, coming, view)


def _draw_plate(canvas: Canvas, layout: HalfLayout, view: ArcadeBoard, name: str) -> None:
    """Who plays, the score, and a warning of errors with the time that is left."""
    box, world = layout.plate, view.world
    canvas.rect(box, fade(RAISED, 0.55), 10)
    y = box.centre[1]
    canvas.text(name, (box.x + 16, y), 18, TEXT, bold=True)
    draw_lives(canvas, view, (box.centre[0] + 28, y))
    canvas.text(
        f"{world.score.points:,}", (box.right - 16, y), 20, ACCENT, align="right", bold=True
    )
    if incoming := world.resource(Crossfire).incoming:
        wait = (incoming[0].due - world.clock.now) / TICKS_PER_SECOND
        words = f"⚠ {counted(len(incoming), 'error')} "
        left = len(world.resource(Deal).queue)
        held = 0 < left <= PIECES_TO_MEND or (not left and view.bet)
        if held:
            words += "after the meter"
        else:
            words += f"in {math.ceil(wait)} s" if wait > 0 else "about to land"
        at = (layout.board.x, layout.board.y - 22)
        x = at[0] + canvas.text(words, at, 15, DANGER, bold=True) + 12
        canvas.text("A chain stops them.", (x, at[1]), 12, MUTED)

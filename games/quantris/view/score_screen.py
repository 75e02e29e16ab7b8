"""The screen of the modes that keep a score, against the clock and against the bot."""

from collections.abc import Sequence
from typing import Self

from engine.circuit import Gate
from engine.ecs import World
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED, TEXT
from engine.ui import Item
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model import Falling, Objective, State, Tally
from games.quantris.model.events import LevelReached
from games.quantris.model.rules import Levels
from games.quantris.session import open_world
from games.quantris.tools.bot import RIVAL_METERS
from games.quantris.view.hint_and_rival import RIVAL_SECONDS_PER_FRAME, Rival
from games.quantris.view.layout import LOW_TRAY, Layout
from games.quantris.view.panels import fitted
from games.quantris.view.play_screen import HINT, BoardScreen

_ROOM_TIP = (
    "\nTo make room, spread the pieces over all the wires so that columns fill and clear, and "
    "land the meter as far to the right as you can: it clears everything to its left."
)


def draw_scores(canvas: Canvas, box: Box, world: World, *more: tuple[str, str]) -> float:
    """Figures from the right end of a box. Returns where they begin."""
    tally = world.resource(Tally)
    figures = [("Meters", str(tally.meters)), ("Score", f"{world.score.points:,}"), *more]
    if world.find(Levels):
        figures.insert(0, ("Level", str(tally.level)))
    x = box.right
    for name, value in reversed(figures):
        ink = ACCENT if name == "Score" else TEXT
        above = canvas.text(name, (x, box.y + 11), 11, MUTED, align="right")
        x -= max(above, canvas.text(value, (x, box.y + 31), 20, ink, align="right", bold=True)) + 22
    return x


class SeededScreen(BoardScreen):
    """A mode that keeps a score, and can be played again on the same deal."""

    tray = LOW_TRAY

    def __init__(self, world: World, *, keep_seed: bool = False) -> None:
        super().__init__(world, HINT)
        self._keep_seed = keep_seed

    def successor(self, *, same_seed: bool) -> Self:
        old = self.world
        seed = old.seed if same_seed or self._keep_seed else None
        world = open_world(old.resource(Mode).name, seed, registry=old.registry)
        return type(self)(world, keep_seed=self._keep_seed)

    def restart(self, *, same_seed: bool = False) -> None:
        self.give_way(self.successor(same_seed=same_seed))

    def endings(self) -> tuple[Sequence[Item], str]:
        """The words lack their full stop, for a mode to add to."""
        items = [
            Item("Play again", self.restart, "R"),
            Item("Same seed", lambda: self.restart(same_seed=True), "S"),
        ]
        words = f"You scored {self.world.score.points:,} on seed {self.world.seed}"
        return items, f"A new best! {words}" if self.new_best else words


class ScoreScreen(SeededScreen):
    rules = (
        "A full column clears for points. After every ten pieces comes the meter: land it on "
        "wires that meet the objective, and all the columns to its left clear. A wrong "
        "measurement, or a block beyond the right edge, ends the game. The score to beat is the "
        f"bot's after {RIVAL_METERS} meters on the same seed."
    )

    def __init__(self, world: World, *, keep_seed: bool = False) -> None:
        super().__init__(world, keep_seed=keep_seed)
        self.rival = Rival(world)

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, LevelReached):
            unlocks = self.world.registry.all(Unlock).values()
            new = [each.entry for each in unlocks if each.level == event.level]
            news = [f"the {each.name} gate" for each in new if isinstance(each, Gate)]
            news += [each.label for each in new if isinstance(each, Objective)]
            words = f"Level {event.level}: faster"
            self.notify(f"{words}. New: {', '.join(news)}" if news else words)

    def endings(self) -> tuple[Sequence[Item], str]:
        items, words = super().endings()
        tip = _ROOM_TIP if self.world.resource(State).stack.overflows else ""
        beaten = self.rival.result is not None and self.world.score.points > self.rival.result
        return items, words + (", and beat the bot." if beaten else ".") + tip

    def idle(self, seconds: float) -> None:
        # Once the player has lost there is nothing to hold up, and the result wants the figure.
        self.rival.spend(RIVAL_SECONDS_PER_FRAME * (10 if self.world.score.over else 1))
        super().idle(seconds)

    def on_blur(self) -> None:
        self.pause()

    def _coaching(self) -> str:
        if self.world.score.over:
            return "Game over."
        falling = self.world.find(Falling)
        if not self.board_view.aids:
            return "Work out the state yourself, and land the meter where it will pass."
        met = bool(self.board_view.readout.met)
        if falling and falling.tile.is_meter:
            if met:
                return "The meter is here. Move it to a ✓, and drop it."
            return "No wires end up right. Look for a gap where the meter would pass."
        if not (self.world.resource(State).stack.grid or self.world.resource(Tally).meters):
            return "Each block is a quantum gate. Stack ten pieces, and keep a ✓ on some wire."
        if met:
            return "Wires with a ✓ meet the objective. Keep one ✓ until the meter comes."
        return "Stack gates so that the objective is met. Look for a ✓ before you drop."

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box, rival = layout.header, self.rival
        # A mark to beat, and no race: the figure appears only once it is final.
        target = f"{rival.world.score.points:,}" if rival.done else "…"
        mark = ("Bot to beat", target) if self.to_beat is None else ("To beat", f"{self.to_beat:,}")
        end = draw_scores(canvas, box, self.world, mark)
        x = (
            box.x
            + canvas.text(self.world.resource(Mode).title, (box.x, box.centre[1]), 22, bold=True)
            + 24
        )
        if not self.draw_advice(canvas, (x, box.centre[1]), 10):
            fitted(canvas, self._coaching(), Box(x, box.y + 15, end - x, 22), 14, MUTED)

    def close(self) -> None:
        self.rival.world.close()
        super().close()

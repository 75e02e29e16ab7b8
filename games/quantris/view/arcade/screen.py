"""Arcade's screen."""

from collections.abc import Sequence
from typing import Self

from engine.ecs import World
from engine.gfx import Box, Canvas
from engine.gfx.theme import MUTED
from engine.ui import Help, Item, Scene, key_hints
from games.quantris.content.arcade import ARCADE, gate_levels
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model import TOLERANCE, Deal, State, Tally
from games.quantris.model.arcade import Feats
from games.quantris.model.events import LevelReached
from games.quantris.model.rules import Hold
from games.quantris.view.arcade.board import ArcadeBoard
from games.quantris.view.arcade.outlook import best_odds
from games.quantris.view.arcade.panels import CHAINS, METER, Primer, draw_chain, draw_meter
from games.quantris.view.layout import Layout
from games.quantris.view.panels import draw_queue, fitted, panel
from games.quantris.view.readout import percent
from games.quantris.view.score_screen import SeededScreen, draw_scores
from games.quantris.view.scores import best_score

_REACTIONS = (
    "Each wire is a qubit and each block a gate. Twins on a wire cancel (H·H) or fuse (S·S = Z), "
    "and so does a sandwich of one gate between twins (H·Z·H = X), if it makes a single gate. "
    "H·S·H and X·S·X make none, and stay."
)
_CONE = (
    "The meter uses up its light cone: the lit blocks, which lead to its wires. Each adds to "
    "the stake."
)


def draw_coming(canvas: Canvas, box: Box, board: ArcadeBoard) -> None:
    if (this := board.world.resource(Deal)).queue:
        draw_queue(canvas, box, this, board.world.find(Hold), aids=board.aids)
    else:
        fitted(canvas, _CONE, panel(canvas, box).inset(0, 4), 13, MUTED)


class ArcadeScreen(SeededScreen):
    board_view: ArcadeBoard

    def __init__(self, world: World, *, keep_seed: bool = False) -> None:
        super().__init__(world, keep_seed=keep_seed)
        self.board_view = ArcadeBoard(world)
        self._mode = world.resource(Mode)
        self._best = best_score(self._mode.name, world.registry) if self.kept else 0
        self._prelude: list[Scene] = []
        """What is shown before play begins."""
        # Versus has Arcade's rules, and says the rest where the opponent is chosen.
        if self.kept and not (self._best or best_score(ARCADE.name, world.registry)):
            self._prelude.append(Primer(self._mode.title))

    def update(self, seconds: float) -> None:
        super().update(0 if self._prelude else seconds)
        if self._prelude and self.app.top is self:
            self.app.push(self._prelude.pop(0))

    def give_way(self, successor: Self) -> None:
        successor._prelude.clear()
        super().give_way(successor)

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, LevelReached):
            levels = gate_levels(self.world.registry.all(Unlock).values())
            new = "".join(f", and {it.name} gates" for it in levels if levels[it] == event.level)
            self.notify(f"Level {event.level}: faster, with points × {event.level}{new}")

    def summary(self) -> str:
        feats, meters = self.world.resource(Feats), self.world.resource(Tally).meters
        words = f"Longest chain: {feats.longest_chain}. Meters hit: {feats.hits} of {meters}"
        if feats.longest_odds < 1:
            words += f", one at {percent(feats.longest_odds)}"
        return f"{words}."

    def endings(self) -> tuple[Sequence[Item], str]:
        items, words = super().endings()
        return items, f"{words}.\n{self.summary()}"

    def show_help(self) -> None:
        text = "\n\n".join(filter(None, (f"{_REACTIONS} {CHAINS}", f"{METER} {_CONE}", self.rules)))
        again = Item("Play the introduction", self._introduce, "I")
        self.app.push(Help(self._mode.title, text, key_hints(self.controls), again))

    def on_blur(self) -> None:
        if self.kept:
            self.pause()

    def _coaching(self) -> str:
        feats, queue = self.world.resource(Feats), self.world.resource(Deal).queue
        if self.world.score.over:
            return "Game over."
        if self.board_view.bet:
            return "Choose your odds. Longer odds pay more, and a miss costs a life."
        if 0 < len(queue) <= 3 and (objective := self.world.resource(Deal).objective):
            odds = best_odds(self.world.resource(State), objective)[0]
            sure = self.board_view.aids and odds > 1 - TOLERANCE
            advice = "Keep your sure bet." if sure else "Get the best odds up: X flips a wire."
            return f"The meter is near. {advice}"
        if not feats.longest_chain:
            return "Land a gate on its twin, or close a sandwich."
        if feats.longest_chain < 3:
            return "Build a chain: in X H Z, one more H sets off two links."
        return ""

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box = layout.header
        best = [("Best", f"{self._best:,}")] if self._best else []
        if self.to_beat is not None:
            best = [("To beat", f"{self.to_beat:,}")]
        end = draw_scores(canvas, box, self.world, *best)
        x = box.x + canvas.text(self._mode.title, (box.x, box.centre[1]), 22, bold=True) + 24
        if not self.draw_advice(canvas, (x, box.centre[1]), 10) and self._notice_left <= 0:
            canvas.text(self._coaching(), (x, box.centre[1] + 1), 14, MUTED, width=end - x)

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        row, gap = layout.panels, 12
        meter = row._replace(width=0.26 * row.width)
        chain = row._replace(x=meter.right + gap, width=0.3 * row.width)
        coming = Box(chain.right + gap, row.y, row.right - chain.right - gap, row.height)
        draw_meter(canvas, meter, self.board_view)
        draw_chain(canvas, chain, self.board_view.last_chain)
        draw_coming(canvas, coming, self.board_view)

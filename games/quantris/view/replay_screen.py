"""The screen on which a recorded game plays itself."""

from engine.gfx import Canvas
from engine.ui import ReplayViewer
from games.quantris.view.forge_screen import ForgeScreen
from games.quantris.view.layout import LOW_TRAY, Layout
from games.quantris.view.panels import draw_heading
from games.quantris.view.score_screen import draw_scores


class BoardReplay(ReplayViewer, ForgeScreen):
    game, kept = "", False
    tray = LOW_TRAY

    def run(self, steps: int) -> None:
        playing = self.progress < 1
        super().run(steps)
        if playing and self.progress == 1 and self.say:
            self.say(f"The replay ends with a score of {self.world.score.points:,}.")

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        draw_heading(canvas, layout, "Replay", self.status)
        draw_scores(canvas, layout.header, self.world)

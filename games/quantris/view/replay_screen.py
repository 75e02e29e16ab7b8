"""The screen on which a recorded game plays itself."""

from engine import CommandError
from engine.ecs import World
from engine.gfx import Canvas
from engine.notices import notify
from engine.ui import ReplayViewer
from games.quantris.model.arcade import Reactive
from games.quantris.model.versus import Opponent
from games.quantris.view.arcade.screen import ArcadeScreen
from games.quantris.view.arcade.versus_screen import VersusScreen
from games.quantris.view.layout import LOW_TRAY, Layout
from games.quantris.view.panels import draw_heading
from games.quantris.view.puzzles.forge_screen import ForgeScreen
from games.quantris.view.score_screen import draw_scores


class BoardReplay(ReplayViewer, ForgeScreen):
    game, kept = "", False
    tray = LOW_TRAY

    def run(self, steps: int) -> None:
        playing = self.progress < 1
        try:
            super().run(steps)
        except CommandError as error:
            if self.say:
                raise
            notify(str(error))
            self.pace.paused = True
        if playing and self.progress == 1 and self.say:
            self.say(f"The replay ends with a score of {self.world.score.points:,}.")

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        draw_heading(canvas, layout, "Replay", self.status)
        draw_scores(canvas, layout.header, self.world)


class ArcadeReplay(BoardReplay, ArcadeScreen):
    pass


class VersusReplay(BoardReplay, VersusScreen):
    pass


def replay_of(world: World) -> BoardReplay:
    if world.find(Reactive):
        return (VersusReplay if world.find(Opponent) else ArcadeReplay)(world)
    return BoardReplay(world)

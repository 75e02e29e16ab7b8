import numpy as np
import pytest

from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from games.quantris.view.title import Title


@pytest.fixture(scope="module")
def camera(gl):
    camera = Camera((800, 600))
    yield camera
    camera.close()


class Player:
    def __init__(self, camera):
        self.app, self.camera = App(Offscreen()), camera
        self.app.push(Title())

    def keys(self, keys):
        for key in keys.split():
            self.app.key_down(key)
            self.app.key_up(key)
            self.wait(0.02)
        return self.screen

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.app.frame(1 / 60)
        return self.screen

    def click(self, box):
        for kind in ("press", "release"):
            self.app.point(Pointer(kind, box.centre))

    def picture(self):
        return np.asarray(self.camera.shoot(self.app))

    @property
    def screen(self):
        """The top scene's name, once it has been drawn."""
        self.picture()
        return type(self.app.top).__name__ if self.app.scenes else None


@pytest.fixture
def player(camera):
    player = Player(camera)
    yield player
    player.app.quit()

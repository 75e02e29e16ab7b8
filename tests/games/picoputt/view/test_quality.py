import numpy as np

from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import change_setting
from engine.ui.app import App
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.picture_quality import Detail


def test_low_quality_draws_nearly_the_same_picture(gl):
    app, camera = App(Offscreen()), Camera((960, 640))
    app.push(Navigator("lens", "cpu").watch())
    for _ in range(150):
        app.frame(1 / 60)
    pictures = []
    for quality in ("high", "low"):
        change_setting("quality", quality)
        pictures.append(np.asarray(camera.shoot(app), float))
    app.quit()
    camera.close()
    assert 0 < abs(pictures[0] - pictures[1]).mean() < 1


def test_quality_drops_for_slow_drawing_but_not_for_a_hitch_or_a_busy_solver():
    detail = Detail()
    for frame in range(600):
        detail.note(0.1 if frame % 60 == 0 else 1 / 60, late_anyway=False)
    for _ in range(600):
        detail.note(1 / 30, late_anyway=True)
    assert not detail.plain
    for _ in range(50):
        detail.note(1 / 50, late_anyway=False)
    assert detail.plain
    change_setting("quality", "high")
    assert not detail.plain

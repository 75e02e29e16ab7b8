"""Picoputt in a real window, worked with real mouse and key events."""

import pytest

from games.picoputt.model.components import Progress
from games.picoputt.view.course_screen import CourseScreen


def probe(app):
    screen = next((scene for scene in app.scenes if isinstance(scene, CourseScreen)), None)
    if screen is None:
        return {"score": None}
    progress = screen.world.resource(Progress)
    return {
        "score": screen.world.score.points,
        "turn": progress.turn,
        "box": screen.frame.box,
        "putts": [command.args for _, command in screen.world.log if command.action == "putt"],
        "samples": len(screen.samples),
        "debug": screen.debug,
        "paused": screen.pace.paused,
        "name": screen.course.name,
    }


def start(desktop, *args, **options):
    desktop.start("games.picoputt", *args, probe=f"{__name__}:probe", **options)
    desktop.wait(lambda state: state["scene"] == "PlayScreen")
    return desktop.settle()


def point_at(desktop, state, x, y):
    left, top, width, height = (each * state["scale"] for each in state["box"])
    desktop.move(left + x / 385 * width, top + (1 - y / 257) * height)


def drag(desktop, state, start, end):
    point_at(desktop, state, *start)
    desktop.xdotool("mousedown", 1)
    desktop.wait(lambda state: state["scene"] == "MouseAim")
    point_at(desktop, state, *end)
    return desktop.settle()


@pytest.mark.parametrize(
    ("args", "env"),
    [([], {}), (["--backend", "gl"], {}), ([], {"MESA_GL_VERSION_OVERRIDE": "4.1"})],
    ids=["auto", "gl", "capped at 4.1"],
)
def test_putt_cancel_measure_and_resize(desktop, args, env):
    state = start(desktop, *args, env=env)
    drag(desktop, state, (77, 128), (137, 148))
    desktop.xdotool("mouseup", 1)
    first = desktop.wait(lambda state: state["score"] == 1 and state["turn"] > 20)["putts"][0]
    assert first["at"] == pytest.approx((77, 128), abs=1)
    assert first["momentum"][0] == pytest.approx(3 * first["momentum"][1], rel=0.05)

    aiming = drag(desktop, state, (100, 100), (200, 100))
    assert desktop.settle()["turn"] == aiming["turn"]
    desktop.key("Escape")
    desktop.xdotool("mouseup", 1, "click", 1)
    state = desktop.settle()
    assert (state["scene"], state["score"]) == ("PlayScreen", 1)

    desktop.key("space")
    desktop.wait(lambda state: state["score"] == 1.5)

    state = desktop.resize(1300, 700)
    desktop.xdotool("click", 4)
    drag(desktop, state, (300, 40), (360, 60))
    desktop.xdotool("mouseup", 1)
    second = desktop.wait(lambda state: state["score"] == 2.5)["putts"][1]
    assert second["at"] == pytest.approx((300, 40), abs=1)
    assert second["momentum"] == pytest.approx(first["momentum"], abs=0.01)
    assert second["radius"] > first["radius"]


def test_the_keys(desktop):
    state = start(desktop)
    desktop.key("Return", "Up", "Return", "m")
    state = desktop.wait(lambda state: state["samples"] == 100)
    assert (state["score"], state["paused"]) == (1, True)
    desktop.key("period")
    desktop.wait(lambda now: now["turn"] == state["turn"] + 1)
    desktop.key("i", "c", "j", "k", "v", "g", "d")
    for view in (0, 1, 2, 3):
        desktop.wait(lambda state, view=view: state["debug"] == view)
        desktop.key("Right")
    desktop.key("d", "h")
    desktop.wait(lambda state: state["scene"] == "Help")
    desktop.key("Escape", "r")
    desktop.wait(lambda state: state["score"] == 0 and not state["paused"])

    drag(desktop, desktop.settle(), (77, 128), (137, 148))
    desktop.move(1200, 300)
    desktop.xdotool("mouseup", 1)
    state = desktop.settle()
    assert (state["scene"], state["score"]) == ("PlayScreen", 0)

    desktop.key("Escape", "l")
    desktop.wait(lambda state: state["scene"] == "HolePicker")
    desktop.key("Right", "Return")
    desktop.wait(lambda state: state["scene"] == "PlayScreen" and state["name"] != "Classic")
    desktop.key("Escape", "q")
    assert desktop.process.wait(60) == 0

from PIL import Image

from engine.saves.settings import settings_path
from tests.support.desktop import run_module


def probe(app):
    return {"depth": len(app.scenes), "module": type(app.top).__module__}


def test_both_games_open_from_the_launcher_and_lead_back(desktop, home):
    def press(keys, scene):
        desktop.key(*keys.split())
        return desktop.wait(lambda state: state["scene"] == scene)

    desktop.start("games", probe=f"{__name__}:probe")
    assert "picoputt" in press("Return", "Title")["module"]
    press("Return", "PlayScreen")
    press("Escape q Escape", "Launcher")
    assert "quantris" in press("Right Return", "Title")["module"]
    press("Return", "ScoreScreen")
    press("p s", "SettingsPage")
    press("Left Escape m Escape", "Launcher")
    assert "volume = 0.6" in settings_path().read_text()

    desktop.key("F12")
    desktop.settle()
    [picture] = home.glob("screenshots/*.png")
    assert Image.open(picture).size == (1280, 720)
    desktop.key("Escape")
    assert desktop.process.wait(60) == 0


def test_without_a_display_it_points_to_the_demos():
    result = run_module("games")
    assert result.returncode == 0
    assert "python -m games.quantris" in result.stdout

"""The built site, played in Chromium. A start takes seconds, so each test is a whole visit."""

import io
import json
import re
import sys

import pytest
from filelock import FileLock
from PIL import Image

from engine import EngineError
from engine.files.folders import ASSETS, EXAMPLE_MODS
from engine.platform.offscreen.host import Offscreen
from engine.saves.links import find_link
from engine.saves.scores import best_scores
from engine.ui import App, Scene
from games import site
from games.incoming import OPENERS
from games.quantris import Game
from tests.support.browser import DESKTOP, PHONE, NoBrowserError, Tab, chromium, serving
from tests.support.desktop import ROOT

SCORES = "from engine.saves.scores import best_scores\nsorted(best_scores({!r}))"
COUNT_SOUNDS = """
const start = AudioBufferSourceNode.prototype.start;
window.sounds = [];
AudioBufferSourceNode.prototype.start = function () { sounds.push(this.loop); start.call(this) };
"""


@pytest.fixture(scope="module")
def browser():
    try:
        with chromium() as opened:
            yield opened
    except NoBrowserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "www" / "games"
    with FileLock(folder.with_suffix(".lock")):
        try:
            if not (folder / "index.html").exists():
                site.publish([str(EXAMPLE_MODS / "back-garden")], folder)
        except EngineError as error:
            pytest.skip(str(error))
    return folder


@pytest.fixture
def server(built):
    with serving(built) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """It opens tabs of one browser profile."""
    contexts, tabs, requests = [], [], []

    def open_tab(fragment="", device=DESKTOP, script=""):
        if not contexts:
            contexts.append(browser.new_context(**device, reduced_motion="reduce"))
            contexts[0].add_init_script(script)
            contexts[0].on("request", lambda request: requests.append(request.url))
        tabs.append(Tab(contexts[0], server.url + fragment))
        return tabs[-1].started()

    yield open_tab
    for context in contexts:
        context.close()
    assert [each for tab in tabs for each in tab.complaints] == []
    assert [url for url in requests if not url.startswith((server.url, "blob:", "data:"))] == []


def choose(tab, label):
    """Click on one of the launcher's buttons, or on a row of a page."""
    labels = (
        "['', '', *top._buttons] if hasattr(top, '_buttons') else [r.label for r in top.rows()]"
    )
    tab.page.mouse.click(*tab.spot(f"top.boxes[({labels}).index({label!r})].centre"))
    tab.frames()


def open_first_puzzle(tab):
    tab.python("from games.quantris.view import newcomer; newcomer.remember()")
    index = "[mode.name for mode in top._modes].index('puzzle')"
    tab.page.mouse.click(*tab.spot(f"top.boxes[{index}].centre"))
    tab.until_scene("PuzzlePicker")
    tab.page.mouse.click(*tab.spot("top.boxes[0].centre"))
    tab.until_scene("PuzzleScreen")


def drop_twice(tab, drop):
    drop()
    tab.until("top._drops == 1 and top.world.clock.now > 60")
    drop()
    tab.until("host.app.scenes[3].world.score.won")


def colours(tab):
    return len(Image.open(io.BytesIO(tab.page.screenshot())).getcolors(10**7))


def test_the_site_is_small(built):
    assert sum(path.stat().st_size for path in built.rglob("*.*")) < 15_000_000


def test_a_puzzle_and_a_hole_are_won_and_the_progress_lasts_and_travels(visit, server):
    server.refused.add("picoputt-")
    tab = visit("#quantris", script=COUNT_SOUNDS)
    open_first_puzzle(tab)
    tab.key("ArrowDown")
    drop_twice(tab, lambda: tab.key("ArrowRight"))
    assert not tab.message

    tab.page.evaluate("location.hash = 'picoputt'")
    tab.page.wait_for_selector("dialog[open]")
    assert "A download failed" in tab.message
    server.refused.clear()
    tab.press("Try again")
    tab.until("'picoputt' in type(top).__module__")
    tab.python("from games.picoputt.view.navigation import Navigator")
    tab.python("host.app.push(Navigator('first-putt').play())")
    tab.frames()
    putt = json.loads((ASSETS / "levels/01-first-putt.json").read_text())["commands"][0]["args"]
    tab.python("from games.picoputt.view import aim")
    reach = f"aim.FULL_DRAG / aim.MAX_PUTT * max(top.course.size) * {putt['momentum'][0]}"
    x, y = putt["at"]
    start, end = (tab.spot(f"top.frame.spot(({x} + {way}, {y}))") for way in (0, reach))
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end)
    tab.page.mouse.up()
    assert colours(tab) > 5000
    tab.page.set_viewport_size({"width": 240, "height": 150})
    tab.page.keyboard.down("f")
    assert tab.python(SCORES.format("quantris")) == ["puzzle/flip"]
    tab.until("best_scores('picoputt')")
    assert set(tab.page.evaluate("sounds")) == {True, False}, "music and effects"
    assert "back-garden:pond" in tab.python("""
from games.picoputt import levels, plugin
list(levels.level_files(plugin.registry()))""")

    tab.page.wait_for_selector("[data-offline=ready]", state="attached")
    tab.page.close()
    server.shutdown()
    server.server_close()
    tab = visit()
    assert tab.python(SCORES.format("quantris")) == ["puzzle/flip"]
    choose(tab, "Files")
    tab.until_scene("FilesPage")
    with tab.page.expect_download() as download:
        choose(tab, "Export progress")

    (app := App(Offscreen())).openers += OPENERS
    app.push(Scene())
    app.receive(download.value.suggested_filename, download.value.path().read_bytes())
    assert best_scores("picoputt") == {"first-putt": 1}
    assert list(best_scores("quantris")) == ["puzzle/flip"]


def test_two_tabs_share_their_saves_and_a_closed_one_keeps_its_draft(visit):
    one, other = visit(device={"viewport": {"width": 320, "height": 200}}), visit()
    change = "from engine.saves.settings import change_setting, settings; change_setting{}"
    other.python("from engine.saves.settings import settings")
    one.python(change.format(("volume", 0.2)))
    other.until("settings().volume == 0.2")
    other.python(change.format(("music", 0.1)))
    one.until("(settings().volume, settings().music) == (0.2, 0.1)")

    # With no word between the tabs, the worse score is written last.
    one.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    for tab, score in ((one, 900), (other, 100)):
        tab.python(f"""
from engine.ecs import Replay
from engine.saves.scores import best_scores, record_score
run = Replay(game="quantris", level="classic", seed=1, steps=1, score={score}, commands=())
record_score("classic", run)""")
        tab.frames(10)
    other.until("best_scores('quantris') == {'classic': 900}")

    one.python("from games.loading import with_picoputt; with_picoputt(host.app, list)")
    one.until_scene("Launcher")
    one.python("from games.picoputt.view.navigation import Navigator; Navigator().edit(host.app)")
    one.key("Tab", "ArrowRight")
    assert one.python("top.draft.unsaved")
    other.page.close()
    one.page.on("dialog", lambda question: question.accept())
    one.page.reload()
    saved = "[it.name for it in __import__('pathlib').Path('/browser/levels').iterdir()]"
    assert one.started().python(saved) == ["rescued.toml"]
    assert one.python(SCORES.format("quantris")) == ["classic"]


def test_a_phone_plays_and_types_by_touch(visit):
    tab = visit("#quantris", PHONE | {"device_scale_factor": 1.5})
    width, shown = tab.page.evaluate(
        "(c => [c.width, c.clientWidth])(document.querySelector('canvas'))"
    )
    assert width == 1.5 * shown
    tab.page.touchscreen.tap(*tab.spot("top.boxes[top.count - 2].centre"))
    tab.until_scene("TextField")
    tab.page.keyboard.insert_text("42")
    tab.press("Done")
    assert tab.python("top._seed") == 42
    open_first_puzzle(tab)
    tab.press("More")
    tab.press("Move down")
    drop_twice(tab, lambda: tab.press("→"))


def test_files_come_in_and_no_mishap_loses_the_game(visit, tmp_path):
    blocked = "indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError') }"
    tab = visit(script=blocked)
    assert "Progress cannot be saved here" in tab.message
    tab.press("Play on")

    game = Game("arcade", seed=3)
    for move in ["up", "clockwise", "down", "anticlockwise", "down"] * 4:
        game.press(move)
        game.press("drop")
        game.advance(1)
    game.save_replay(replay := tmp_path / "round.json")
    tab.give("paste", {"round.json": replay.read_bytes()})
    tab.until_scene("ArcadeReplay")
    tab.python("top.run(10**6)")
    tab.python("from games.quantris.model import State")
    board = tab.python("top.world.resource(State).stack.circuit.to_qasm()")
    assert (tab.python("top.world.score.points"), board) == (game.score, game.circuit.to_qasm())
    tab.python("host.app.pop()")

    Image.linear_gradient("L").save(picture := io.BytesIO(), "PNG")
    level = (
        'ball.at = [40, 40]\nhole.at = [90, 40]\nsize = [129, 81]\n[[picture]]\nfile = "hill.png"'
    )
    tab.give("drop", {"Mine.toml": level.encode("utf-16"), "hill.png": picture.getvalue()})
    tab.until_scene("PlayScreen")
    tab.python("host.app.pop()")
    choose(tab, "Files")
    with tab.page.expect_file_chooser() as chooser:
        choose(tab, "Open a file…")
    chooser.value.set_files(ASSETS / "puzzles/03-superposition.toml")
    tab.until("hasattr(top, 'game') and top.game == 'quantris'")

    tab.python("while len(host.app.scenes) > 1: host.app.pop()")
    tab.python("host.app.push(__import__('games.quantris.view.title', fromlist='_').Title())")
    tab.python("from engine import notices; notices.unread.clear(); host.app._toasts._left = 0")
    tab.frames(4)
    before = tab.page.screenshot()
    tab.page.evaluate("""() => {
        const gl = document.querySelector("canvas").getContext("webgl2");
        window.loser = gl.getExtension("WEBGL_lose_context");
        loser.loseContext();
    }""")
    tab.page.wait_for_selector("dialog[open]")
    assert "The picture was lost" in tab.message
    tab.page.evaluate("loser.restoreContext()")
    tab.page.wait_for_selector("dialog[open]", state="detached")
    tab.frames(4)
    assert tab.page.screenshot() == before

    names = [path for path in sys.modules if re.match(r"games\.\w+\.view\.|engine\.ui", path)]
    tab.python(f"for name in {names}: __import__(name)")
    tab.python("top.update = lambda seconds: 1 / 0")
    tab.page.wait_for_selector("dialog[open]")
    assert "ZeroDivisionError" in tab.message


def test_links_open_in_a_new_tab_and_in_an_open_one_and_are_copied(visit, server):
    stored = json.loads((ROOT / "tests/fixtures/links-1.json").read_text())
    tab = visit(stored["game"] + ".", {"viewport": {"width": 240, "height": 150}})
    tab.until("'Confirmed: 90 points' in getattr(top, 'text', '')")
    tab.page.evaluate("link => location.hash = link", stored["round"])
    tab.until("'Confirmed: a win with a score of 1.' in getattr(top, 'text', '')")
    tab.page.evaluate("link => location.hash = link", stored["level"][:-20])
    tab.until("'cut short' in getattr(top, 'text', '')")
    tab.page.evaluate("link => location.hash = link", stored["level"])
    tab.until_scene("PlayScreen")
    assert tab.python("top.course.name") == '<b>Gate</b> & "post"'
    tab.key("g")
    tab.python("import esper; from engine.bodies import ClassicalBall; top.run(20)")
    tab.python("with top.world.active(): assert esper.get_component(ClassicalBall)")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.key("Escape", "c")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(server.url + "#")
    assert find_link(copied).document() == find_link(stored["level"]).document()
    assert find_link(copied).document().enclosed == find_link(stored["level"]).document().enclosed


def test_without_webgl_2_the_page_says_so(visit):
    tab = visit(script="HTMLCanvasElement.prototype.getContext = () => null")
    assert "need WebGL 2" in tab.message

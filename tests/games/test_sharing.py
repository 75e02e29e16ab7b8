"""Links: made from the menus, mangled on the way, and opened."""

import base64
import json
import textwrap
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

from engine import EngineError
from engine.ecs.replay import Cue, record
from engine.files.levels import Level
from engine.platform.offscreen.host import Offscreen
from engine.saves.links import MAX_UNPACKED, SharedLink, find_link, replay_link, text_link
from engine.saves.scores import best_scores
from engine.saves.settings import change_setting, settings
from engine.ui import App, Scene
from engine.ui.sharing import accept_links
from games.files_page import FilesPage
from games.links import LINKS
from games.picoputt import plugin  # noqa: F401 (as on the desktop, it is loaded already)
from tests.support.desktop import ROOT

STORED = json.loads((ROOT / "tests/fixtures/links-1.json").read_text())
SITE = "https://example.org/games/"


@pytest.fixture
def app():
    change_setting("backend", "numpy")
    with closing(App(Offscreen())) as app:
        accept_links(app, LINKS)
        app.push(Scene())
        yield app


def paste(app, text):
    app.paste(text)
    app.frame(0)
    return app.top


def press(app, *keys):
    for key in keys:
        app.key_down(key)
        app.key_up(key)
    return app.top


def verdict(app, replay):
    card = paste(app, replay_link(replay))
    while card.checking:
        assert "claims" in card.text
        app.frame(0)
    return card.text


def raw(kind, content, game="picoputt"):
    data = base64.b64encode(zlib.compress(content)).decode()
    return f"#{game}/{kind}/v1/" + data.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")


@pytest.mark.parametrize(
    "mangle",
    [
        "{}.".format,
        "Try this ({}), it's great!".format,
        "[my level]({})".format,
        "<{}>\r\n\r\nSent from a phone".format,
        lambda link: "\r\n> ".join(textwrap.wrap(link, 7)),
        lambda link: "\u200b".join(link),
        lambda link: f"https://example.net/?url={quote(link, safe='')}&n=1",
        lambda link: quote(quote(link)),
    ],
)
def test_a_mangled_link_gives_the_same_text(mangle):
    for length in range(4):
        text = "ψ = ½ Z1" + "x" * length
        assert find_link(mangle(SITE + text_link("quantris", "circuit", text))).text() == text


@pytest.mark.parametrize(
    "text",
    ["#picoputt/first-putt.", "#Picoputt/First-\n> putt", "see %23picoputt%2Ffirst-putt, ok?"],
)
def test_a_mangled_name(text):
    assert find_link(text) == SharedLink("picoputt", "first-putt")


def test_every_cut_and_every_changed_letter_is_refused_or_harmless():
    link = STORED["circuit"]
    start = link.rindex("/")
    cuts = [link[:end] for end in range(start, len(link) - 2)]
    typos = [
        link[:at] + "Aa"[link[at] == "A"] + link[at + 1 :] for at in range(start + 1, len(link) - 3)
    ]
    for damaged in cuts + typos:
        try:
            # A few bits at the end of a deflated stream mean nothing.
            assert find_link(damaged).text() == "H Cv\n. X" and damaged not in cuts
        except EngineError as error:
            assert "cut short or damaged" in str(error)


@pytest.mark.parametrize(
    ("link", "scene"),
    [
        ("#picoputt", "Title"),
        ("#picoputt/first-putt", "PlayScreen"),
        ("#quantris/", "Title"),
        ("#quantris/arcade", "ArcadeScreen Primer"),
        ("#quantris/flip", "PuzzleScreen"),
        ("#quantris/daily-2027-01-31", "PuzzleScreen"),
        (STORED["puzzle"], "PuzzleScreen"),
        (STORED["circuit"], "SandboxScreen"),
        (STORED["level"], "PlayScreen"),
        ("H . #quantris\n. X", "Scene"),
    ],
    ids=lambda it: it[:26],
)
def test_a_link_opens_over_what_is_there_and_writes_nothing(app, home, link, scene):
    first = app.top
    paste(app, link)
    names = scene.split()
    assert [type(each).__name__ for each in app.scenes[-len(names) :]] == names
    assert app.scenes[0] is first
    app.quit()
    assert {path.stem for path in home.rglob("*.*")} == {"settings"}


LOCAL = 'ball.at = [40, 40]\n[[picture]]\nfile = "post.png"'


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("#picoputt/frist-putt", "Did you mean 'first-putt'"),
        ("#picoputt/here.toml", "no hole named"),
        ("#quantris/here.toml", "no mode or puzzle named"),
        ("#picoputt/level/v2/abc", "newer release"),
        ("#picoputt/mod/v1/abc", "cannot open a mod"),
        ("#picoputt/level/v1/" + "a" * 100_001, "limit of 100,000"),
        (raw("level", b" " * 50 * MAX_UNPACKED), "limit of 1,000,000"),
        (raw("level", b"[]"), "is not a level"),
        (raw("level", b"\xff"), "damaged"),
        (raw("level", b'{"text": 1}'), "holds no text"),
        (raw("level", b'{"text": "", "pictures": [1]}'), "pictures are damaged"),
        (text_link("picoputt", "level", LOCAL), "holds no picture"),
        (text_link("quantris", "circuit", "\x1b[2J"), "x1b"),
        (STORED["game"].replace("quantris", "picoputt"), "no replay of picoputt"),
        (replay_link(replace(find_link(STORED["round"]).replay(), source=LOCAL)), "no picture"),
        (replay_link(replace(find_link(STORED["game"]).replay(), mods={"a": "1"})), "never loads"),
        (replay_link(replace(find_link(STORED["game"]).replay(), score=float("nan"))), "score"),
    ],
    ids=lambda it: it[:24],
)
def test_a_bad_link_is_refused_and_reads_no_file(app, tmp_path, monkeypatch, link, said):
    monkeypatch.chdir(tmp_path)
    Path("here.toml").write_text("ball.at = [40, 40]")
    Path("post.png").write_bytes(find_link(STORED["level"]).document().enclosed["art/post.png"])
    refusal = paste(app, link)
    assert refusal.title == "The link did not open" and said in refusal.text


def test_a_level_travels_with_its_picture_through_the_editor_and_replaces_nothing(app, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels/post.png").write_bytes(b"mine")
    play = paste(app, STORED["level"])
    walls = play.wave.terrain.walls.map.copy()
    assert play.course.name == '<b>Gate</b> & "post"' and walls[75, 64] <= 0
    press(app, "ESCAPE", "R", "ESCAPE", "C")
    assert find_link(app.host.clipboard).text() == find_link(STORED["level"]).text()
    press(app, "ESCAPE", "E", "ESCAPE", "S", "ENTER", "ESCAPE", "C")
    assert (home / "levels/post.png").read_bytes() == b"mine"
    from_editor = app.host.clipboard
    app.push(page := FilesPage())
    page.choose(2)
    press(app, "C")
    for link in (from_editor, app.host.clipboard):
        assert np.array_equal(paste(app, link).wave.terrain.walls.map, walls)
        assert list(app.top.world.resource(Level).document.enclosed) == ["post-2.png"]


def test_what_is_too_large_for_a_link_says_so():
    noise = np.random.default_rng(1).bytes(90_000)
    with pytest.raises(EngineError, match="a link holds up to 100,000"):
        text_link("picoputt", "level", "", {"noise.png": noise})


def test_a_replay_tells_of_no_folder():
    replay = find_link(STORED["round"]).replay()
    for path in ("/home/ann/pond.toml", r"C:\Users\ann\pond.toml"):
        assert find_link(replay_link(replace(replay, level=path))).replay().level == "pond"


def test_a_score_is_a_claim_until_it_is_played_again(app):
    game = find_link(STORED["game"]).replay()
    assert "Not confirmed" in verdict(app, replace(game, score=game.score + 1))
    assert "is refused" in verdict(app, replace(game, commands=(Cue(0, "explode"),)))
    press(app, "W")
    app.frame(0.1)
    assert app.top.pace.paused
    assert f"Confirmed: {game.score:,.0f} points" in verdict(app, game)
    mine = press(app, "P", "R")
    assert (mine.world.seed, mine.to_beat) == (game.seed, game.score)
    assert best_scores("quantris") == {}


def test_a_round_sets_a_score_to_beat_which_counts_only_on_the_same_hole(app):
    replay = find_link(STORED["round"]).replay()
    paste(app, STORED["round"])
    assert "claims a win with a score of 1." in app.top.text
    assert press(app, "P").caption == "SCORE TO BEAT: 1"
    assert record(app.top.world).level == "first-putt"
    edited = replace(replay, source=replay.source + "\n# Mine", steps=5, won=False)
    assert "Confirmed: a score of 1, with no win" in verdict(app, edited)
    assert record(press(app, "P").world).level == "shared level"


def test_a_solved_puzzle_is_shared_and_the_site_is_remembered(app):
    paste(app, "#quantris/flip")
    for moves in app.top.puzzle.solution:
        app.top.tap(moves)
        app.top.run(60)
    while type(app.top).__name__ != "Result":
        app.frame(0.1)
    press(app, "C", "1")
    assert app.host.clipboard == "#quantris/flip"
    press(app, "S")
    app.paste(f"{SITE}#picoputt")
    press(app, "ENTER")
    assert settings().site and app.host.clipboard == f"{SITE}#quantris/flip"
    press(app, "ESCAPE", "C", "2")
    assert "Confirmed: a solution" in verdict(app, find_link(app.host.clipboard).replay())


def test_the_sandbox_shares_its_columns_as_they_stand(app):
    sheet = paste(app, text_link("quantris", "circuit", "H . . Cv M\n. . T X M")).desk.sheet
    press(app, "C")
    assert paste(app, app.host.clipboard).desk.sheet.schedule == sheet.schedule


def probe(_app):
    return {}


@pytest.mark.parametrize("module", ["games", "games.quantris"])
def test_the_command_line_opens_a_link(desktop, module):
    desktop.start(module, f"{SITE}#quantris/flip", probe=f"{__name__}:probe")
    desktop.wait(lambda seen: seen["scene"] == "PuzzleScreen")

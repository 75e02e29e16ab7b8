"""The card of a round, and its file."""

import json
from dataclasses import replace
from functools import reduce
from pathlib import Path

import pytest

from engine import notices
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App
from games.picoputt.matches import Match, latest_match, read_match, save_match
from games.picoputt.model.components import Course
from games.picoputt.model.medals import medals
from games.picoputt.view.menus.match_setup import MatchSetup, rounds_on_offer
from games.picoputt.view.narration import result

FIXTURE = Path(__file__).parents[2] / "fixtures" / "picoputt-round-1.json"
PAIR = Match(title="Two", players=("Ada", "Bo"), holes=("first-putt", "lens"), pars=(2, 3))


def after(*scores, match=PAIR):
    return reduce(Match.holed, scores, match)


def test_players_take_turns_hole_by_hole():
    turns = [(it.hole, it.player, it.over) for it in (after(*[1] * n) for n in range(5))]
    assert turns == [(0, 0, False), (0, 1, False), (1, 0, False), (1, 1, False), (2, 0, True)]
    assert (after(1, 2.5, 4).card(0), after(1, 2.5, 4).over_par(1)) == ((1, 4), 0.5)


def test_strokes_before_a_restart_count_up_to_the_limit():
    assert PAIR.teed_again(1.5).teed_again(1).holed(1).holed(1).scores == (3.5, 1)
    assert PAIR.teed_again(5).holed(3).scores == PAIR.teed_again(5).teed_again(1).scores == (6,)


def test_the_ending_names_the_winner_or_the_tie():
    assert result(after(2, 1, 3, 2.5)) == ("Bo wins by 1½!", "Two: round in 3½, 1½ under par.")
    assert result(after(2, 3, 4, 3))[0] == "Ada and Bo tie"
    assert result(after(2, 4, match=replace(PAIR, players=("Ada",))))[0] == "1 over par"


@pytest.mark.parametrize(("score", "count"), [(None, 0), (3.5, 1), (3, 2), (2, 3), (1, 3)])
def test_medals(score, count):
    earned = [medal.earned for medal in medals(Course(par=3, best=2), score)]
    assert earned == [True] * count + [False] * (3 - count)
    assert [medal.name for medal in medals(Course(par=3), score)] == ["Finished", "Par"]


def test_a_new_round_leaves_the_last_ones_file():
    named = replace(after(1), players=('Zoë "<b>', "李"))
    first, second = save_match(named, None), save_match(PAIR, None)
    assert (read_match(first), latest_match()) == (named, (PAIR, second))


def test_format_1_opens():
    match = read_match(FIXTURE)
    assert (match.players, match.scores, match.carried) == (("Ada", "Bo"), (1,), 0.5)
    assert [cue.action for cue in match.attempt.commands] == ["hint", "putt"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "Update the game"),
        ({"players": []}, "players"),
        ({"pars": [2]}, "one par for each hole"),
        ({"scores": [1] * 5}, "more scores"),
        (None, "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left(change, words):
    path = save_match(PAIR, None)
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change) if change else "{")
    assert latest_match() is None
    assert words in notices.unread[-1]
    assert path.read_text() == text


def test_a_player_who_joins_later_never_shares_a_name():
    app = App(Offscreen())
    app.push(setup := MatchSetup(lambda *_: None))
    setup.names[0] = "Player 2"
    setup.choose(len(rounds_on_offer()) + 1)
    assert setup.names[: setup.playing] == ["Player 2", "Player 1"]

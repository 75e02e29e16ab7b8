from pathlib import Path

from games.picoputt import Round

MOD = Path(__file__).parent


def test_a_coin_pays_and_opens_the_door_and_undo_takes_both_back():
    with Round(MOD / "levels" / "toll.toml", mods=[MOD], practice=True) as game:
        for _ in range(2):
            assert not game.psi[:, 130:].any()
            game.putt(at=(40, 60.5), momentum=(0.4, 0), radius=90)
            game.advance(turns=700)
            assert game.score == 0.5
            assert (abs(game.psi[:, 136:]) ** 2).sum() > 0.1
            game.press("undo")
            assert game.score == 0


def test_a_sixth_putt_loses_and_a_restart_fills_the_purse():
    with Round(MOD / "levels" / "toll.toml", mods=[MOD]) as game:
        for _ in range(2):
            for _ in range(6):
                assert not game.lost
                game.putt(at=(40, 60.5), momentum=(0.01, 0))
            assert game.lost
            game.restart()

from pathlib import Path

from games.picoputt import Round

MOD = Path(__file__).parent


def test_a_flipped_magnet_pushes_the_ball_away():
    with Round(MOD / "levels" / "let-go.toml", mods=[MOD]) as game:
        game.advance(turns=200)
        assert game.observe().position[0] < 72
        game.restart()
        game.press("flip")
        game.advance(turns=200)
        assert game.observe().position[0] > 72

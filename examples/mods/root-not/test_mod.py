from pathlib import Path

from games.quantris import Game

MOD = Path(__file__).parent


def play(*moves):
    with Game(puzzle=MOD / "puzzles" / "halfway.toml", mods=[MOD]) as game:
        for move in moves:
            game.press(move)
        return game.won


def test_one_v_is_halfway_and_two_are_too_many():
    assert play("up", "drop", "down", "drop", "drop")
    assert not play("up", "drop", "up", "drop", "drop")

import pytest

from games.picoputt import Round


@pytest.fixture
def play(tmp_path):
    """Opens rounds on levels given as text, which have no drag unless they ask for it."""
    rounds = []

    def open_round(text, size, backend="cpu", drag=0, seed=1):
        path = tmp_path / f"level-{len(rounds)}.toml"
        path.write_text(f"size = {list(size)}\ndrag = {drag}\n{text}", encoding="utf-8")
        rounds.append(Round(path, backend, seed))
        return rounds[-1]

    yield open_round
    for game in rounds:
        game.close()

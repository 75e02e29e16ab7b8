import pytest

from games.quantris.session import open_world


def _playing(mode):
    @pytest.fixture(name=mode)
    def fixture():
        with open_world(mode, seed=1) as world:
            yield world

    return fixture


classic, marathon, sandbox = map(_playing, ("classic", "marathon", "sandbox"))

import pytest

from games.quantris.session import Session


def _playing(mode):
    @pytest.fixture(name=mode)
    def fixture():
        with Session(mode, seed=1) as session:
            yield session

    return fixture


classic, marathon, sandbox = map(_playing, ("classic", "marathon", "sandbox"))

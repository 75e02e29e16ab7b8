import base64
import io
import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from engine import CommandError, FileError
from games.picoputt import Round

Y, X = np.mgrid[:40, :64] + 0.5


def brightest(image, rows):
    """As shares of the plot's width from the left, and of its height from the bottom."""
    light = np.asarray(image.convert("L"), float)[18 : 18 + rows, 18:-18]
    y, x = np.nonzero(light > 0.8 * light.max())
    return x.mean() / 640, 1 - y.mean() / rows


def test_a_round_draws_its_wave_in_its_place_with_y_up():
    with Round.from_arrays(psi=np.exp(-((X - 16) ** 2 + (Y - 30) ** 2) / 20)) as game:
        image = Image.open(io.BytesIO(game._repr_png_()))
    assert brightest(image, 400) == pytest.approx((0.25, 0.75), abs=0.01)
    assert game._repr_png_() is None


@pytest.mark.filterwarnings("error")
def test_a_wave_that_is_all_lost_draws_as_nothing():
    with Round.from_arrays(psi=X, absorption=10) as game:
        game.advance(250)
        image = Image.open(io.BytesIO(game._repr_png_()))
    assert len(image.crop((18, 18, 658, 418)).getcolors()) == 1


def test_a_film_shows_the_motion_and_lets_the_time_pass(tmp_path):
    x = np.arange(200) + 0.5
    with Round.from_arrays(psi=np.exp(-((x - 50) ** 2) / 400 + 0.3j * x)) as game:
        with pytest.raises(CommandError, match="2 frames"):
            game.animate(10, frames=1)
        film = game.animate(501, frames=3)
        assert game.turn == 501
    inline = base64.b64decode(re.search('base64,(.*)"', film._repr_html_())[1])
    for source in (io.BytesIO(inline), film.save(tmp_path / "film.GIF")):
        with Image.open(source) as image:
            places = [200 * brightest(frame, 220)[0] for frame in ImageSequence.Iterator(image)]
        assert places == pytest.approx(50 + np.sin(0.3) * np.array([0, 100, 200]), abs=2)
    with pytest.raises(FileError, match=r"\.gif or \.webp"):
        film.save(tmp_path / "film.mp4")

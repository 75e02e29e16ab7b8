import io

import numpy as np
from PIL import Image, ImageSequence

from engine.platform.offscreen.reel import Reel


def test_a_film_is_small_stays_close_to_its_pictures_and_leaves_no_trail():
    ground = np.random.default_rng(1).integers(0, 8, (60, 90, 1)) * 16 + [0, 40, 20]
    ground = ground.repeat(3, 0).repeat(3, 1)
    reel, sizes, pictures = Reel(), [], []
    # A spot that moves, and fades by steps too small to be drawn one at a time.
    for step, light in enumerate([*range(90, 0, -9), 0, 0]):
        picture = ground.copy()
        picture[30:60, 3 * step : 3 * step + 30] += light
        pictures.append(Image.fromarray(picture.astype(np.uint8)))
        reel.add(pictures[-1])
        sizes.append(len(reel.to_gif()))
    film = ImageSequence.all_frames(Image.open(io.BytesIO(reel.to_gif())))
    errors = [
        abs(np.array(frame.convert("RGB"), int) - picture.resize(frame.size, Image.BOX)).max()
        for frame, picture in zip(film, pictures, strict=True)
    ]
    assert max(errors) <= 16
    assert errors[-1] <= 4
    assert sizes[-1] < 0.5 * len(sizes) * sizes[0]

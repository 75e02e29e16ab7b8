"""A GIF that stays small, since each frame holds only what visibly changed."""

import io

import numpy as np
from PIL import Image

_SCALE = 2 / 3
_FRAME_MS, _LAST_FRAME_MS = 80, 2000
# How far a colour may lag, of 255. One at rest must catch up, or the wave would leave a trail.
_LAG_MOVING, _LAG_AT_REST = 12, 2


class Reel:
    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        self._shown = self._last = np.zeros(0, np.int16)

    def add(self, picture: Image.Image) -> None:
        size = round(picture.width * _SCALE), round(picture.height * _SCALE)
        picture = picture.resize(size, Image.Resampling.BOX)
        colours = np.array(picture, np.int16)
        if self.frames:
            lag = abs(colours - self._shown).max(axis=2)
            at_rest = (colours == self._last).all(axis=2)
            changed = lag > np.where(at_rest, _LAG_AT_REST, _LAG_MOVING)
            self._shown[changed] = colours[changed]
            frame = picture.quantize(255, Image.Quantize.FASTOCTREE)
            frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
            frame.paste(255, mask=Image.fromarray(~changed))
            frame.info["transparency"] = 255
        else:
            self._shown, frame = colours.copy(), picture.quantize()
        self._last = colours
        self.frames.append(frame)

    def to_gif(self) -> bytes:
        first, *rest = self.frames
        times = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
        options = {"duration": times, "loop": 0, "disposal": 1, "optimize": False}
        first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=rest, **options)
        return gif.getvalue()

"""A sound as a host receives it, and the effects that ship."""

import io
import numbers
import os
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.audio.synth import RATE, bell, bells, glide, knock, mix
from engine.errors import ModError


class Sound:
    """Samples from -1 to 1 at 22,050 a second, or a function that makes them when first needed."""

    def __init__(self, samples: ArrayLike | Callable[[], ArrayLike]) -> None:
        self._wav = samples if callable(samples) else _encode(samples)

    @classmethod
    def chime(cls, *notes: float, gap: float = 0.07, seconds: float = 0.7) -> Self:
        """Bells, `gap` seconds apart. Notes are semitones from the A below middle C."""
        if not (notes and all(isinstance(note, numbers.Real) for note in notes)):
            raise ModError(f"A chime needs numbers of semitones, such as 0, 4, 7, not {notes}.")
        return cls(bells(notes, gap, seconds, 0.5))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        sound = cls(list)
        try:
            sound._wav = Path(path).read_bytes()
            with wave.open(io.BytesIO(sound._wav)) as file:
                if file.getsampwidth() > 2 or file.getnchannels() > 2:
                    raise wave.Error("it has more bits or channels than that")
        except OSError as error:
            raise ModError(f"{Path(path).absolute()} cannot be read: {error.strerror}.") from None
        except (EOFError, wave.Error) as error:
            raise ModError(f"{path} is no 8- or 16-bit WAV, in mono or stereo: {error}") from None
        return sound

    @property
    def wav(self) -> bytes:
        if callable(self._wav):
            self._wav = _encode(self._wav())
        return self._wav


def _encode(samples: ArrayLike) -> bytes:
    values, buffer = np.asarray(samples, float), io.BytesIO()
    if values.ndim != 1 or not values.size or not np.isfinite(values).all():
        raise ModError("A sound needs one row of finite samples, from -1 to 1.")
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((values.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return buffer.getvalue()


PUTT = Sound(lambda: mix([(0, glide(620, 330, 0.13)), (0, knock(0.04, 4))], 0.6))
MEASURE = Sound(lambda: mix([(0, glide(1900, 440, 0.2) / 2), (0.09, bell(24, 0.6))], 0.45))
WIN = Sound(lambda: bells((3, 7, 10, 15, 19, 22, 27), 0.085, 1.5, 0.6))
DROP = Sound(lambda: mix([(0, glide(210, 70, 0.17)), (0, knock(0.06, 14))], 0.55))
CLEAR = Sound(lambda: bells((15, 19, 22), 0.055, 0.6, 0.45))
FOUR_LINES = Sound(lambda: bells((3, 10, 15, 19, 22, 27, 31, 34), 0.05, 1.1, 0.65))
FAILURE = Sound(lambda: bells((3, -1, -6, -11), 0.16, 1.0, 0.5))

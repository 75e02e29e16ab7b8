"""Making samples from sines and noise, and the music."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

RATE = 22_050

Samples = NDArray[np.float64]
# Semitones from the A below middle C.
_CHORDS = ((0, 7, 15, 22), (-4, 8, 12, 19), (3, 10, 14, 19), (-2, 5, 12, 17))
_PENTATONIC = (12, 15, 17, 19, 22, 24, 27)
_BAR_SECONDS = 8


def _times(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE)) / RATE


def _hertz(note: float) -> float:
    return 220 * math.pow(2, note / 12)


def _struck(samples: Samples) -> Samples:
    """A fast rise and a long fall, both ending at 0 so that nothing clicks."""
    share = np.linspace(0, 1, len(samples))
    rise = np.minimum(np.arange(len(samples)) / (0.003 * RATE), 1)
    shaped: Samples = samples * rise * np.exp(-5 * share) * (1 - share)
    return shaped


def bell(note: float, seconds: float = 0.7) -> Samples:
    t = _times(seconds)
    phase = math.tau * _hertz(note) * t
    return _struck(np.sin(phase + 1.2 * np.exp(-9 * t) * np.sin(3 * phase)))


def glide(start: float, end: float, seconds: float) -> Samples:
    hertz = np.geomspace(start, end, int(seconds * RATE))
    return _struck(np.sin(math.tau * np.cumsum(hertz) / RATE))


def knock(seconds: float, dullness: int) -> Samples:
    noise = np.random.default_rng(0).normal(size=int(seconds * RATE))
    return _struck(np.convolve(noise, np.ones(dullness) / math.sqrt(dullness), "same") / 3)


def mix(parts: Iterable[tuple[float, Samples]], peak: float) -> Samples:
    """Sounds that each start after so many seconds."""
    placed = [(int(start * RATE), samples) for start, samples in parts]
    total = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        total[start : start + len(samples)] += samples
    scaled: Samples = total * (peak / abs(total).max())
    return scaled


def bells(notes: Iterable[float], gap: float, seconds: float, peak: float) -> Samples:
    return mix(((gap * index, bell(note, seconds)) for index, note in enumerate(notes)), peak)


def music() -> Samples:
    """Slow chords under a few bells. What rings past the end wraps round, so it loops cleanly."""
    t = _times(1.5 * _BAR_SECONDS)
    swell = np.sin(np.pi * t / t[-1]) ** 2
    random = np.random.default_rng(5)
    parts = []
    for bar, chord in enumerate(_CHORDS):
        # Two voices a hair apart beat against each other, as waves do.
        voices = [
            np.sin(math.tau * (_hertz(note - 12) + off) * t) for note in chord for off in (0, 0.31)
        ]
        parts.append((float(bar * _BAR_SECONDS), swell * np.sum(voices, axis=0) / 7))
        for beat in random.choice(_BAR_SECONDS, 4, replace=False):
            note = random.choice(_PENTATONIC)
            parts.append((bar * _BAR_SECONDS + beat, 0.3 * bell(note, 3.5)))
    whole, length = mix(parts, 0.16), len(_CHORDS) * _BAR_SECONDS * RATE
    whole[: len(whole) - length] += whole[length:]
    return whole[:length]

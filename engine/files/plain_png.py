"""Decoding a PNG where there is no Pillow, as in a browser. It gives just what Pillow gives."""

from typing import Any

import numpy as np
import png
from numpy.typing import NDArray

Plane = NDArray[np.unsignedinteger[Any]]


def planes(content: bytes) -> tuple[Plane, Plane]:
    """Lightness and opacity: in 16 bits if the file has them, and otherwise in 8."""
    width, height, rows, about = png.Reader(bytes=content).read()
    depth, clear = about["bitdepth"], about.get("transparent")
    kind: Any = np.uint16 if depth == 16 else np.uint8
    full = int(np.iinfo(kind).max)
    light, opacity = (np.empty((height, width), kind) for _ in range(2))
    indexed = about["planes"] == 1 and not about["greyscale"]
    palette = np.array([(*colour, full)[:4] for colour in about.get("palette", ())])
    for y, row in zip(range(height), rows, strict=True):
        samples = np.array(row, np.int64).reshape(width, -1)
        scaled = palette[samples[:, 0]] if indexed else samples * full // (2**depth - 1)
        red, green, blue = (scaled.T[0],) * 3 if about["greyscale"] else scaled.T[:3]
        if depth == 16:
            light[y] = 0.299 * red + 0.587 * green + 0.114 * blue + 0.5
        else:
            light[y] = (19595 * red + 38470 * green + 7471 * blue + 0x8000) >> 16
        shown = clear is None or (samples != clear).any(axis=1)
        opacity[y] = scaled.T[-1] if indexed or about["alpha"] else shown * full
    return light, opacity

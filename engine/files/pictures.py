"""PNG files that a level names. They must lie inside the level's own folder."""

import io
import math
import os
import posixpath
import struct
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainValidator, ValidationInfo, WithJsonSchema

from engine.ecs.values import Shared
from engine.errors import suggest
from engine.files.documents import Document

MAX_SIDE = 4096
MAX_BYTES = 20_000_000
MAX_PICTURES = 16

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass(frozen=True, eq=False)
class Bitmap(Shared):
    image: Any
    """Lightness and opacity, in Pillow's mode "LA"."""

    def sample(self, width: float, height: float) -> NDArray[np.float32]:
        """Lightness and opacity from 0 to 1, as [y, x] with y up, averaged down to this size."""
        from PIL import Image

        size = (min(self.image.width, math.ceil(width)), min(self.image.height, math.ceil(height)))
        pixels = np.array(self.image.resize(size, Image.Resampling.BOX), np.float32)
        return np.moveaxis(pixels[::-1], 2, 0) / np.float32(255)


def pictures_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[pP][nN][gG]"))


def read_bitmap(path: Path, room: int = MAX_SIDE**2) -> Bitmap:
    """It raises ValueError, and decodes nothing past the limits or of over `room` pixels."""
    return _bitmap(path.name, _read(path), room)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{path.name!r} cannot be read: {error.strerror}") from None


def _bitmap(name: str, content: bytes, room: int) -> Bitmap:
    if len(content) > MAX_BYTES:
        raise ValueError(f"{name!r} is larger than the limit of {MAX_BYTES:,} bytes")
    if (start := content[: len(_START) + 8])[:-8] != _START:
        raise ValueError(f"{name!r} is not a PNG. Export the picture as one")
    width, height = struct.unpack(">II", start[-8:])
    if max(width, height) > MAX_SIDE or width * height > room:
        raise ValueError(
            f"{name!r} has {width} × {height} pixels, and the limit is "
            f"{MAX_SIDE} × {MAX_SIDE} for a level's pictures together"
        )
    return _decode(name, content)


@lru_cache(maxsize=4)
def _decode(name: str, content: bytes) -> Bitmap:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            # Pillow would clip 16-bit greys rather than scale them.
            if image.mode.startswith("I"):
                return Bitmap(Image.fromarray((np.array(image) >> 8).astype("u1")).convert("LA"))
            return Bitmap(image.convert("RGBA").convert("LA"))
    except Exception:  # Pillow's decoders raise many classes.
        raise ValueError(f"{name!r} is damaged. Export the picture again") from None


def _find(name: str, folder: Path) -> Path:
    # Windows writes backslashes, and macOS may store an accent apart from its letter.
    for form in ("NFC", "NFD"):
        spelling = unicodedata.normalize(form, name.replace("\\", "/"))
        path = Path(os.path.realpath(folder / spelling))
        if not path.is_relative_to(folder):
            raise ValueError("must lie inside the level's own folder. Copy the picture there")
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            return path
    names = [path.name for path in pictures_in(folder)]
    tip = suggest(name, names[:50]) if names else "Put a PNG beside the level"
    raise ValueError(f"there is no file {name[:80]!r} in the level's folder. {tip}")


def _attach(name: object, info: ValidationInfo) -> Bitmap:
    if not isinstance(name, str) or not isinstance(document := info.context, Document):
        raise ValueError("should be a PNG file's name in quotes")
    key = posixpath.normpath(name.replace("\\", "/"))
    if document.sealed and key not in document.enclosed:
        raise ValueError(f"the replay holds no picture {name[:80]!r}")
    folder = Path(os.path.realpath(Path(document.file).parent))
    path = Path(key) if document.sealed else _find(name, folder)
    if path not in document.attached:
        if len(document.attached) >= MAX_PICTURES:
            raise ValueError(f"is past the limit of {MAX_PICTURES} picture files in a level")
        used = sum(each.image.width * each.image.height for each in document.attached.values())
        content = document.enclosed[key] if document.sealed else _read(path)
        document.attached[path] = _bitmap(path.name, content, MAX_SIDE**2 - used)
        document.enclosed[key] = content
    elif key not in document.enclosed:
        document.enclosed[key] = _read(path)
    bitmap: Bitmap = document.attached[path]
    return bitmap


# A field that holds a file's name in the level, and its pixels in the component.
PictureFile = Annotated[
    Bitmap,
    PlainValidator(_attach),
    WithJsonSchema({"type": "string", "contentMediaType": "image/png"}),
]

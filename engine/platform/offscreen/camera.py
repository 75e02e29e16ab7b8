"""Pictures of an app, taken without a window."""

import io
from pathlib import Path
from typing import Any

from PIL import Image

from engine.errors import FileError, Problem
from engine.files.folders import data_folder
from engine.files.writing import write_dated
from engine.gfx.canvas import Canvas
from engine.notices import notify
from engine.platform.offscreen.context import current_context
from engine.platform.offscreen.device import GlDevice
from engine.ui.app import App


class Camera:
    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._canvas = Canvas(GlDevice(current_context()))
        gpu = self._canvas.gpu
        self._target: Any = gpu.target(gpu.texture(size, 4, "f1"))

    def shoot(self, app: App) -> Image.Image:
        self._canvas.begin(self._target, self._size)
        app.draw(self._canvas)
        pixels = self._target.read(viewport=(0, 0, *self._size), components=3)
        return Image.frombytes("RGB", self._size, pixels, "raw", "RGB", 0, -1)

    def close(self) -> None:
        self._canvas.gpu.release()


def is_film(path: Path) -> bool:
    """Whether a picture file moves. It raises for a path that could not be saved to."""
    if path.suffix.lower() not in (".png", ".gif"):
        raise FileError(Problem(str(path), "a picture's name must end in .png or .gif."))
    if not path.parent.is_dir():
        raise FileError(Problem(str(path), "its folder does not exist. Create it first."))
    return path.suffix.lower() == ".gif"


def to_png(picture: Image.Image) -> bytes:
    picture.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def save_screenshot(app: App, size: tuple[int, int]) -> None:
    camera = Camera(size)
    png = to_png(camera.shoot(app))
    camera.close()
    try:
        path = write_dated(data_folder() / "screenshots", "screen", {".png": png})
    except FileError as error:
        notify(str(error))
    else:
        notify(f"Saved {path}")

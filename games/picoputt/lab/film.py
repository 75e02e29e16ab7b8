"""A stretch of a round as a moving picture."""

import base64
import io
import os
from collections.abc import Callable
from pathlib import Path

from engine import CommandError, FileError
from engine.ecs import World
from engine.ecs.world import path_or_name
from engine.errors import Problem
from engine.files.writing import write_atomically
from engine.tools.progress import progress
from games.picoputt.lab.pictures import Still

MOST_FRAMES = 300
_MILLISECONDS = 50


class Film:
    """It plays where it is a notebook cell's last value, or is given to `display`."""

    def __init__(self, world: World, advance: Callable[[int], None], turns: int, frames: int):
        if frames < 2:
            raise CommandError(f"A film needs at least 2 frames, not {frames}.")
        shots, gaps = [Still(world)], min(frames - 1, turns)
        for index in progress("Playing", range(gaps), unit="frame"):
            advance(turns * (index + 1) // gaps - turns * index // gaps)
            shots.append(Still(world, shots[0].level))
        peak = max(each.peak for each in shots)
        low, high = min(each.low for each in shots), max(each.high for each in shots)
        self._images = [each.draw(peak, low, high) for each in progress("Drawing", shots)]

    def _encoded(self, kind: str) -> bytes:
        first, *rest = self._images
        options = {"quality": 85, "method": 0, "duration": _MILLISECONDS, "loop": 0}
        first.save(stream := io.BytesIO(), kind, save_all=True, append_images=rest, **options)
        return stream.getvalue()

    def _repr_html_(self) -> str:
        content = base64.b64encode(self._encoded("webp")).decode()
        return f'<img alt="The wave as time passes" src="data:image/webp;base64,{content}">'

    def __repr__(self) -> str:
        return f"<Film of {len(self._images)} frames: show it in a notebook, or save('NAME.gif')>"

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a .gif or a .webp."""
        file = Path(path_or_name(path, "The film's file"))
        if (kind := file.suffix.lower()[1:]) not in ("gif", "webp"):
            raise FileError(Problem(str(file), "a film's name must end in .gif or .webp."))
        write_atomically(file, self._encoded(kind))
        return file

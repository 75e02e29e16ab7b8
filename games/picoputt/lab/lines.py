"""In the world a line is a grid of one row. To a program it has no y at all."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine import CommandError, Point
from engine.wave import Outcome
from engine.wave.observables import Observables

Reading = TypeVar("Reading", Outcome, Observables)

Y_COLUMNS = ("y", "py", "dy", "dpy")


def outward(cells: NDArray[Any]) -> NDArray[Any]:
    return cells[..., 0, :] if cells.shape[-2] == 1 else cells


def without_y(reading: Reading) -> Reading:
    """Each pair (x, y) becomes (x,)."""
    pairs: dict[str, Any] = {k: v[:1] for k, v in vars(reading).items() if isinstance(v, tuple)}
    return replace(reading, **pairs)


def pair(value: Any, name: str, y: float) -> Point:
    """A putt's x, (x,) or (x, 0), as the world takes it."""
    parts = list(value) if np.iterable(value) and not isinstance(value, bytes) else [value]
    if not parts or len(parts) > 2 or not all(np.isscalar(it) and it in (0, y) for it in parts[1:]):
        raise CommandError(f"In one dimension a putt's {name} is one number, not {value!r}.")
    return (parts[0], y)

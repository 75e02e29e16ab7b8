"""Checking the arrays that a program gives. They come back as [y, x], with a line as one row."""

import inspect
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import CommandError
from engine.wave.grid import Complex, Mask, Real
from engine.wave.observables import total
from games.picoputt.model.components import MAX_CELLS
from games.picoputt.systems.given_arrays import REACH, span

_LEAST_SIDE = 3
# Beyond this, double precision no longer holds the phase that a constant adds.
_LARGEST = 1e9
# From here the solver's speeds are out by over a part in 1,000.
_FAR_LEVEL = 0.5


def numbers(value: object, name: str, kinds: str = "biufc") -> NDArray[Any]:
    """A finite array, which may be the caller's own."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        raise CommandError(
            f"{name} must be an array of numbers, with rows of one length."
        ) from None
    if array.dtype.kind not in "biufc":
        what = f"one of {array.dtype}" if array.ndim else type(value).__name__
        raise CommandError(f"{name} must be an array of numbers, not {what}.")
    if np.ma.is_masked(value):
        raise CommandError(f"{name} has masked cells. Give them a value with its filled().")
    if not (finite := np.isfinite(array)).all():
        place = np.argwhere(~finite)[0].tolist()
        fault = "NaN" if np.isnan(array[*place]) else "infinity"
        tip = (
            " For an infinite barrier, use walls." if fault != "NaN" and "potential" in name else ""
        )
        where = f" at index {place}" if place else ""
        raise CommandError(f"{name} holds {fault}{where}.{tip}")
    if array.dtype.kind not in kinds:
        if array.imag.any():
            raise CommandError(f"{name} must be real. To lose probability, use absorption.")
        return array.real
    return array


def has_spin(shape: tuple[int, ...]) -> bool:
    return len(shape) == 3 and shape[0] == 2


def grid_of(shapes: dict[str, tuple[int, ...]]) -> tuple[int, int]:
    """The rows and columns on which some named arrays agree."""
    if not shapes:
        raise CommandError("Give potential, psi or walls as an array, which sets the grid's size.")
    spun = {name for name in ("psi", "potential") if has_spin(shapes.get(name, ()))}
    shapes = {name: each[name in spun :] for name, each in shapes.items()}
    if len(set(shapes.values())) > 1:
        listed = ", ".join(f"{name} is {shape}" for name, shape in shapes.items())
        raise CommandError(f"The arrays must have one shape, but {listed}.")
    name, shape = next(iter(shapes.items()))
    if len(shape) > 2 or min(shape) < _LEAST_SIDE:
        raise CommandError(
            f"{name} has the shape {shape}. It must be (x,) for a line or (y, x) for a plane, "
            f"with at least {_LEAST_SIDE} cells each way."
        )
    if (cells := int(np.prod(shape))) > MAX_CELLS:
        raise CommandError(f"{name} has {cells:,} cells, and the limit is {MAX_CELLS:,}.")
    return (1, shape[0]) if len(shape) == 1 else (shape[0], shape[1])


def _fitted(array: NDArray[Any], name: str, shape: tuple[int, ...]) -> NDArray[Any]:
    if array.shape != (wanted := shape[-1:] if shape[-2] == 1 else shape):
        tip = " It is indexed [y, x], so transpose it." if array.shape == wanted[::-1] else ""
        if array.shape == (2, *wanted):
            tip += " Only a ball with a spin has two parts."
        raise CommandError(f"{name} must have the shape {wanted}, not {array.shape}.{tip}")
    return array.reshape(shape)


def real_map(value: object, name: str, shape: tuple[int, ...]) -> Real:
    """One number stands for every cell."""
    array = numbers(value, name, "biuf").astype(float, order="C")
    return _fitted(array, name, shape) if array.ndim else np.full(shape, array)


def rates(value: object, name: str, shape: tuple[int, ...], most: float) -> Real:
    found = real_map(value, name, shape)
    if not 0 <= found.min() <= found.max() <= most:
        worst = found.min() if found.min() < 0 else found.max()
        raise CommandError(f"{name} must be from 0 to {most:g}, not {worst:g}.")
    return found


def wall_map(value: object, shape: tuple[int, ...]) -> Mask:
    found = real_map(value, "walls", shape)
    if not np.isin(found, (0, 1)).all():
        raise CommandError("walls must be True or 1 in a wall, and False or 0 elsewhere.")
    walls: Mask = found == 1
    return walls


def at_time(potential: Callable[..., object], time: float) -> NDArray[Any]:
    """A function of x, given by mistake, would otherwise pass for a flat potential."""
    rule = "A function for the potential takes the time alone, and returns an array of the cells."
    try:
        found = potential(time)
    except TypeError:
        try:
            inspect.signature(potential).bind(time)
        except TypeError:
            raise CommandError(rule) from None
        raise
    if not (array := numbers(found, f"potential({time:g})", "biuf")).ndim:
        raise CommandError(f"{rule} This one returned the number {array:g}.")
    return array


def potential_map(value: object, shape: tuple[int, ...], free: Mask, name: str) -> Real:
    """`shape` is the wave's. Two spins may share one potential."""
    array = numbers(value, name, "biuf")
    found = real_map(array, name, shape if array.ndim > 2 else free.shape)
    low, high = span(found, free)
    if high - low > 2 * REACH:
        raise CommandError(
            f"{name} is unstable: it runs from {low:.6g} to {high:.6g}, and may span at most "
            f"{2 * REACH:g}. Keep it within {REACH:g} of the wave's own level with np.clip, or use "
            "walls or smaller cells."
        )
    if abs(low) > _LARGEST:
        raise CommandError(f"{name} is near {low:g}, and the limit is ±{_LARGEST:g}.")
    return np.where(free, found, found.clip(-_LARGEST, _LARGEST))


def state(value: object, shape: tuple[int, ...], free: Mask) -> Complex:
    """Normalised, and 0 in walls."""
    psi = _fitted(numbers(value, "psi"), "psi", shape).astype(complex, order="C")
    if not (psi * free).any():
        where = "everywhere outside the walls" if psi.any() else "everywhere"
        raise CommandError(f"psi is 0 {where}.")
    # Scaled first, and by parts, so that no square overflows or vanishes.
    parts = psi.view(float)
    parts /= abs(parts).max()
    if (lost := total(psi * ~free) / total(psi)) > 0.01:
        warnings.warn(f"{lost:.0%} of psi lies in walls, and is left out.", stacklevel=4)
    psi *= free
    parts /= abs(parts).max()
    normalised: Complex = psi / np.sqrt(total(psi))
    return normalised


def warn_of_level(potential: Real, psi: Complex, free: Mask) -> None:
    """A very wide span keeps the solver from counting energies from the wave's own level."""
    own, values = float(np.sum(potential * abs(psi) ** 2)), potential[..., free]
    if max(values.max() - own, own - values.min() - 2) > REACH + _FAR_LEVEL:
        warnings.warn(
            f"The potential runs from {values.min():.6g} to {values.max():.6g}, so far from the "
            f"wave's {own:.6g} that it will move too fast, by up to a tenth. Keep the potential "
            f"within {REACH:g} of that, as with np.clip.",
            stacklevel=4,
        )

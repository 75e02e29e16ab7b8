"""Turning the world's field components into the maps that a solver receives."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

import esper
import numpy as np

from engine.ecs.field_types import Point
from engine.errors import ModError
from engine.wave.fields import (
    MAX_ABSORPTION,
    MAX_DRAG,
    WALL_HALO,
    Absorption,
    Drag,
    Field,
    Marked,
    Pose,
    Profile,
    Solid,
)
from engine.wave.grid import MAX_POTENTIAL, Landscape, Real, Region
from engine.wave.sealing import NO_CUTS, Cuts, find_cuts, sealed

_ORIGIN = Pose()
# Between the cells: for all the walls together, and at least for each.
_PROBES, _FEWEST_PROBES = 8_000_000, 20_000

Blend = Callable[[Real, Real, float], Real]


@dataclass(frozen=True, eq=False)
class _Patch:
    placement: tuple[Profile, Point, float]
    gain: float
    region: Region
    values: Real
    cuts: Cuts | None = None
    searched: bool = True
    """Whether the search for cuts came to its end."""


class Map:
    """One map, kept up to date by repainting only where its components have changed."""

    def __init__(self, kind: type[Field], base: float, shape: tuple[int, int], blend: Blend):
        self.map: Real = np.full(shape, base, np.float32)
        self._kind, self._base, self._blend = kind, base, blend
        self._patches: dict[int, _Patch] = {}

    def update(self) -> bool:
        """Follow the active world, and say whether the map may have changed."""
        old, new = self._patches, {}
        for entity, field in esper.get_component(self._kind):
            new[entity] = self._patch(entity, field, old.get(entity))
        changed = [
            patch.region
            for ours, theirs in ((old, new), (new, old))
            for entity, patch in ours.items()
            if theirs.get(entity) is not patch
        ]
        self._patches = new
        if changed:
            dirty = changed[0]
            for region in changed:
                dirty = dirty.join(region)
            self.map[dirty.cells] = self.compose(dirty)
        return bool(changed)

    def fingerprint(self, without: frozenset[int]) -> object:
        """Equal to an earlier one if only these entities have changed since."""
        return [patch for entity, patch in self._patches.items() if entity not in without]

    def compose(self, region: Region, without: frozenset[int] = frozenset()) -> Real:
        """A part of the map, leaving out some entities."""
        out = np.full_like(self.map[region.cells], self._base)
        for entity, patch in sorted(self._patches.items()):
            if entity not in without and not (shared := region.meet(patch.region)).empty:
                cells = shared.within(region)
                values = patch.values[shared.within(patch.region)]
                out[cells] = self._blend(out[cells], values, patch.gain)
        return out

    def _patch(self, entity: int, field: Field, old: _Patch | None) -> _Patch:
        pose = esper.try_component(entity, Pose) or _ORIGIN
        placement = (field.profile, (pose.at[0], pose.at[1]), pose.angle)
        if old is not None and old.placement == placement:
            if old.gain == field.gain:
                return old
            region, values = old.region, old.values
        elif all(map(math.isfinite, (*pose.at, pose.angle))):
            region, values = field.profile.paint(self.map.shape[::-1], pose)
        else:
            raise _not_finite(entity, "Pose")
        if not (math.isfinite(field.gain) and np.isfinite(values).all()):
            raise _not_finite(entity, self._kind.__name__)
        return _Patch(placement, field.gain, region, values)


class Walls(Map):
    """The distance from the walls as they are drawn, and the cells that they leave free."""

    def __init__(self, shape: tuple[int, int]) -> None:
        super().__init__(Solid, WALL_HALO, shape, lambda old, new, _: np.minimum(old, new))
        self.free = np.ones(shape, bool)
        self.version = 0
        self._solids: object = None

    def update(self) -> bool:
        # Walls can number thousands, so look closely only if one has come, gone, changed or moved.
        solids = [(e, solid.profile) for e, solid in esper.get_component(Solid)]
        poses = [(e, *pose.at, pose.angle) for e, (_, pose) in esper.get_components(Solid, Pose)]
        changed = self._solids != (solids, poses) and super().update()
        self._solids = (solids, poses)
        if changed:
            self.free = sealed(self.map, self.cuts())
            self.version += 1
        return changed

    def cuts(self) -> Cuts:
        return np.hstack([NO_CUTS, *(p.cuts for p in self._patches.values() if p.cuts is not None)])

    def with_seals(self, region: Region, without: frozenset[int] | None = None) -> Real:
        """A part of the map, in which the cells that stop leaks are walls too."""
        whole = self.map[region.cells]
        seals = (whole > 0) & ~self.free[region.cells]
        return np.where(seals, -0.5, whole if without is None else self.compose(region, without))

    def may_leak(self, entity: int) -> bool:
        """Whether a wall was too intricate for all its thin parts to be found."""
        return not self._patches[entity].searched

    def is_lost(self, entity: int) -> bool:
        """Whether a wall comes close to cells of the grid, and yet takes none."""
        patch = self._patches[entity]
        if patch.region.empty or (patch.values <= 0).any():
            return False
        if patch.cuts is None:
            return isinstance(patch.placement[0], Marked) or bool(patch.values.min() < 0.5**0.5)
        axis, row, column, end = patch.cuts
        return bool(self.free[row + end * (1 - axis), column + end * axis].all())

    def beside(self, at: Point) -> Point:
        """The point itself, or if a seal has taken its cell the nearest free one on its side."""
        cell = np.array([int(at[1]), int(at[0])])
        if not Region.whole(self.map.shape).holds(at) or self.free[*cell] or self.map[*cell] <= 0:
            return at
        x, y = Region.whole(self.map.shape).centres()
        distance = np.where(self.free, np.hypot(x - at[0], y - at[1]), math.inf)
        for pick in np.argsort(distance, axis=None)[:12].tolist():
            row, column = divmod(pick, self.map.shape[1])
            if self.free[row, column] and self._in_sight(at, there := (column + 0.5, row + 0.5)):
                return there
        row, column = divmod(int(distance.argmin()), self.map.shape[1])
        return (column + 0.5, row + 0.5)

    def _in_sight(self, start: Point, end: Point) -> bool:
        x, y = np.linspace(start, end, 2000).T[:, None]
        for patch in self._patches.values():
            profile, pose = patch.placement[0], Pose(*patch.placement[1:])
            if patch.region.holds(start):
                fine = profile.fine if isinstance(profile, Marked) else None
                if (fine.at(x, y, pose) > 0 if fine else profile.at(x, y, pose) < 1e-3).any():
                    return False
        return True

    def _patch(self, entity: int, field: Field, old: _Patch | None) -> _Patch:
        if (patch := super()._patch(entity, field, old)) is old or patch.region.empty:
            return patch
        try:
            probes = max(_PROBES / len(esper.get_component(Solid)), _FEWEST_PROBES)
            pose = Pose(*patch.placement[1:])
            cuts, searched = find_cuts(field.profile, pose, patch.region, patch.values, probes)
        except ModError:  # It is a table of the cells' values, with nothing between them.
            return patch
        return replace(patch, cuts=cuts if cuts.size else None, searched=searched)


def _not_finite(entity: int, what: str) -> ModError:
    components: tuple[object, ...] = esper.components_for_entity(entity)
    parts = ", ".join(type(each).__name__ for each in components)
    return ModError(f"The {what} of the entity with {parts} holds NaN or infinity.")


def _add(total: Real, values: Real, gain: float) -> Real:
    return total + gain * values


class Terrain:
    """The four maps of a course. `version` rises with each change, `layout` with all but
    those of the potential alone."""

    def __init__(self, size: tuple[int, int], drag: float) -> None:
        shape = (size[1], size[0])
        self.walls = Walls(shape)
        self.potential = Map(Field, 0, shape, _add)
        self.drag = Map(Drag, drag, shape, lambda old, share, b: old + (b - old) * share)
        self.absorption = Map(Absorption, 0, shape, _add)
        self.landscape = Landscape.flat(*size, drag)
        self.version = self.layout = 0
        self._lowest = self._highest = 0.0
        self._warned = False

    def survey(self) -> None:
        """Bring the layers up to date with the active world."""
        # A wall that creeps changes nothing for the wave until it takes or frees a cell.
        walls = self.walls.update() and not np.array_equal(self.walls.free, self.landscape.free)
        if walls | self.drag.update() | self.absorption.update():
            self.landscape.free = self.walls.free
            self.landscape.drag = self.drag.map.clip(0, MAX_DRAG)
            self.landscape.absorption = self.absorption.map.clip(0, MAX_ABSORPTION)
            self.layout += 1
            self.version += 1
        if self.potential.update():
            self.landscape.potential = potential = self.potential.map
            self._lowest, self._highest = float(potential.min()), float(potential.max())
            self.version += 1

    def extreme(self) -> float:
        """The largest size of the summed potential, before any clamping."""
        return max(self._highest, -self._lowest)

    @property
    def range(self) -> tuple[float, float]:
        """The lowest and the highest potential, after clamping."""
        low, high = (
            min(max(v, -MAX_POTENTIAL), MAX_POTENTIAL) for v in (self._lowest, self._highest)
        )
        return low, high

    def stable_potential(self) -> Real:
        """Clamp the potential to what the solver can take, warning the first time."""
        if (extreme := self.extreme()) > MAX_POTENTIAL:
            if not self._warned:
                warnings.warn(
                    f"The potential reached {extreme:.3g}, which is unstable, "
                    f"so it is clamped to ±{MAX_POTENTIAL:g}.",
                    stacklevel=2,
                )
            self._warned = True
            self.landscape.potential = self.potential.map.clip(-MAX_POTENTIAL, MAX_POTENTIAL)
        return self.landscape.potential

"""Painting the world's field components of one kind into a map."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import esper
import numpy as np

from engine.ecs.field_types import Point
from engine.errors import ModError
from engine.wave.fields import (
    WALL_HALO,
    Absorption,
    Field,
    Marked,
    Pose,
    Profile,
    Solid,
)
from engine.wave.grid import Real, Region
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

    def __init__(
        self,
        kind: type[Field],
        base: float,
        shape: tuple[int, int],
        blend: Blend,
        only: int | None = None,
    ):
        self.map: Real = np.full(shape, base, np.float32)
        self._kind, self._base, self._blend = kind, base, blend
        self._patches: dict[int, _Patch] = {}
        self._only, self.passed_over = only, False
        """Whether there are components for another choice of spins."""

    def update(self) -> bool:
        """Follow the active world, and say whether the map may have changed."""
        old, new = self._patches, {}
        for entity, field in (fields := esper.get_component(self._kind)):
            if field.only == self._only:
                new[entity] = self._patch(entity, field, old.get(entity))
            elif field.only not in (0, 1, None) or self._kind not in (Field, Absorption):
                raise ModError("`only` is 0 or 1, and is for a Field or an Absorption alone.")
        self.passed_over = len(new) < len(fields)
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

    @property
    def empty(self) -> bool:
        return not self._patches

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


def added(total: Real, values: Real, gain: float) -> Real:
    return total + gain * values


class SpinMap(Map):
    """A sum that both spins meet, and once there are any, the sums that each meets alone."""

    def __init__(self, kind: type[Field], shape: tuple[int, int]) -> None:
        super().__init__(kind, 0, shape, added)
        self.alone: list[Map] = []

    def update(self) -> bool:
        changed = super().update()
        if self.passed_over and not self.alone:
            self.alone = [Map(self._kind, 0, self.map.shape, added, spin) for spin in (0, 1)]
        return changed | any([each.update() for each in self.alone])  # noqa: C419

    def whole(self, spins: int = 2) -> Real:
        """As [spin, y, x] if the spins differ."""
        if spins == 1 or not self.passed_over:
            return self.map
        return np.stack([self.map + each.map for each in self.alone])

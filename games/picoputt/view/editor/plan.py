"""A level as the editor holds it: the file's own values, which are never changed in place."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.ecs import Kind
from engine.files.table_keys import Key, keys_of

Table = Mapping[str, Any]


def updated(table: Table, changes: Table) -> dict[str, Any]:
    """A copy with the changes made. None removes a key."""
    return {key: value for key, value in {**table, **changes}.items() if value is not None}


@dataclass(frozen=True)
class Sketch:
    """One table of the level. It may be faulty."""

    id: int
    kind: Kind
    table: Table

    @property
    def keys(self) -> dict[str, Key]:
        return keys_of(self.kind.component)  # type: ignore[arg-type]

    def get(self, name: str) -> Any:
        """A key's value or default, or None if the kind has no such key."""
        return self.table.get(name, self.keys[name].default) if name in self.keys else None

    def changed(self, changes: Table) -> "Sketch":
        news = {key: v for key, v in changes.items() if v is None or v != self.get(key)}
        return replace(self, table=updated(self.table, news))


@dataclass(frozen=True)
class Plan:
    header: Table
    sketches: Mapping[int, Sketch]

    def with_header(self, changes: Table) -> "Plan":
        return replace(self, header=updated(self.header, changes))

    def with_sketches(self, sketches: Iterable[Sketch]) -> "Plan":
        by_id = {sketch.id: sketch for sketch in sketches}
        return replace(self, sketches={**self.sketches, **by_id})

    def without(self, ids: Iterable[int]) -> "Plan":
        gone = set(ids)
        kept = {i: each for i, each in self.sketches.items() if i not in gone}
        return replace(self, sketches=kept)

    def of_kind(self, kind: Kind) -> list[Sketch]:
        return [sketch for sketch in self.sketches.values() if sketch.kind.name == kind.name]

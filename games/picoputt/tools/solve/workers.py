"""Sharing a level's rounds among worker processes."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

from engine import CommandError
from engine.ecs import whole_number
from engine.files.documents import parse_document
from engine.files.levels import Level
from engine.mods.loading import ModName
from engine.ui.host import Mapper, Pool
from games.picoputt.levels import level_from
from games.picoputt.model.components import Course
from games.picoputt.plugin import registry


class _Portable(Level[Course]):
    """It reaches a worker as its text, since a mod's classes exist there only once it is loaded."""

    def __reduce__(self) -> tuple[object, ...]:
        return _arrive, (self.document.text, self.document.file, self.header)


@cache
def _arrive(text: str, file: str, header: Course) -> Level[Course]:
    return replace(level_from(parse_document(text, file), registry()), header=header)


def _choose_mods(named: Sequence[ModName], switches: Mapping[str, bool] | None) -> None:
    registry.choose(named, switches, quiet=True)


def at_least_one(value: int, what: str) -> int:
    if not (number := whole_number(value, what)):
        raise CommandError(f"{what} must be 1 or more.")
    return number


@contextmanager
def sharing(
    level: Level[Course], pool: Pool, workers: int | None, most: int
) -> Iterator[tuple[Level[Course], Mapper]]:
    """The level as it can be sent, and a `map`. With 0 workers that runs in this process."""
    count = os.cpu_count() or 1 if workers is None else whole_number(workers, "workers")
    if not count:
        yield level, map
        return
    with pool(min(count, most), partial(_choose_mods, registry.named, registry.switches)) as mapper:
        yield _Portable(**vars(level)), mapper

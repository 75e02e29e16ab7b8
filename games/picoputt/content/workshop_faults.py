"""What can be wrong with a building puzzle, beyond the values of any one table."""

import math
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from games.picoputt.content.goals import Bomb, Catcher, Goal
from games.picoputt.content.parts import MOMENTA
from games.picoputt.model.components import Ball, Hole
from games.picoputt.model.workshop import Cut, Part, Stock, Workshop

_MOST_SORTS = 7


def closest(word: object, known: Mapping[str, object]) -> str:
    close = get_close_matches(str(word), known, 1)
    return f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(known) or 'none'}."


def workshop_faults(
    tables: Sequence[object], parts: Mapping[str, Part], has_goal: bool
) -> Iterator[tuple[int, str, str]]:
    """Each with the index of its table, and its key if it has one."""
    names, cut_for_ball = set(), any(isinstance(table, Cut) for table in tables)
    needed, sorts = 0.0, 0
    for index, table in enumerate(tables):
        if isinstance(table, Stock | Bomb | Workshop) and not has_goal:
            yield index, "", "belongs in a building puzzle. Add a [[goal]]."
        if isinstance(table, Hole) and has_goal:
            yield index, "", "cannot be in a level with a [[goal]]. Remove one of them."
        if isinstance(table, Goal) and needed <= 100 < (needed := needed + table.at_least):
            yield index, "at_least", f"makes the goals need {needed:g} % of the wave. Lower it."
        if isinstance(table, Ball) and cut_for_ball:
            size, (least, most) = math.hypot(*table.momentum), MOMENTA
            if (size or has_goal) and not least <= size <= most:
                yield index, "momentum", f"must be from {least} to {most} in size to suit parts."
        if isinstance(table, Stock | Catcher) and table.name:
            if (name := (isinstance(table, Stock), table.name.lower())) in names:
                yield index, "name", f"{table.name!r} is taken. Give this one a name of its own."
            names.add(name)
        if isinstance(table, Stock) and (sorts := sorts + 1) == _MOST_SORTS + 1:
            yield index, "", f"is one too many: a bag holds {_MOST_SORTS} sorts at most."
        if isinstance(table, Cut):
            yield from ((index, *fault) for fault in _cut_faults(table, parts))


def _cut_faults(cut: Cut, parts: Mapping[str, Part]) -> Iterator[tuple[str, str]]:
    if (part := parts.get(cut.part)) is None:
        yield "part", f"cannot be {cut.part!r}. {closest(cut.part, parts)}"
        return
    read = {part.takes, part.settings and "setting"}
    for key in ("setting", "gate", "only"):
        if getattr(cut, key) is not None and key not in read:
            yield key, f"means nothing to the part {part.name!r}. Remove it."
    if cut.setting is not None and part.settings:
        least, most = part.settings
        if not least <= cut.setting <= most:
            yield "setting", f"should be from {least:g} to {most:g}, not {cut.setting:g}."

"""What the form edits: the level's own keys, or those of one sketch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine.bodies.shapes import FORMS
from engine.files.table_keys import Key, keys_of
from games.picoputt.levels import SINCE_FORMAT_2
from games.picoputt.model.components import FORMAT, Course
from games.picoputt.view.editor.editing import Editing, sentence
from games.picoputt.view.editor.new_sketches import is_shape
from games.picoputt.view.editor.plan import Sketch, Table, updated

_STRAY = {"description": "This key is not known. Empty it to remove it."}


def _with_strays(keys: Sequence[Key], table: Table) -> list[Key]:
    known = {"format", *(key.name for key in keys)}
    # First, where they show without scrolling.
    return [*(Key(name, _STRAY, False) for name in table if name not in known), *keys]


@dataclass
class _Edited:
    editing: Editing
    id: int | None = None

    def faulty(self, name: str) -> bool:
        problems = self.editing.live.problems.get(self.id, ())
        return any(problem.key.partition("[")[0] == name for problem in problems)

    def finish(self, keep: bool) -> None:
        if keep:
            self.editing.draft.keep()
        self.editing.draft.drop()


class Header(_Edited):
    def rows(self) -> Sequence[Key]:
        keys = [key for name, key in keys_of(Course).items() if name != "format"]
        return _with_strays(keys, self.values())

    def values(self) -> Table:
        return self.editing.draft.plan.header

    def attempt(self, name: str, value: Any) -> str:
        draft, check = self.editing.draft, self.editing.live.header_problems
        newer = {"format": FORMAT} if name in SINCE_FORMAT_2 and value is not None else {}
        plan, before = draft.kept.with_header(newer | {name: value}), check(draft.kept.header)
        if fresh := [problem for problem in check(plan.header) if problem not in before]:
            return sentence(fresh[0])
        draft.plan = plan
        return ""

    def chooser(self, key: Key) -> None:
        return None


class OneSketch(_Edited):
    def __init__(self, editing: Editing, id: int, choose_picture: Callable[[Sketch, str], object]):
        super().__init__(editing, id)
        self._id, self._choose_picture = id, choose_picture

    @property
    def _piece(self) -> Sketch:
        return self.editing.draft.plan.sketches[self._id]

    def rows(self) -> Sequence[Key]:
        sketch = self._piece
        keys = list(sketch.keys.values())
        if is_shape(sketch.kind):
            # The other forms are behind the buttons above the form.
            idle = set(FORMS) if "segment" in sketch.table else {*FORMS, "thickness"}
            idle -= set(sketch.table)
            keys = [key for key in keys if key.name not in idle]
        return _with_strays(keys, sketch.table)

    def values(self) -> Table:
        return self._piece.table

    def attempt(self, name: str, value: Any) -> str:
        was = self.editing.draft.kept.sketches[self._id]
        return self.editing.attempt([replace(was, table=updated(was.table, {name: value}))])

    def chooser(self, key: Key) -> Callable[[], object] | None:
        return partial(self._choose_picture, self._piece, key.name) if key.is_picture else None

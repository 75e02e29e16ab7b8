"""What the form edits: the level's own keys, or those of one piece."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine.bodies.shapes import FORMS
from engine.core.keys import Key, keys_of
from games.picoputt.check import HEADER_NOTES
from games.picoputt.components import Course
from games.picoputt.editor.desk import Desk, sentence
from games.picoputt.editor.plan import Piece, Table, updated
from games.picoputt.editor.starters import is_shape

_STRAY = {"description": "This key is not known. Empty it to remove it."}


def _with_strays(keys: Sequence[Key], table: Table) -> list[Key]:
    known = {"format", *(key.name for key in keys)}
    return [*keys, *(Key(name, _STRAY, False) for name in table if name not in known)]


@dataclass
class _OnDesk:
    desk: Desk
    id: int | None = None

    def faulty(self, name: str) -> bool:
        problems = self.desk.stage.problems.get(self.id, ())
        return any(problem.key.partition("[")[0] == name for problem in problems)

    def finish(self, keep: bool) -> None:
        if keep:
            self.desk.draft.keep()
        self.desk.draft.drop()


class Header(_OnDesk):
    def rows(self) -> Sequence[Key]:
        keys = [
            replace(key, schema={"description": HEADER_NOTES.get(name, "")} | key.schema)
            for name, key in keys_of(Course).items()
            if name != "format"
        ]
        return _with_strays(keys, self.values())

    def values(self) -> Table:
        return self.desk.draft.plan.header

    def attempt(self, name: str, value: Any) -> str:
        draft, check = self.desk.draft, self.desk.stage.header_problems
        plan, before = draft.kept.with_header({name: value}), check(draft.kept.header)
        if fresh := [problem for problem in check(plan.header) if problem not in before]:
            return sentence(fresh[0])
        draft.plan = plan
        return ""

    def chooser(self, key: Key) -> None:
        return None


class OnePiece(_OnDesk):
    def __init__(self, desk: Desk, id: int, choose_picture: Callable[[Piece, str], object]):
        super().__init__(desk, id)
        self._id, self._choose_picture = id, choose_picture

    @property
    def _piece(self) -> Piece:
        return self.desk.draft.plan.pieces[self._id]

    def rows(self) -> Sequence[Key]:
        piece = self._piece
        keys = list(piece.keys.values())
        if is_shape(piece.kind):
            # The other forms are behind the buttons above the form.
            idle = {*FORMS, *["thickness"] * ("segment" not in piece.table)} - set(piece.table)
            keys = [key for key in keys if key.name not in idle]
        return _with_strays(keys, piece.table)

    def values(self) -> Table:
        return self._piece.table

    def attempt(self, name: str, value: Any) -> str:
        was = self.desk.draft.kept.pieces[self._id]
        return self.desk.attempt([replace(was, table=updated(was.table, {name: value}))])

    def chooser(self, key: Key) -> Callable[[], object] | None:
        return partial(self._choose_picture, self._piece, key.name) if key.is_picture else None

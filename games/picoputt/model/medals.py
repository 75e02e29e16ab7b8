"""The three medals of a hole."""

from typing import NamedTuple

from games.picoputt.model.components import Course


class Award(NamedTuple):
    name: str
    needs: float | None
    """The highest score that earns it, or None for any win."""
    earned: bool


def medals(course: Course, score: float | None) -> list[Award]:
    """Those that a level offers, and which of them a best score has earned."""
    marks = {"Par": course.par, "Best known": course.best}
    return [Award("Finished", None, score is not None)] + [
        Award(name, mark, score is not None and score <= mark)
        for name, mark in marks.items()
        if mark is not None
    ]

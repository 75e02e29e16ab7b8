"""Routes: ways to play a hole, written as a person would play them, by looking at the wave."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field as Limits

from engine import FileError, NonNegative, Number, Point, Positive
from engine.ecs import Action, Registry
from engine.errors import suggest
from engine.files.documents import KeyPath, read_document
from engine.files.levels import Level
from engine.files.validation import build, check_format
from games.picoputt.model.components import Course

FORMAT = 1


@dataclass(frozen=True)
class Stroke:
    """A wait, and then a putt if it has a `strength`, or else its `action` if it has one."""

    wait: Annotated[NonNegative, Limits(le=60)] = 0.0
    strength: Annotated[Positive, Limits(le=100)] | None = None
    toward: Point | None = None
    angle: Number | None = None
    club: Positive | None = None
    at: Point | None = None
    ahead: Number = 0.0
    action: str = ""

    def __post_init__(self) -> None:
        if self.strength is None:
            if (self.toward, self.angle, self.club, self.at, self.ahead) != (*[None] * 4, 0):
                raise ValueError("is a putt, so it needs a strength")
        elif self.action:
            raise ValueError("can have a strength or an action, but not both")
        elif (self.toward is None) == (self.angle is None):
            raise ValueError("needs exactly one of toward and angle")


Strokes = Annotated[tuple[Stroke, ...], Limits(max_length=50)]


@dataclass(frozen=True)
class Lie:
    """What to play when the wave's brightest lump is inside a rectangle."""

    rect: tuple[Number, Number, Number, Number]
    strokes: Strokes

    def holds(self, point: Point) -> bool:
        xs, ys = self.rect[::2], self.rect[1::2]
        return min(xs) <= point[0] <= max(xs) and min(ys) <= point[1] <= max(ys)


@dataclass(frozen=True)
class Route:
    """Its strokes, and then those of the first lie that holds the wave, again and again."""

    name: str
    strokes: Strokes
    lie: tuple[Lie, ...] = ()

    @property
    def every_stroke(self) -> dict[KeyPath, Stroke]:
        lists: dict[KeyPath, Strokes] = {("lie", n): lie.strokes for n, lie in enumerate(self.lie)}
        return {
            (*path, "strokes", index): stroke
            for path, strokes in {(): self.strokes, **lists}.items()
            for index, stroke in enumerate(strokes)
        }

    @property
    def measures(self) -> bool:
        """Whether it does anything but putt."""
        return any(stroke.action for stroke in self.every_stroke.values())


@dataclass(frozen=True)
class _RouteFile:
    route: Annotated[tuple[Route, ...], Limits(max_length=20)]
    format: int = FORMAT


def routes_path(level: Level[Course]) -> Path:
    """In a folder of their own, or they would be listed as levels."""
    path = Path(level.document.file)
    return path.parent / "routes" / path.name


def load_routes(level: Level[Course], registry: Registry) -> dict[str, Route]:
    """A level's routes by name. It need not have any."""
    if not (path := routes_path(level)).exists():
        return {}
    document = read_document(path)
    check_format(document, FORMAT)
    routes: dict[str, Route] = {}
    faults: dict[KeyPath, str] = {}
    actions = registry.all(Action).keys() - {"putt", "club", "restart"}
    least, most = level.header.club_radii
    for index, route in enumerate(build(_RouteFile, document.data, document).route):
        if routes.setdefault(route.name, route) is not route:
            faults["route", index, "name"] = "is that of an earlier route. Choose another."
        for at, stroke in route.every_stroke.items():
            if stroke.action and stroke.action not in actions:
                cause = f"cannot be {stroke.action!r}. {suggest(stroke.action, sorted(actions))}"
                faults["route", index, *at, "action"] = cause
            if stroke.club and not round(least, 6) <= stroke.club <= round(most, 6):
                cause = f"must be from {least:g} to {most:g} on this course."
                faults["route", index, *at, "club"] = cause
    if faults:
        raise FileError(*(document.problem(at, cause) for at, cause in faults.items()))
    return routes

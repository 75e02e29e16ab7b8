"""Potentials and walls from a formula in x and y."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import esper
import numpy as np
from pydantic import AfterValidator
from pydantic import Field as Limits

from engine import Number, Point, Positive, parse_formula
from engine.wave import Field, Pose, Profile, Real, Solid
from games.picoputt.model.spins import Selective

VARIABLES = ("x", "y", "r", "theta")

_CAUSES = "Look for a division by 0, a root or logarithm of a negative number, or an overflow."


def _readable(text: str) -> str:
    parse_formula(text, VARIABLES)
    return text


Text = Annotated[str, AfterValidator(_readable)]


@dataclass
class Formula(Selective):
    """A potential, a wall or both, as a formula in x and y."""

    potential: Annotated[Text | None, Limits(examples=["0.05 * cos(r / 5) * exp(-r / 40)"])] = None
    """The height at each point. It may also use r and theta."""
    wall: Text | None = None
    """A condition that is true inside the wall, such as `abs(y) > 40 + 9 * sin(x / 9)`."""
    at: Point = (0.0, 0.0)
    """Where x and y are 0."""
    angle: Number = 0.0
    """Of the x axis, in degrees."""
    radius: Positive | None = None
    """How far it reaches. Without one it covers the course."""

    def __post_init__(self) -> None:
        if self.potential is None and self.wall is None:
            raise ValueError('needs a potential or a wall, such as: potential = "0.001 * x"')
        if self.only and self.wall is not None:
            raise ValueError(
                "has a wall, which stops both spins. Use `only` with a potential alone"
            )

    @property
    def effort(self) -> float:
        texts = filter(None, (self.potential, self.wall))
        return sum(1 + len(parse_formula(text, VARIABLES).steps) / 16 for text in texts)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, math.radians(self.angle))

    def profile(self, text: str) -> Profile:
        expression = parse_formula(text, VARIABLES)

        def values(x: Real, y: Real) -> Real:
            r = np.hypot(x, y) if self.radius or "r" in expression.steps else 0.0
            theta = np.atan2(y, x) if "theta" in expression.steps else 0.0
            found = expression({"x": x, "y": y, "r": r, "theta": theta})
            return np.where(r <= (self.radius or math.inf), found, 0)

        reach = self.radius
        return Profile(values, (-reach, -reach, reach, reach) if reach else None)

    def wall_within(self, x: Real, y: Real, reach: float) -> Any:
        """Whether the wall may come so near to each point."""
        wall, r = parse_formula(self.wall or "0", VARIABLES), np.sqrt(x * x + y * y)
        spans = {"x": (x - reach, x + reach), "y": (y - reach, y + reach)}
        spans["r"] = (np.maximum(r - reach, 0), r + reach)
        if "theta" in wall.steps:
            theta, turn = np.atan2(y, x), np.asin(reach / np.maximum(r, reach))
            turn[(r <= reach) | (abs(theta) + turn >= math.pi)] = math.tau
            spans["theta"] = (np.maximum(theta - turn, -math.pi), np.minimum(theta + turn, math.pi))
        most = wall.span(spans)[1]
        return np.logical_not(most <= 0) & (r - reach <= (self.radius or math.inf))

    def faults(self, size: tuple[int, int]) -> Iterator[tuple[str, str]]:
        """Each key whose formula has no value somewhere on a course of this size, and where."""
        for key, text in (("potential", self.potential), ("wall", self.wall)):
            if text is not None:
                with np.errstate(over="ignore"):
                    region, values = self.profile(text).paint(size, self.pose)
                if (bad := ~np.isfinite(values)).any():
                    y, x = divmod(int(bad.argmax()), bad.shape[1])
                    place = [region.x0 + x + 0.5, region.y0 + y + 0.5]
                    yield key, f"has no finite value at {place} on the course. {_CAUSES}"


def spawn_formula(formula: Formula) -> int:
    entity = esper.create_entity(formula, formula.pose)
    if formula.potential is not None:
        esper.add_component(entity, Field(formula.profile(formula.potential), only=formula.chosen))
    if formula.wall is not None:
        inside, effort = formula.profile(formula.wall), 2 * formula.effort
        esper.add_component(entity, Solid.where(inside, within=formula.wall_within, effort=effort))
    return entity

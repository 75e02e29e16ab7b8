"""Checked value types for the fields of components that are read from files."""

import math
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

# Far beyond any course, yet small enough that squares and sums stay finite in float32.
LARGEST = 1e6


def _no_truth_values(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"should be a finite number, not {value}")
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    return value


Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST), BeforeValidator(_no_truth_values)]
Positive = Annotated[float, Field(gt=0, le=LARGEST), BeforeValidator(_no_truth_values)]
NonNegative = Annotated[float, Field(ge=0, le=LARGEST), BeforeValidator(_no_truth_values)]
Whole = Annotated[int, Field(ge=0), BeforeValidator(_no_truth_values)]
Point = tuple[Number, Number]


class Shared:
    """A base for what never changes, so that a copy of a component may keep the very same one."""

    def __deepcopy__(self, _memo: object) -> Self:
        return self

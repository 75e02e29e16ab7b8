"""Angles as formulas, such as `3*pi/4`."""

import math
from collections.abc import Callable, Sequence

from engine.circuit.errors import CircuitError
from engine.files import formula

# From the values of its variables.
Angle = Callable[[Sequence[float]], float]


def read_angle(text: str, variables: Sequence[int] = ()) -> Angle:
    """In the text, `v3` stands for the value with the index 3."""
    names = {f"v{index}": index for index in variables}
    try:
        expression = formula.parse_formula(text, tuple(names))
    except formula.FormulaError as error:
        raise CircuitError(f"the formula {text[:40]!r} {error}.") from None

    def angle(values: Sequence[float]) -> float:
        result = float(expression({name: values[index] for name, index in names.items()}))
        if not math.isfinite(result):
            raise CircuitError("a formula here has no finite value.")
        return result

    if names:
        return angle
    constant = angle(())
    return lambda _: constant

"""Running one experiment for many values, on every core."""

import warnings
from collections.abc import Callable, Iterable
from typing import TypeVar

from engine import CommandError
from engine.ecs import whole_number

Value = TypeVar("Value")
Result = TypeVar("Result")


def _noting_warnings(
    experiment: Callable[[Value], Result], value: Value
) -> tuple[Result, list[tuple[type[Warning], str]]]:
    """A worker's own warnings would never reach a notebook."""
    with warnings.catch_warnings(record=True) as caught:
        return experiment(value), [(each.category, str(each.message)) for each in caught]


def sweep(
    experiment: Callable[[Value], Result], values: Iterable[Value], workers: int | None = None
) -> list[Result]:
    """`experiment(value)` for each value in order, in `workers` processes: by default one a core.

    The function may be a lambda or come from a notebook, and a script needs no main guard.
    """
    # Unlike the standard pool, it sends a function's code to workers that cannot import it.
    import joblib

    from engine.tools.progress import progress

    if not callable(experiment) or not isinstance(values, Iterable):
        raise CommandError("A sweep takes a function, and then a list of values to give it.")
    most = joblib.cpu_count() if workers is None else whole_number(workers, "workers")
    jobs = [joblib.delayed(_noting_warnings)(experiment, value) for value in values]
    # With no limit on their size, arrays are copied, and not mapped read-only.
    pool = joblib.Parallel(max(min(most, len(jobs)), 1), return_as="generator", max_nbytes=None)
    done = list(progress("Sweep", pool(jobs), total=len(jobs)))
    for category, message in dict.fromkeys(each for _, caught in done for each in caught):
        warnings.warn(message, category, stacklevel=2)
    return [result for result, _ in done]

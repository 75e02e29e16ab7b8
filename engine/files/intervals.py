"""Interval arithmetic: the least and the most that a function gives for ranges of values."""

import itertools
import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

Span = tuple[Any, Any]

# These can turn or jump where an argument is 0. The rest rise or fall all the way.
_TURNING = (
    np.abs, np.cosh, np.hypot, np.power, np.where, np.logical_and, np.logical_or, np.logical_not,
)  # fmt: skip
_DOMAINS: dict[Callable[..., Any], Span] = {
    **dict.fromkeys((np.sqrt, np.log, np.log10), (0, math.inf)),
    **dict.fromkeys((np.asin, np.acos), (-1, 1)),
}


def span_of(function: Callable[..., Any], *spans: Span) -> Span:
    """It may be too wide, but never too narrow."""
    if function in _DOMAINS:
        spans = (tuple(np.clip(end, *_DOMAINS[function]) for end in spans[0]),)
    points = [
        (low,) if low is high else (low, high, np.clip(0, low, high))[: 2 + (function in _TURNING)]
        for low, high in spans
    ]
    values = [np.asarray(function(*each), float) for each in itertools.product(*points)]
    if len(values) == 1:
        return values[0], values[0]
    low, high = reduce(np.minimum, values), reduce(np.maximum, values)
    a, b = spans[0], spans[-1]
    if function in (np.sin, np.cos):
        crest = math.pi / 2 * (function is np.sin)
        low = np.where(_passes(a, crest + math.pi, math.tau), -1, low)
        high = np.where(_passes(a, crest, math.tau), 1, high)
    jumps, least, most = np.isnan(low), -math.inf, math.inf
    if function is np.tan:
        jumps |= _passes(a, math.pi / 2, math.pi)
    elif function is np.divide:
        jumps |= _holds_zero(b)
    elif function is np.power:
        jumps |= _holds_zero(a) & (b[0] < 0)
    elif function is np.atan2:
        jumps, least, most = jumps | (_holds_zero(a) & (b[0] <= 0)), -math.pi, math.pi
    elif function is np.mod:
        whole = [np.floor(top / bottom) for top in a for bottom in b]
        jumps |= _holds_zero(b) | (reduce(np.minimum, whole) != reduce(np.maximum, whole))
        least, most = np.minimum(b[0], 0), np.maximum(b[1], 0)
    elif function in (np.equal, np.not_equal):
        apart, single = (a[1] < b[0]) | (b[1] < a[0]), (a[0] == a[1]) & (b[0] == b[1])
        jumps, least, most = ~(apart | single), 0, 1
    return np.where(jumps, least, low), np.where(jumps, most, high)


def _holds_zero(span: Span) -> Any:
    return (span[0] <= 0) & (span[1] >= 0)


def _passes(span: Span, start: float, period: float) -> Any:
    """Whether it holds `start` plus some whole number of periods."""
    return np.floor((span[1] - start) / period) >= (span[0] - start) / period

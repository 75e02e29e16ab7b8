"""Formulas such as `0.05 * sin(x / 10)`. They are parsed here, and never reach `eval`."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from engine.errors import EngineError, suggest
from engine.files.intervals import Span, span_of
from engine.notices import counted

MAX_LENGTH = 2000
MAX_DEPTH = 32

Values = NDArray[np.float64]
# A number, a variable, or a function with the number of values that it takes from the stack.
Step = float | str | tuple[Callable[..., Any], int]

CONSTANTS = {"pi": math.pi, "tau": math.tau, "e": math.e}
_OF_ONE = "sin cos tan sinh cosh tanh asin acos atan exp log log10 sqrt abs sign floor ceil round"
FUNCTIONS: dict[str, tuple[Callable[..., Any], int]] = {
    **{name: (getattr(np, name), 1) for name in _OF_ONE.split()},
    "ln": (np.log, 1),
    "atan2": (np.atan2, 2),
    "hypot": (np.hypot, 2),
    "min": (np.minimum, 2),
    "max": (np.maximum, 2),
    "mod": (np.mod, 2),
    "clamp": (np.clip, 3),
    "if": (np.where, 3),
}

_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER = range(8)
_INFIX: dict[str, tuple[int, Callable[..., Any]]] = {
    "or": (_OR, np.logical_or),
    "and": (_AND, np.logical_and),
    "<": (_COMPARISON, np.less),
    "<=": (_COMPARISON, np.less_equal),
    ">": (_COMPARISON, np.greater),
    ">=": (_COMPARISON, np.greater_equal),
    "==": (_COMPARISON, np.equal),
    "!=": (_COMPARISON, np.not_equal),
    "+": (_SUM, np.add),
    "-": (_SUM, np.subtract),
    "*": (_PRODUCT, np.multiply),
    "/": (_PRODUCT, np.divide),
    "%": (_PRODUCT, np.mod),
    "^": (_POWER, np.power),
}
_PREFIX: dict[str, tuple[int, Callable[..., Any]]] = {
    "not": (_NOT, np.logical_not),
    "-": (_SIGN, np.negative),
    "+": (_SIGN, np.positive),
}
_SPELLINGS = {
    **{"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"π": "pi", "θ": "theta", "√": "sqrt", "²": "^ 2", "³": "^ 3"},
}
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[a-z_][a-z_0-9]*|\*\*|[<>=!]=|\S", re.IGNORECASE)
_END = "the end"


class FormulaError(EngineError, ValueError):
    """A formula cannot be read. The text names the place."""


@dataclass(frozen=True)
class Expression:
    steps: tuple[Step, ...]

    def __call__(self, variables: Mapping[str, Any]) -> Values:
        """True counts as 1. Where there is no answer the result is NaN or infinite."""
        return np.asarray(self._run(variables, lambda value: value, _apply), np.float64)

    def span(self, variables: Mapping[str, Span]) -> Span:
        """Bounds below and above its value, for variables that lie between such bounds."""
        span: Span = self._run(variables, lambda value: (value, value), span_of)
        return span

    def _run(
        self,
        variables: Mapping[str, Any],
        number: Callable[[float], Any],
        apply: Callable[..., Any],
    ) -> Any:
        stack: list[Any] = []
        with np.errstate(all="ignore"):
            for step in self.steps:
                if isinstance(step, tuple):
                    function, count = step
                    stack[-count:] = [apply(function, *stack[-count:])]
                else:
                    stack.append(variables[step] if isinstance(step, str) else number(step))
        return stack[0]


def _apply(function: Callable[..., Any], *values: Any) -> Values:
    return np.asarray(function(*values), np.float64)


# Room for all of a level's formulas, each of which is asked for several times.
@lru_cache(maxsize=20_000)
def parse_formula(text: str, variables: tuple[str, ...]) -> Expression:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
    parser = _Parser(text, variables)
    parser.expression(_OR, 0)
    parser.expect(_END)
    return Expression(tuple(parser.steps))


class _Parser:
    """Precedence climbing. It writes postfix steps, so that evaluation needs no recursion."""

    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.steps: list[Step] = []
        self._variables = variables
        self._text = text
        words = " ".join([_SPELLINGS.get(word, word) for word in _TOKEN.findall(text)])
        self._rest = [_END, *reversed(words.lower().split())]
        self._next = self._rest.pop()

    def _advance(self) -> None:
        self._next = self._rest.pop() if self._rest else _END

    def _fail(self, cause: str) -> NoReturn:
        # Places are worked out only now, which makes a sound formula quicker to read.
        tokens = _TOKEN.finditer(self._text)
        places = [each.start() for each in tokens for _ in _SPELLINGS.get(each[0], "?").split()]
        place = [*places, len(self._text)][-1 - len(self._rest)]
        raise FormulaError(f"at character {place + 1}: {cause}")

    def _unexpected(self, wanted: str, tip: str = "") -> NoReturn:
        found = _END if self._next == _END else repr(self._next[:20])
        self._fail(f"expected {wanted}, but found {found}{tip}")

    def expect(self, word: str) -> None:
        if self._next != word:
            tips = {",": ". Write a decimal with a point", "=": ". To compare, write =="}
            factor = self._next != _END and (self._next.isalnum() or self._next == "(")
            tip = ". To multiply, write *" if factor else tips.get(self._next, "")
            self._unexpected("an operator" if word == _END else f"'{word}'", tip)
        self._advance()

    def expression(self, weakest: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            self._fail(f"is nested deeper than the limit of {MAX_DEPTH}")
        self._operand(depth + 1)
        compared = False
        while self._next in _INFIX and _INFIX[self._next][0] >= weakest:
            strength, function = _INFIX[self._next]
            if compared and strength == _COMPARISON:
                self._fail("compare two things at a time, as in: 0 < x and x < 9")
            compared = strength == _COMPARISON
            self._advance()
            self.expression(_SIGN if strength == _POWER else strength + 1, depth + 1)
            self.steps.append((function, 2))

    def _operand(self, depth: int) -> None:
        word = self._next
        if word in _PREFIX:
            self._advance()
            self.expression(_PREFIX[word][0], depth)
            self.steps.append((_PREFIX[word][1], 1))
        elif word == "(":
            self._advance()
            self.expression(_OR, depth)
            self.expect(")")
        elif word in FUNCTIONS:
            self._call(depth)
        else:
            self.steps.append(self._value(word))
            self._advance()

    def _value(self, word: str) -> Step:
        if word in self._variables:
            return word
        if word in CONSTANTS or _NUMBER.fullmatch(word):
            return CONSTANTS.get(word) or float(word)
        if word.isidentifier() and word not in _INFIX:
            tip = suggest(word, [*self._variables, *CONSTANTS, *FUNCTIONS])
            self._fail(f"{word[:20]!r} is not known. {tip.removesuffix('.')}")
        return self._unexpected("a number, a name or '('")

    def _call(self, depth: int) -> None:
        name = self._next
        self._advance()
        function, count = FUNCTIONS[name]
        self.expect("(")
        for index in range(count):
            self.expression(_OR, depth)
            ending = "," if index < count - 1 else ")"
            if self._next in (",", ")") and self._next != ending:
                self._fail(f"{name} takes {counted(count, 'value')}")
            self.expect(ending)
        self.steps.append((function, count))

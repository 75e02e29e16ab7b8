"""The expressions in OpenQASM: angles, a loop's numbers, and tests of classical bits."""

import re
from collections.abc import Callable, Mapping, Sequence

from engine.circuit import conditions
from engine.circuit.conditions import Cases
from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import Angle, read_angle
from engine.circuit.formats.qasm.tokens import NAME, NUMBER, Tokens
from engine.circuit.limits import check_size

_SAME = "+ - − * / ^ ** ( ) pi π tau sin cos tan exp ln log sqrt"
_WORDS = {
    **{word: word for word in _SAME.split()},
    **{prefix + name: "a" + name for prefix in ("a", "arc") for name in ("sin", "cos", "tan")},
    **{"τ": "tau", "euler": "e", "ℇ": "e"},
}
_WHOLE_DIVISION = re.compile(r"(^-?|[WR)][-+]+|\(-?)(W\*-?)*W/-?W(?!\^)")
_WHOLE_PART = re.compile(r"(?<!R)\([-+*^W]*\)|(?<!\^)W\^W(?!\^)")


def angle(tokens: Tokens, variables: Mapping[str, int], version: int) -> Angle:
    words, used, depth = [], [], 0
    while tokens.next in _WORDS or NUMBER.fullmatch(tokens.next) or NAME.fullmatch(tokens.next):
        if (depth := depth + (tokens.next == "(") - (tokens.next == ")")) < 0:
            break
        if (word := tokens.take()) in variables:
            used.append(variables[word])
            words.append(f"v{variables[word]}")
        elif word in _WORDS or NUMBER.fullmatch(word):
            words.append(_WORDS.get(word, word))
        else:
            raise CircuitError(f"{word[:40]!r} is not a number, a function or a parameter here.")
    if not words:
        tokens.unexpected("an angle")
    result = read_angle(" ".join(words), used)
    if version == 3 and "^" in words:
        raise CircuitError("in OpenQASM 3, ^ is not a power. Write **.")
    if version == 3 and _divides_whole_numbers(words):
        raise CircuitError("in OpenQASM 3, a division such as 1/2 rounds down. Write 1.0/2.")
    return result


def _divides_whole_numbers(words: list[str]) -> bool:
    """In a sketch of the formula, W is a whole number and R is any other value or a function."""
    sketch = "".join(re.sub(r"[\w.].*", "W" if word.isdecimal() else "R", word) for word in words)
    sketch, merged = sketch.replace("**", "^").replace("−", "-"), 1
    while merged:
        sketch, merged = _WHOLE_PART.subn("W", sketch)
    return bool(_WHOLE_DIVISION.search(sketch))


def turns(tokens: Tokens) -> Sequence[int]:
    """A loop's numbers: [first:last], [first:step:last] or {a, list}."""

    def number() -> int:
        return -tokens.whole() if tokens.skip("-") else tokens.whole()

    if tokens.skip("{"):
        return tokens.listed(number, "}")
    tokens.expect("[")
    first = number()
    tokens.expect(":")
    step, last = 1, number()
    if tokens.skip(":"):
        step, last = last, number()
    tokens.expect("]")
    if not step:
        raise CircuitError("a loop's step cannot be 0.")
    check_size(operations=(last - first) // step + 1)
    return range(first, last + (1 if step > 0 else -1), step)


def test(tokens: Tokens, bits: Callable[[], range]) -> Cases:
    """`bits` reads a register, or one bit of it."""

    def any_of() -> Cases:
        cases = all_of()
        while tokens.skip("||"):
            cases = conditions.either(cases, all_of())
        return cases

    def all_of() -> Cases:
        cases = single()
        while tokens.skip("&&"):
            cases = conditions.both(cases, single())
        return cases

    def single(negated: bool = False) -> Cases:
        with tokens.nested():
            if tokens.skip("!"):
                return conditions.negate(single(negated=True))
            if tokens.skip("("):
                cases = any_of()
                tokens.expect(")")
                return cases
        tested = bits()
        if not negated and tokens.next in ("==", "!=", "<", "<=", ">", ">="):
            sign = tokens.take()
            number = 0 if tokens.skip("false") else 1 if tokens.skip("true") else tokens.whole()
            return conditions.compare(tested, sign, number)
        cases = conditions.compare(tested, "!=", 0)
        while not negated and tokens.skip("^"):
            if len(other := bits()) > 1 or len(tested) > 1:
                raise CircuitError("^ takes single bits here.")
            cases = conditions.differ(cases, conditions.equal(other, 1))
        return cases

    return any_of()

"""The expressions in OpenQASM: angles, and tests of classical bits."""

import re
from collections.abc import Callable, Mapping

from engine.circuit import conditions
from engine.circuit.conditions import Cases
from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import Angle, read_angle
from engine.circuit.formats.qasm.tokens import NAME, NUMBER, Tokens

_SAME = "+ - − * / ^ ** ( ) pi π tau sin cos tan exp ln log sqrt"
_WORDS = {
    **{word: word for word in _SAME.split()},
    **{prefix + name: "a" + name for prefix in ("a", "arc") for name in ("sin", "cos", "tan")},
    **{"τ": "tau", "euler": "e", "ℇ": "e"},
}
_WHOLE_DIVISION = re.compile(
    r"(?:^|[-+(] )(?:\( (?:- )?)?([0-9]{1,99})(?: \))? / ([0-9]{1,99})(?: |$)"
)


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
    text = " ".join(words)
    if version == 3 and "^" in words:
        raise CircuitError("in OpenQASM 3, ^ is not a power. Write **.")
    for top, bottom in _WHOLE_DIVISION.findall(text) if version == 3 else ():
        if int(bottom) and int(top) % int(bottom):
            raise CircuitError(
                f"in OpenQASM 3, {top}/{bottom} rounds down. Write {top}.0/{bottom}."
            )
    return read_angle(text, used)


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

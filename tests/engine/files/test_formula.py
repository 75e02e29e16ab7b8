import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import parse_formula
from engine.files.formula import FUNCTIONS, MAX_DEPTH, MAX_LENGTH, FormulaError

XY = ("x", "y")


def value(text):
    return float(parse_formula(text, XY)({"x": 3.0, "y": -2.0}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * x", 7),
        ("10 - 4 - 3", 3),
        ("12 / 2 / x", 2),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("2 ** -1 * 4", 2),
        ("y % 5", 3),
        ("X² − 2·π", 9 - math.tau),
        ("1e-2 + .5 + 2.", 2.51),
        ("SIN(Pi / 2) + ln(e)", 2),
        ("atan2(0, y) + hypot(x, 4)", math.pi + 5),
        ("clamp(x, 0, 1) + min(x, y) + max(x, y)", 2),
        ("if(x > 2, 10, 1 / 0)", 10),
        ("(x > 2) - (y > 2) + (x ≥ 3)", 2),
        ("not x < 0 and y < 0", 1),
        ("x < 0 and y > 0 or x == 3", 1),
        ("+".join("1" * 900), 900),
    ],
    ids=lambda each: str(each)[:20],
)
def test_formulas_mean_what_they_do_on_paper(text, expected):
    assert value(text) == pytest.approx(expected)


def test_it_works_on_whole_grids():
    found = parse_formula("x * y", XY)({"x": np.array([[1.0, 2]]), "y": np.array([[3.0], [4]])})
    assert found.tolist() == [[3, 6], [4, 8]]


def test_huge_powers_overflow_rather_than_hang():
    assert value("9^9^9^9") == math.inf


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sinn(x)", "character 1: 'sinn' is not known. Did you mean 'sin'"),
        ("2x", r"character 2: .*To multiply, write \*"),
        ("0,5 * x", "with a point"),
        ("x = 1", "write =="),
        ("(x + 1", r"character 7: expected '\)'"),
        ("x +", "found the end"),
        ("", "found the end"),
        ("min(x)", "min takes 2 values"),
        ("0 < x < 9", "two things at a time"),
        ("__import__('os')", "not known"),
        ("x.real", "expected an operator"),
        ("(" * 900, f"limit of {MAX_DEPTH}"),
        ("-" * 900 + "1", f"limit of {MAX_DEPTH}"),
        ("1" * (MAX_LENGTH + 1), "limit is 2,000"),
    ],
    ids=lambda each: each[:12],
)
def test_a_faulty_formula_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse_formula(text, XY)


WORDS = [*FUNCTIONS, *"xye01(()),+-*/^%<²٣", "pi", "2.5", "1e999", "==", "and", "or", "not"]


@given(st.lists(st.sampled_from(WORDS) | st.characters(), max_size=12).map(" ".join))
def test_any_text_has_a_value_or_a_located_error(text):
    try:
        expression = parse_formula(text, XY)
    except FormulaError as error:
        assert str(error).startswith("at character ")
    else:
        assert expression({"x": np.ones(2), "y": np.zeros(2)}).shape in ((), (2,))


def _combine(inner):
    signs = st.sampled_from("+-*")
    return (
        st.tuples(inner, signs, inner).map(" ".join)
        | inner.map("({})".format)
        | inner.map("-{}".format)
        | inner.map("abs({}) ** 2".format)
    )


SUMS = st.recursive(st.sampled_from(["x", "y", "2", "0.5"]), _combine, max_leaves=6)


@given(SUMS)
def test_arithmetic_agrees_with_python(text):
    assert value(text) == pytest.approx(eval(text, {"x": 3.0, "y": -2.0}))


@given(SUMS, st.integers(0, 40), st.sampled_from([*WORDS, ""]))
def test_a_mutated_formula_has_a_value_or_a_located_error(text, place, word):
    try:
        assert isinstance(value(text[:place] + word + text[place + 1 :]), float)
    except FormulaError as error:
        assert str(error).startswith("at character ")


@pytest.mark.parametrize(
    "text",
    [f"{name}({', '.join('xyx'[:count])})" for name, (_, count) in FUNCTIONS.items()]
    + [f"x {sign} y" for sign in ("+", "-", "*", "/", "^", "<", ">=", "!=", "and", "or")]
    + ["x ^ 2", "x ^ -1", "not floor(x)", "floor(x) == 1"],
)
def test_a_span_holds_every_value_between_its_bounds(text):
    random, expression = np.random.default_rng(0), parse_formula(text, ("x", "y"))
    low = random.uniform(-5, 5, (2, 100))
    width = random.exponential(1, low.shape)
    least, most = expression.span({v: (a, a + w) for v, a, w in zip("xy", low, width, strict=True)})
    x, y = low[:, None] + width[:, None] * random.random((2, 30, 100))
    values = expression({"x": x, "y": y})
    assert not ((values < least) | (values > most)).any()

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from examgen.support.errors import ExamgenError
from examgen.support.rounding import to_places, written
from examgen.values.printing import printed

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)
x = sympy.Symbol("x")


@pytest.mark.parametrize(
    ("number", "places", "expected"),
    [
        (0.125, 2, "0.13"),
        (2.675, 2, "2.68"),
        (-2.5, 0, "-3"),
        (-0.001, 2, "0.00"),
        (0.7 * 0.35, 2, "0.25"),
        (Fraction(1, 8), 2, "0.13"),
        (1234.5, -2, "1200"),
        (0.0, 7, "0.0000000"),
    ],
)
def test_ties_round_away_from_zero(number, places, expected):
    assert written(to_places(number, places))[0] == expected


@quick
@given(st.integers(-(10**6), 10**6), st.integers(-999, 999))
def test_a_product_of_floats_rounds_as_it_does_on_paper(first, second):
    exact = Fraction(first * second, 10**4)
    by_hand = (abs(exact) * 100 + Fraction(1, 2)) // 1 * (-1 if exact < 0 else 1)
    assert to_places(first / 100 * (second / 100), 2) == Decimal(by_hand) / 100


@quick
@given(st.floats(allow_nan=False, allow_infinity=False, min_value=-1e200, max_value=1e200))
def test_every_float_prints_as_a_number_that_parses_and_is_near(number):
    back = float(printed(number).plain)
    assert back == pytest.approx(number, rel=0.051, abs=1e-320)
    assert (back == 0) == (number == 0)


@pytest.mark.parametrize(
    ("value", "plain", "tex"),
    [
        (0.1 + 0.2, "0.3", "0.3"),
        (100.0, "100", "100"),
        (-0.0, "0", "0"),
        (0.1 * 0.25**6, "2.44e-5", r"2.44 \times 10^{-5}"),
        (6.674e-11, "6.674e-11", r"6.674 \times 10^{-11}"),
        (6.02214076e23, "6.02e23", r"6.02 \times 10^{23}"),
        (1234567890123.0, "1234567890123", "1234567890123"),
        (0.0005, "0.0005", "0.0005"),
        (Fraction(-3, 4), "-3/4", r"-\frac{3}{4}"),
        (np.int64(7), "7", "7"),
        (np.array([1, -2]), "[1,-2]", r"(1,\,-2)"),
        (np.eye(2), "[[1,0],[0,1]]", r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}"),
        (1 * x - 3, "x - 3", "x - 3"),
        (-1 * x + 0, "-x", "- x"),
        (0 * x + 0, "0", "0"),
        (x * (0.1 + 0.2), "0.3*x", "0.3 x"),
    ],
)
def test_values_print_by_type(value, plain, tex):
    shown = printed(value)
    assert (shown.plain, shown.tex) == (plain, tex)


@pytest.mark.parametrize("value", [float("inf"), [1, float("nan")], sympy.zoo, x + sympy.oo])
def test_nothing_infinite_is_printed(value):
    with pytest.raises(ExamgenError, match="not a finite number"):
        printed(value)

"""Formulas with very large or very small constants are compared at their own scale."""

import pytest
from sympy import Rational, Symbol, exp, sin, tanh

from examgen.values.answers import make_answer

t, A = Symbol("t", positive=True), Symbol("A", positive=True)
free = Symbol("t")


@pytest.mark.parametrize(
    ("key", "same", "wrong"),
    [
        (5 * exp(-(10**6) * t), 5 * exp(-1e6 * t), [0, 3 * exp(-1e6 * t), 5 * exp(-2e6 * t)]),
        (
            12 - 12 * exp(-5000 * t),
            12 * (1 - exp(-5000.0 * t)),
            [12, 12 + 12 * exp(-5000 * t), 12 - 12 * exp(-50000 * t)],
        ),
        (1 - exp(-5000 * free), 1 - exp(-5000.0 * free), [1 - exp(-50000 * free)]),
        (exp(-2 * t / 5.29e-11), exp(-t / 2.645e-11), [0, 7 * exp(-2 * t / 5.29e-11)]),
        (A * exp(-(10**9) * t**2), A * exp(-1e9 * t**2), [0, A * exp(-2e9 * t**2)]),
        (tanh(10**5 * t), tanh(1e5 * t), [1]),
        (9.11e-31 * t**2, Rational(911, 10**33) * t**2, [0, 4.5e-31 * t**2, 9.11e-31 * t]),
        (1.6e-19 * sin(t), Rational(16, 10**20) * sin(t), [0, -1.6e-19 * sin(t)]),
    ],
)
def test_a_wrong_formula_is_told_from_the_key(key, same, wrong):
    answer = make_answer(key)
    assert answer.accepts(same)
    assert [response for response in wrong if answer.accepts(response)] == []

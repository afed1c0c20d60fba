"""Standardizing a feature or a batch, exactly. Variances divide by n."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

from examgen.solvers.exact import fraction


def exact_root(number: Any) -> Any:
    """The square root: a fraction where there is one, else a sympy expression."""
    square = fraction(number)
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    if root**2 == square:
        return root
    import sympy

    return sympy.sqrt(sympy.Rational(square))


def mean_and_variance(values: Iterable[Any]) -> tuple[Fraction, Fraction]:
    """The mean and the variance, as fractions."""
    exact = [fraction(value) for value in values]
    mean = sum(exact, Fraction()) / len(exact)
    return mean, sum(((value - mean) ** 2 for value in exact), Fraction()) / len(exact)


def standardize(value: Any, mean: Any, variance: Any) -> Any:
    """(value - mean) / √variance."""
    return (fraction(value) - fraction(mean)) / exact_root(variance)


@cache
def whole_spreads(size: int, reach: int) -> tuple[tuple[int, ...], ...]:
    """Every sorted list of integers within ±reach that has mean 0 and a whole, positive standard
    deviation."""
    spreads = []
    for first in combinations_with_replacement(range(-reach, reach + 1), size - 1):
        spread = (*first, -sum(first))
        squares = sum(value**2 for value in spread)
        if (
            first[-1] <= spread[-1] <= reach
            and 0 < squares == size * math.isqrt(squares // size) ** 2
        ):
            spreads.append(spread)
    return tuple(spreads)

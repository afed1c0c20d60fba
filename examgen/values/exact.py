"""Numbers that a student wrote exactly, as 1/193 or √2, and not as rounded decimals."""

import math
from fractions import Fraction
from typing import Any

from examgen.values.data import real
from examgen.values.precision import DEFAULT

_SIMPLE = 10_000  # a float that is a fraction with at most this denominator was meant as one


class Exact:
    """Marks a number as written exactly. In arithmetic it is an ordinary number."""


class ExactFraction(Exact, Fraction):
    pass


class ExactFloat(Exact, float):
    pass


def as_exact(value: Any) -> Any:
    """A whole number stays as it is, since it may be a decimal that was rounded."""
    if type(value) is Fraction:
        return ExactFraction(value)
    return ExactFloat(value) if type(value) is float else value


def misses_exact_key(key: Any, value: Any, tolerance: float) -> bool:
    """Whether both are exact and differ. The default tolerance is meant for rounded decimals."""
    number = real(key)
    if not isinstance(value, Exact) or number is None or tolerance > DEFAULT.of(number):
        return False
    if isinstance(key, float):
        simple = Fraction(key).limit_denominator(_SIMPLE)
        if not DEFAULT.of(key) or not math.isclose(simple, key, rel_tol=1e-11):
            return False
    return not math.isclose(number, real(value) or 0, rel_tol=1e-10, abs_tol=1e-14 * (not number))

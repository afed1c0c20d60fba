"""A normal variate that is the same on every platform.

The logarithm and cosine of `math` may differ in their last bit between systems. The series here
use only operations whose results IEEE 754 fixes exactly.
"""

import math
from collections.abc import Callable

_STEPS = 2**48
_LOG_2 = 0.6931471805599453


def standard_normal(below: Callable[[int], int]) -> float:
    """The Box–Muller method, which always makes two random choices."""
    radius, turn = ((below(_STEPS) + 0.5) / _STEPS for _ in range(2))
    return math.sqrt(max(0.0, -2 * _log(radius))) * _cos(math.pi * turn)


def _log(x: float) -> float:
    fraction, exponent = math.frexp(x)
    ratio, total = (fraction - 1) / (fraction + 1), 0.0
    for odd in range(35, 0, -2):
        total = total * ratio * ratio + 1 / odd
    return 2 * ratio * total + exponent * _LOG_2


def _cos(x: float) -> float:
    total = 1.0
    for even in range(30, 0, -2):
        total = 1 - total * x * x / (even * (even - 1))
    return total

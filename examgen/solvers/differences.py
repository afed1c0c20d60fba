"""Derivatives by finite differences: a second route for the check of a gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def numeric_gradient(function: Callable[[Any], Any], at: ArrayLike, step: float = 1e-6) -> Any:
    """Of a function with a number as its value; it has the shape of `at`."""
    point = np.array(at, dtype=float)
    gradient = np.zeros_like(point)
    for index in np.ndindex(point.shape):
        nudge = np.zeros_like(point)
        nudge[index] = step
        gradient[index] = (function(point + nudge) - function(point - nudge)) / (2 * step)
    return gradient[()]


def close(first: ArrayLike, second: ArrayLike, tolerance: float = 1e-5) -> bool:
    """Whether numbers, fractions or arrays of one shape agree, to that share of their size."""
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    return a.shape == b.shape and bool((abs(a - b) <= tolerance * (1 + abs(b))).all())

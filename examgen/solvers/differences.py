"""Derivatives by finite differences, with which a question can check its gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def numeric_gradient(function: Callable[[Any], Any], at: ArrayLike, step: float = 1e-6) -> Any:
    """The gradient of a function that returns a number. It has the same shape as `at`."""
    point = np.array(at, dtype=float)
    gradient = np.zeros_like(point)
    for index in np.ndindex(point.shape):
        nudge = np.zeros_like(point)
        nudge[index] = step
        gradient[index] = (function(point + nudge) - function(point - nudge)) / (2 * step)
    return gradient[()]


def close(first: ArrayLike, second: ArrayLike, tolerance: float = 1e-5) -> bool:
    """Whether two numbers, or two arrays of the same shape, agree within a relative tolerance."""
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    return a.shape == b.shape and bool((abs(a - b) <= tolerance * (1 + abs(b))).all())

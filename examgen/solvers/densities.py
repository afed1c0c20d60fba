"""Probability densities. Each takes a number or an array as its first argument."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def normal_pdf(x: ArrayLike, mean: Any = 0, variance: Any = 1) -> Any:
    """The density of N(mean, variance); all three may be arrays."""
    x, mean, variance = (np.asarray(value, dtype=float) for value in (x, mean, variance))
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def normal_cdf(z: ArrayLike) -> Any:
    """Φ(z): the chance that a standard normal variable is at most z."""
    return np.vectorize(math.erfc)(-np.asarray(z, dtype=float) / math.sqrt(2)) / 2


def beta_pdf(x: ArrayLike, a: float, b: float) -> Any:
    """The density of Beta(a, b), for x between 0 and 1."""
    x = np.asarray(x, dtype=float)
    scale = math.exp(math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b))
    return scale * x ** (a - 1) * (1 - x) ** (b - 1)

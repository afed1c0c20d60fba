"""Activation functions. Each takes a number or an array, and works entry by entry."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def _floats(values: ArrayLike) -> Any:
    return np.asarray(values, dtype=float)


def sigmoid(z: ArrayLike) -> Any:
    """1 / (1 + exp(-z)), without overflow."""
    return np.exp(-np.logaddexp(0, -_floats(z)))


def relu(z: Any) -> Any:
    """max(z, 0). Integers and fractions stay exact."""
    return np.maximum(z, 0) if np.ndim(z) else max(z, 0)


def softplus(z: ArrayLike, beta: float = 1) -> Any:
    """ln(1 + exp(beta z)) / beta."""
    return np.logaddexp(0, float(beta) * _floats(z)) / float(beta)


def log_sum_exp(z: ArrayLike) -> Any:
    """ln(Σ exp(z)) along the last axis, without overflow."""
    return np.logaddexp.reduce(_floats(z), axis=-1)


def softmax(z: ArrayLike) -> Any:
    """The softmax along the last axis, or of each row of a matrix. A score of -inf gives 0."""
    scores = _floats(z)
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)

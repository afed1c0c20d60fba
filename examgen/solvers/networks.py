"""Fully connected networks. Weights are out × in, and vectors are columns."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from examgen.solvers.activations import relu, sigmoid, softplus


class Activation(NamedTuple):
    """A function of arrays, its derivative, and its definition as LaTeX in the variable u."""

    value: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    tex: str


def _bent(left: int | Fraction, tex: str) -> Activation:
    return Activation(
        lambda u: np.where(u > 0, u, left * u), lambda u: np.where(u > 0, 1, np.array(left)), tex
    )


_ACTIVATIONS = {
    "ReLU": _bent(0, r"\max(u, 0)"),
    "leaky ReLU": _bent(Fraction(1, 2), r"\max(u, u/2)"),
    "absolute value": _bent(-1, "|u|"),
    "sigmoid": Activation(sigmoid, lambda u: sigmoid(u) * sigmoid(-u), "1 / (1 + e^{-u})"),
    "tanh": Activation(np.tanh, lambda u: 1 - np.tanh(u) ** 2, r"\tanh u"),
}


def activation(name: str) -> Activation:
    """`ReLU`, `leaky ReLU` (slope 1/2), `absolute value`, `sigmoid` or `tanh`, by its name."""
    return _ACTIVATIONS[name]


def forward(
    weights: Sequence[Any], biases: Sequence[Any], x: Any, hidden: Callable[[Any], Any] = relu
) -> list[tuple[Any, Any]]:
    """Each layer's pre-activations and activations. The last layer has no activation function."""
    layers: list[tuple[Any, Any]] = []
    for matrix, bias in zip(weights, biases, strict=True):
        z = np.asarray(matrix) @ x + bias
        x = z if len(layers) == len(weights) - 1 else hidden(z)
        layers.append((z, x))
    return layers


def parameter_count(widths: Sequence[int], biases: bool = True) -> int:
    """The number of parameters of a network with these layer widths, starting with the input."""
    return sum((before + biases) * after for before, after in pairwise(widths))


def twin_loss(
    parameters: Sequence[Any],
    xp: Any,
    xq: Any,
    y: int,
    hidden: Callable[[Any], Any] = relu,
    merge: Callable[[Any, Any], Any] = np.subtract,
) -> float:
    """Cross-entropy of two inputs that share a layer; `parameters` are W1, b1, W2 and b2."""
    w1, b1, w2, b2 = parameters
    logit = w2 @ merge(hidden(w1 @ xp + b1), hidden(w1 @ xq + b1)) + b2
    return float(np.sum(softplus(logit) - y * logit))

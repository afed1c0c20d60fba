"""The loss |y - Xw|² / 2n of a linear model, and its curvature. Each row of X is a sample."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fractions
from examgen.solvers.scaling import exact_root


def squared_loss(X: Any, y: Any, w: Any) -> Any:
    """Half the mean squared error of the weights `w`, without a bias."""
    errors = np.asarray(y) - np.asarray(X) @ np.asarray(w)
    return errors @ errors / (2 * len(errors))


def loss_hessian(X: Any) -> NDArray[Any]:
    """XᵀX / n, in fractions. For a trained bias, give X a column of ones."""
    rows = fractions(X)
    return np.asarray(rows.T @ rows / len(rows))


def loss_pull(X: Any, y: Any) -> NDArray[Any]:
    """Xᵀy / n, in fractions. The gradient at w is `loss_hessian(X) @ w` minus this."""
    return np.asarray(fractions(X).T @ fractions(y) / len(y))


def loss_polynomial(X: Any, y: Any) -> Any:
    """The loss, expanded, as a sympy expression in w1, w2, …"""
    import sympy

    H, pull = loss_hessian(X), loss_pull(X, y)
    w = [sympy.Symbol(f"w{j + 1}") for j in range(len(H))]
    terms = [sympy.Rational(sum(fractions(y) ** 2) / (2 * len(y)))]
    for i in range(len(H)):
        terms += [sympy.Rational(-pull[i]) * w[i], sympy.Rational(H[i, i] / 2) * w[i] ** 2]
        terms += [sympy.Rational(H[i, j]) * w[i] * w[j] for j in range(i)]
    return sympy.Add(*terms)


def eigenvalue_pair(trace: Any, determinant: Any) -> Sequence[Any]:
    """The two real numbers with that sum and product, exactly, the larger first."""
    middle = Fraction(trace) / 2
    gap = exact_root(middle**2 - determinant)
    return [middle + gap, middle - gap]

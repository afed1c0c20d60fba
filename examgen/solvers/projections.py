"""Exact principal components. Each row of a data matrix is a sample."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.curvature import eigenvalue_pair
from examgen.solvers.exact import fractions


def covariance(points: Any) -> NDArray[Any]:
    """The covariance matrix, dividing by n, in fractions."""
    rows = fractions(points)
    centred = rows - rows.sum(axis=0) / len(rows)
    return np.asarray(centred.T @ centred / len(rows))


def eigenpairs(matrix: Any) -> tuple[list[Fraction], NDArray[np.int64]]:
    """The rational eigenvalues of a symmetric 2 × 2 matrix, largest first, and its eigenvectors.

    Each eigenvector is a row of the smallest whole numbers, whose first nonzero entry is positive.
    """
    (a, b), (_, c) = fractions(matrix)
    values = list(eigenvalue_pair(a + c, a * c - b * b))
    if not isinstance(values[0], Fraction):
        raise ValueError("the eigenvalues are not rational")
    if not b:
        return values, np.array([[1, 0], [0, 1]] if a >= c else [[0, 1], [1, 0]])
    slopes = [(value - a) / b for value in values]
    return values, np.array([[slope.denominator, slope.numerator] for slope in slopes])


def tidy_clouds(points: Any, reach: int = 4) -> NDArray[np.int64]:
    """Every way to add three points in -reach..reach so that PCA of the set is easy by hand.

    Each result has distinct points, mean 0, a whole covariance matrix with distinct whole positive
    eigenvalues, and principal axes of slope ±1, ±2 or ±1/2.
    """
    given = np.reshape(points, (-1, 2))
    n, side = len(given) + 3, 2 * reach + 1
    free = np.indices((side,) * 4).reshape(2, 2, -1) - reach  # point, coordinate, candidate
    last = -free.sum(axis=0) - given.sum(axis=0)[:, None]
    x, y = np.concatenate([free, last[None]]).transpose(1, 0, 2)
    (xx, xy), (_, yy) = given.T @ given
    a, b, c = xx + (x * x).sum(axis=0), xy + (x * y).sum(axis=0), yy + (y * y).sum(axis=0)
    easy = (b != 0) & ((a == c) | (2 * abs(a - c) == 3 * abs(b))) & (a * c > b * b)
    easy &= (a % n == 0) & (b % n == 0) & (c % n == 0) & (abs(last).max(axis=0) <= reach)
    added = np.stack([x[:, easy].T, y[:, easy].T], axis=2)
    clouds = np.concatenate([np.broadcast_to(given, (len(added), *given.shape)), added], axis=1)
    codes = np.sort(clouds @ [4 * side, 1], axis=1)
    return np.asarray(clouds[np.diff(codes, axis=1).all(axis=1)], dtype=np.int64)

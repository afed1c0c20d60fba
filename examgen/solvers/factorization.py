"""Sparse codes and matrix completion, in exact fractions. Atoms are a dictionary's columns."""

from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fraction, fractions


def soft_threshold(values: Any, threshold: Any) -> NDArray[Any]:
    """sign(u) max(|u| - threshold, 0) for each entry u."""
    entries, limit = fractions(values), fractions(threshold)
    return fractions(np.sign(entries) * np.maximum(abs(entries) - limit, 0))


def sparse_energy(dictionary: Any, y: Any, code: Any, alpha: Any) -> Fraction:
    """|y - D z|^2 + alpha |z|_1, with no factor 1/2 on the squared error."""
    residual = fractions(y) - fractions(dictionary) @ fractions(code)
    return fraction(residual @ residual + fraction(alpha) * abs(fractions(code)).sum())


def fewest_atoms(dictionary: Any, y: Any) -> tuple[int, ...] | None:
    """The indices of a smallest set of atoms that spans `y`, or None if even all do not."""
    atoms, point = np.asarray(dictionary, dtype=float), np.asarray(y, dtype=float)
    for count in range(min(atoms.shape) + 1):
        for chosen in combinations(range(atoms.shape[1]), count):
            basis = atoms[:, list(chosen)]
            if np.allclose(basis @ np.linalg.lstsq(basis, point, rcond=None)[0], point):
                return chosen
    return None


def als_update(ratings: Any, observed: Any, other: Any, penalty: Any) -> NDArray[Any]:
    """The best u in R ~ u v^T for a fixed v; only observed cells count. Transpose both for v."""
    seen, v = np.asarray(observed, dtype=int), fractions(other)
    return np.asarray((seen * fractions(ratings)) @ v / (seen @ v**2 + fraction(penalty)))

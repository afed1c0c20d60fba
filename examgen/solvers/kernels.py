"""Kernels and Gaussian processes."""

import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fractions

Exact = int | Fraction
Kernel = Callable[[Any, Any], Any]


def gram(kernel: Kernel, xs: Sequence[Any], others: Sequence[Any] | None = None) -> NDArray[Any]:
    """The matrix of kernel(a, b), with a row for each a in xs; b runs over `others`, or xs."""
    return np.array([[kernel(a, b) for b in (xs if others is None else others)] for a in xs])


def determinant_of(matrix: Any) -> Fraction:
    """The exact determinant of a small matrix, expanded along its first row."""
    first, *_ = rows = fractions(matrix)
    if len(rows) == 1:
        return Fraction(first[0])
    minors = (determinant_of(np.delete(rows[1:], j, axis=1)) for j in range(len(rows)))
    return Fraction(sum((-1) ** j * first[j] * minor for j, minor in enumerate(minors)))


def gp_predict(
    kernel: Kernel, x: Sequence[Any], y: Any, noise: Any, queries: Sequence[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Posterior means and latent variances at many queries, in floats. The prior mean is 0."""
    cross = gram(kernel, x, queries).astype(float)
    weights = np.linalg.solve(gram(kernel, x).astype(float) + float(noise) * np.eye(len(x)), cross)
    prior = np.array([kernel(query, query) for query in queries], dtype=float)
    return np.asarray(y, dtype=float) @ weights, prior - (cross * weights).sum(axis=0)


def polynomial_terms(inputs: int, c: Exact, degree: int) -> list[tuple[Exact, tuple[int, ...]]]:
    """The terms of (x·y + c)^degree, each as its coefficient and the power of every xi yi."""
    terms = []
    for powers in itertools.product(range(degree, -1, -1), repeat=inputs):
        if (rest := degree - sum(powers)) >= 0 and (c or not rest):
            ways = math.factorial(degree) // math.prod(map(math.factorial, (*powers, rest)))
            terms.append((ways * c**rest, powers))
    return sorted(terms, key=lambda term: -sum(term[1]))


def negative_direction(matrix: Any, reach: int = 2) -> NDArray[np.int64] | None:
    """The simplest c with whole entries in -reach..reach and cᵀKc < 0, or None if there is none."""
    size = len(matrix)
    vectors = reach - np.indices((2 * reach + 1,) * size).reshape(size, -1).T
    found = vectors[((vectors @ np.asarray(matrix)) * vectors).sum(axis=1) < 0]
    if not len(found):
        return None
    return np.asarray(found[np.lexsort((abs(found).sum(axis=1), (found != 0).sum(axis=1)))[0]])


@cache
def polynomial_features(inputs: int, c: Exact, degree: int) -> tuple[tuple[Any, ...], Any]:
    """In sympy: the features of (x·y + c)^degree, in the order of its terms, and its expansion."""
    import sympy

    ends = [""] if inputs == 1 else [f"_{i + 1}" for i in range(inputs)]
    xs, ys = ([sympy.Symbol(letter + end) for end in ends] for letter in "xy")
    features = tuple(
        sympy.sqrt(weight) * math.prod(map(pow, xs, powers))
        for weight, powers in polynomial_terms(inputs, c, degree)
    )
    return features, sympy.expand((np.dot(xs, ys) + c) ** degree)

"""Hidden Markov models, in exact fractions. States and symbols count from 0.

A[i, j] is the probability of moving from state i to state j, and B[i, k] is the probability that
state i emits symbol k. The first state emits the first symbol.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fractions


def forward_values(start: Any, A: Any, B: Any, symbols: Sequence[int]) -> NDArray[Any]:
    """A row for each time: the joint probability of each state and the symbols so far."""
    A, B = fractions(A), fractions(B)
    rows = [fractions(start) * B[:, symbols[0]]]
    for symbol in symbols[1:]:
        rows.append(rows[-1] @ A * B[:, symbol])
    return np.array(rows)


def viterbi(
    start: Any, A: Any, B: Any, symbols: Sequence[int]
) -> tuple[NDArray[Any], NDArray[Any], list[int]]:
    """The best-path values and back pointers, with a row for each time, and the best path.

    The first time has no back pointers. A tie goes to the lower state.
    """
    A, B = fractions(A), fractions(B)
    rows, pointers = [fractions(start) * B[:, symbols[0]]], []
    for symbol in symbols[1:]:
        arrivals = rows[-1][:, None] * A
        pointers.append(arrivals.argmax(axis=0))
        rows.append(arrivals.max(axis=0) * B[:, symbol])
    path = [int(rows[-1].argmax())]
    for back in reversed(pointers):
        path.insert(0, int(back[path[0]]))
    return np.array(rows), np.array(pointers), path


def path_probabilities(
    start: Any, A: Any, B: Any, symbols: Sequence[int]
) -> dict[tuple[int, ...], Any]:
    """For every path of states, its joint probability with the symbols. Use it in checks."""
    start, A, B = fractions(start), fractions(A), fractions(B)
    return {
        path: start[path[0]]
        * prod(A[move] for move in pairwise(path))
        * prod(B[emission] for emission in zip(path, symbols, strict=True))
        for path in product(range(len(start)), repeat=len(symbols))
    }

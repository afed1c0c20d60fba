"""k-means, hard and soft. Points and centres are rows, and clusters are numbered from 0."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fraction, fractions


def _rows(points: Any) -> NDArray[Any]:
    """A flat list is taken as points on a line."""
    return np.reshape(points, (len(points), -1))


def squared_distances(points: Any, centres: Any) -> NDArray[Any]:
    """A row for each point and a column for each centre. Integers and fractions stay exact."""
    gaps = _rows(points)[:, None] - _rows(centres)[None]
    return np.asarray((gaps * gaps).sum(axis=2))


def assign(points: Any, centres: Any) -> list[int]:
    """The index of each point's nearest centre. If there is a tie, the first is chosen."""
    return [int(row.argmin()) for row in squared_distances(points, centres)]


def has_tie(points: Any, centres: Any) -> bool:
    """Whether some point has two nearest centres."""
    return any(row.count(min(row)) > 1 for row in squared_distances(points, centres).tolist())


def one_hot(labels: Sequence[int], k: int | None = None) -> NDArray[np.int64]:
    """The assignment matrix: a row for each point, with a 1 in the column of its cluster."""
    return np.eye(k or max(labels) + 1, dtype=np.int64)[list(labels)]


def weighted_means(points: Any, responsibilities: Any) -> NDArray[Any]:
    """The mean for each column of responsibilities, in fractions unless an input has floats."""
    weights = np.asarray(responsibilities)
    totals, sizes = weights.T @ np.asarray(points), weights.sum(axis=0)
    if not sizes.all():
        raise ValueError("a cluster is empty, so it has no mean")
    if totals.dtype.kind != "f":
        totals, sizes = fractions(totals), fractions(sizes)
    return np.asarray((totals.T / sizes).T)


def cluster_means(points: Any, labels: Sequence[int], k: int | None = None) -> NDArray[Any]:
    """The refitted centres, in fractions. An empty cluster is an error."""
    return weighted_means(fractions(points), one_hot(labels, k))


def kmeans_cost(points: Any, labels: Sequence[int], centres: Any = None) -> Fraction:
    """The sum of squared distances to the assigned centres, by default the clusters' means."""
    centres = cluster_means(points, labels) if centres is None else fractions(centres)
    gaps = _rows(fractions(points)) - _rows(centres)[list(labels)]
    return fraction((gaps * gaps).sum())


def partitions(n: int, k: int) -> Iterator[list[int]]:
    """The labels of each distinct way to split n points into k clusters that are not empty."""
    if n == k or k == 1:
        yield list(range(n)) if n == k else [0] * n
    elif n > k:
        yield from ([*labels, k - 1] for labels in partitions(n - 1, k - 1))
        yield from ([*labels, last] for labels in partitions(n - 1, k) for last in range(k))


def best_clustering(points: Any, k: int) -> list[int]:
    """The labels with the lowest cost. It tries every partition, so use at most 10 points."""
    splits = np.array(list(partitions(len(points), k)))
    members = np.eye(k)[splits]
    totals = np.einsum("snk,nd->skd", members, _rows(points).astype(float))
    # The cost is a constant minus this sum.
    explained = ((totals**2).sum(axis=2) / members.sum(axis=1)).sum(axis=1)
    return [int(label) for label in splits[explained.round(9).argmax()]]

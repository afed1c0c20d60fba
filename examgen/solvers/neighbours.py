"""Nearest neighbours, and clustering by merging the nearest groups."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any


def nearest(distances: Sequence[Any], k: int, without: int | None = None) -> list[int]:
    """The indices of the k smallest distances, nearest first. The index `without` is left out."""
    return sorted((i for i in range(len(distances)) if i != without), key=distances.__getitem__)[:k]


def vote(labels: Iterable[Any]) -> Any:
    """The most common label; on a tie, the one that comes first."""
    return Counter(labels).most_common(1)[0][0]


def merges(distances: Any, linkage: Callable[[list[Any]], Any]) -> list[tuple[Any, Any, Any]]:
    """The steps of agglomerative clustering, each as its two lists of indices and its height.

    `linkage` is `min` for single linkage and `max` for complete linkage.
    """
    clusters, steps = [[i] for i in range(len(distances))], []
    while len(clusters) > 1:
        height, first, second = min(
            (linkage([distances[i][j] for i in a for j in b]), a, b)
            for a, b in combinations(clusters, 2)
        )
        clusters = [c for c in clusters if c not in (first, second)] + [first + second]
        steps.append((first, second, height))
    return steps

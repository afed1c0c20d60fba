"""Message passing on a graph that is given by its adjacency matrix. Nodes count from 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.exact import fractions


def _with_self_loops(adjacency: Any) -> NDArray[Any]:
    return np.asarray(adjacency + np.eye(len(adjacency), dtype=int))


def edge_list(adjacency: Any) -> list[tuple[int, int]]:
    """Each edge of an undirected graph once, with its lower node first."""
    return [(int(i), int(j)) for i, j in np.argwhere(np.triu(adjacency, 1))]


def aggregate(adjacency: Any, features: Any, mean: bool = False) -> NDArray[Any]:
    """For each node, the sum (or exact mean) of its own row of features and its neighbours'."""
    links = _with_self_loops(adjacency)
    sums = links @ np.asarray(features)
    return np.asarray(fractions(sums) / fractions(links.sum(axis=1))[:, None] if mean else sums)


def within(adjacency: Any, node: int, hops: int) -> list[int]:
    """The nodes at most `hops` edges from `node`, including the node itself."""
    reach = np.linalg.matrix_power(_with_self_loops(adjacency).astype(bool), hops)
    return [int(other) for other in np.flatnonzero(reach[node])]

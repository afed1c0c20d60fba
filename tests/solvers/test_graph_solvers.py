"""Message passing agrees with hand results and with scipy's shortest paths."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from examgen.solvers.graphs import aggregate, edge_list, within

PATH = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_each_edge_is_listed_once():
    assert edge_list(PATH) == [(0, 1), (1, 2)]


def test_aggregation_includes_the_node_itself():
    features = [[1], [2], [4]]
    assert aggregate(PATH, features).tolist() == [[3], [7], [6]]
    means = aggregate(PATH, features, mean=True)
    assert means.tolist() == [[Fraction(3, 2)], [Fraction(7, 3)], [3]]


@pytest.mark.parametrize("hops", [0, 1, 2, 3, 100])
def test_within_matches_shortest_paths(hops):
    upper = np.triu(np.random.default_rng(3).random((10, 10)) < 0.2, 1).astype(int)
    distances = shortest_path(upper + upper.T, unweighted=True)
    for node in range(10):
        assert within(upper + upper.T, node, hops) == list(np.flatnonzero(distances[node] <= hops))

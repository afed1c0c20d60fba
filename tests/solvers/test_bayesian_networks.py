"""d-separation agrees with the independences of a Gaussian network with random weights."""

from itertools import combinations

import numpy as np
import pytest

from examgen.solvers.bayesian_networks import d_separated


@pytest.mark.parametrize("seed", range(10))
def test_separated_nodes_are_those_without_a_partial_correlation(seed):
    rng = np.random.default_rng(seed)
    names = "ABCDEF"
    weights = np.tril(rng.uniform(0.5, 1.5, (6, 6)) * (rng.random((6, 6)) < 0.45), -1)
    edges = [(names[parent], names[child]) for child, parent in np.argwhere(weights)]
    mixing = np.linalg.inv(np.eye(6) - weights)
    for a, b in combinations(range(6), 2):
        others = [node for node in range(6) if node not in (a, b)]
        for seen in (s for count in range(4) for s in combinations(others, count)):
            rows = mixing[[a, b, *seen]]
            independent = abs(np.linalg.inv(rows @ rows.T)[0, 1]) < 1e-9
            assert d_separated(edges, names[a], names[b], [names[s] for s in seen]) == independent

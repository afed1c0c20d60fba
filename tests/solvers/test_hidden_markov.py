"""The recursions agree with listing every path."""

import numpy as np
import pytest

from examgen.solvers.hidden_markov import forward_values, path_probabilities, viterbi


@pytest.mark.parametrize("seed", range(8))
def test_forward_sums_the_paths_and_viterbi_finds_the_best(seed):
    rng = np.random.default_rng(seed)
    start, A, B = (rng.dirichlet(np.ones(n), rows) for n, rows in ((3, None), (3, 3), (4, 3)))
    model = start, A, B, rng.integers(4, size=4).tolist()
    joint = path_probabilities(*model)
    values, _, best = viterbi(*model)
    assert forward_values(*model)[-1].sum() == sum(joint.values())
    assert values[-1].max() == joint[tuple(best)] == max(joint.values())


def test_a_row_of_the_transitions_is_the_state_that_is_left():
    values = forward_values([1, 0], [[0.25, 0.75], [0.5, 0.5]], [[0.5, 0.5], [0, 1]], [0, 1])
    assert values.tolist() == [[0.5, 0], [0.0625, 0.375]]

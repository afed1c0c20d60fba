from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.stats import chisquare

from examgen.instances.chance import Rejected, Stream, Walk
from examgen.instances.draw import Draw


def many(make, count=200):
    draw, made = Draw(Stream("test")), []
    while len(made) < count:
        try:
            made.append(make(draw))
        except Rejected:
            continue
    return made


def test_draws_are_pinned():
    """If this fails, users' seeds give other papers than they did."""
    draw = Draw(Stream("81520467", "cnn/param-count", "001"))
    drawn = [
        draw.integer(1, 1000),
        draw.decimal(0, 9, 0.01),
        str(draw.fraction(-2, 2)),
        draw.choice("abcdefgh"),
        draw.sample(range(100), 3),
        draw.shuffle([1, 2, 3, 4]),
        draw.matrix(2, 2, nonzero=True).tolist(),
        [str(p) for p in draw.pmf(3)],
        draw.graph(3).tolist(),
    ]
    assert drawn == [
        127,
        7.0,
        "3/5",
        "c",
        [39, 82, 41],
        [3, 1, 2, 4],
        [[2, -4], [-3, -1]],
        ["2/5", "3/10", "3/10"],
        [[0, 1, 0], [1, 0, 1], [0, 1, 0]],
    ]


def test_integers_include_both_ends_evenly():
    counts = Counter(many(lambda draw: draw.integer(-2, 2, nonzero=True), 4000))
    assert sorted(counts) == [-2, -1, 1, 2]
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_decimals_lie_on_their_grid():
    assert set(many(lambda draw: draw.decimal(0.1, 0.7, 0.2))) == {0.1, 0.3, 0.5, 0.7}


def test_walking_reaches_every_shuffle_once():
    walk, seen = Walk(), []
    while walk:
        seen.append(tuple(Draw(walk).shuffle("abcd")))
        walk = walk.following()
    assert len(seen) == len(set(seen)) == 24


def test_a_pmf_is_positive_and_sums_to_one():
    assert all(sum(p) == 1 and min(p) >= Fraction(1, 8) for p in many(lambda d: d.pmf(3, 8)))


@pytest.mark.parametrize("size", [2, 3])
def test_symmetric_matrices_have_distinct_positive_integer_eigenvalues(size):
    for matrix in many(lambda draw: draw.symmetric(size)):
        values = np.linalg.eigvalsh(matrix)
        assert (matrix == matrix.T).all() and np.allclose(values, values.round())
        assert len(set(values.round())) == size and values.min() > 0.5


def test_a_matrix_has_the_eigenvalues_asked_for():
    for matrix in many(lambda draw: draw.with_eigenvalues([3, -1, 2])):
        assert np.allclose(np.sort(np.linalg.eigvals(matrix).real), [-1, 2, 3])


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_a_matrix_has_the_rank_asked_for(rank):
    for matrix in many(lambda draw: draw.matrix(3, 4, rank=rank), 40):
        assert (np.linalg.svd(matrix)[1] > 1e-9).sum() == rank and abs(matrix).max() <= 4


def test_a_graph_is_connected():
    for adjacency in many(lambda draw: draw.graph(5, 6)):
        assert connected_components(adjacency)[0] == 1
        assert (adjacency.sum(), adjacency.trace()) == (12, 0)

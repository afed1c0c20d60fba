import numpy as np
import pytest
from sklearn.decomposition import PCA

from examgen.solvers.projections import covariance, eigenpairs, tidy_clouds


@pytest.mark.parametrize("given", [[[3, 1]], [[2, -2], [0, 1]]])
def test_tidy_clouds_have_the_whole_eigenvalues_and_axes_that_scikit_learn_finds(given):
    clouds = tidy_clouds(given)
    assert len(clouds)
    for points in clouds[:20]:
        n = len(points)
        assert points[:-3].tolist() == given
        assert len(np.unique(points, axis=0)) == n
        assert not points.sum(axis=0).any()
        values, directions = eigenpairs(covariance(points + 5))
        assert values[0] > values[1] > 0
        assert all(value.denominator == 1 for value in values)
        fitted = PCA().fit(points)
        assert values == pytest.approx(fitted.explained_variance_ * (n - 1) / n)
        units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
        assert units == pytest.approx(fitted.components_ * np.sign(fitted.components_[:, :1]))


def test_a_diagonal_matrix_has_the_axes_as_directions():
    values, directions = eigenpairs([[-1, 0], [0, 3]])
    assert (values, directions.tolist()) == ([3, -1], [[0, 1], [1, 0]])


def test_irrational_eigenvalues_are_refused():
    with pytest.raises(ValueError, match="not rational"):
        eigenpairs([[1, 1], [1, 0]])

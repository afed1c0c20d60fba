"""Sparse codes and least-squares updates agree with scikit-learn and with a grid search."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from examgen.solvers.factorization import als_update, fewest_atoms, soft_threshold, sparse_energy

D = np.array([[1, 0, 1], [0, 1, 1]])


def test_soft_thresholding_minimizes_distance_plus_penalty():
    entries, grid = [-3, -0.5, 0, 1, 2.25], np.linspace(-4, 4, 801)
    best = [grid[((grid - u) ** 2 / 2 + abs(grid)).argmin()] for u in entries]
    assert soft_threshold(entries, 1).astype(float) == pytest.approx(best)


def test_ista_steps_lower_the_energy_and_reach_the_lasso_solution():
    y, z, alpha, eta = np.array([3, -2]), np.zeros(3), 1, 0.125
    energies = []
    for _ in range(300):
        z = soft_threshold(z - 2 * eta * D.T @ (D @ z - y), eta * alpha).astype(float)
        energies.append(float(sparse_energy(D, y, z, alpha)))
    lasso = Lasso(alpha / (2 * len(y)), fit_intercept=False, tol=1e-12).fit(D, y).coef_
    assert z == pytest.approx(lasso, abs=1e-6)
    assert max(np.diff(energies)) < 1e-9
    assert energies[-1] == pytest.approx(((y - D @ lasso) ** 2).sum() + alpha * abs(lasso).sum())


@pytest.mark.parametrize(("y", "atoms"), [([0, 0], ()), ([-2, -2], (2,)), ([1, 3], (0, 1))])
def test_fewest_atoms_finds_a_smallest_spanning_set(y, atoms):
    assert fewest_atoms(D, y) == atoms


def test_a_point_outside_the_span_has_no_atoms():
    assert fewest_atoms([[1], [1]], [1, 2]) is None


@pytest.mark.parametrize("penalty", [0, 2])
def test_an_als_update_is_a_ridge_fit_to_the_observed_cells(penalty):
    ratings, v = np.array([[5, 9, 1], [9, 2, 4]]), np.array([1, 2, 3])
    observed = ratings != 9
    expected = [
        Ridge(penalty, fit_intercept=False).fit(v[seen, None], row[seen]).coef_[0]
        for row, seen in zip(ratings, observed, strict=True)
    ]
    assert als_update(ratings, observed, v, penalty).astype(float) == pytest.approx(expected)

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from examgen.solvers.generalization import bias_variance, binomial_tail, ensemble_variance


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(-20, 20), min_size=1, max_size=6), st.integers(-20, 20))
def test_squared_bias_and_variance_add_up_to_the_mean_squared_error(predictions, truth):
    mean, bias, variance = bias_variance(predictions, truth)
    assert bias + variance == Fraction(sum((y - truth) ** 2 for y in predictions), len(predictions))
    assert (mean, variance) == pytest.approx((np.mean(predictions), np.var(predictions)))


@pytest.mark.parametrize("chance", [0, 0.25, Fraction(1, 3), 0.7, 1])
def test_binomial_tail_includes_its_threshold(chance):
    tails = [binomial_tail(5, chance, least) for least in range(7)]
    assert tails == pytest.approx(list(stats.binom.sf(np.arange(7) - 1, 5, float(chance))))


@pytest.mark.parametrize(("members", "correlation"), [(1, 0.5), (4, 0), (5, 0.3), (20, 0.8)])
def test_ensemble_variance_matches_simulated_members(members, correlation):
    covariance = 6 * np.where(np.eye(members, dtype=bool), 1, correlation)
    predictions = np.random.default_rng(0).multivariate_normal([2] * members, covariance, 40_000)
    simulated = predictions.mean(axis=1).var()
    assert float(ensemble_variance(members, 6, correlation)) == pytest.approx(simulated, rel=0.03)

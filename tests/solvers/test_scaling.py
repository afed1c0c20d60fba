from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.preprocessing import StandardScaler

from examgen.solvers.scaling import exact_root, mean_and_variance, standardize, whole_spreads


def test_a_root_is_a_fraction_where_one_exists():
    assert exact_root(2.25) == Fraction(3, 2)
    assert isinstance(exact_root(np.int64(49)), Fraction)
    assert exact_root(Fraction(1, 2)) == sympy.sqrt(2) / 2


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=2, max_size=6, unique=True), st.integers(-9, 9))
def test_standardizing_agrees_with_scikit_learn(values, new):
    scaler = StandardScaler().fit(np.reshape(values, (-1, 1)))
    mean, variance = mean_and_variance(values)
    assert [mean, variance] == pytest.approx([scaler.mean_[0], scaler.var_[0]])
    assert float(standardize(new, mean, variance)) == pytest.approx(scaler.transform([[new]])[0, 0])


@pytest.mark.parametrize("size", [2, 4, 5])
def test_whole_spreads_are_all_that_a_plain_search_finds(size):
    rows = combinations_with_replacement(range(-5, 6), size)
    found = [row for row in rows if sum(row) == 0 and np.std(row) in (1, 2, 3, 4, 5)]
    assert list(whole_spreads(size, 5)) == found

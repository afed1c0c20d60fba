"""Entropies agree with SciPy's, and are exact for powers of 1/2."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from examgen.solvers.information import cross_entropy, entropy


@pytest.mark.parametrize("seed", range(5))
def test_entropies_agree_with_scipy(seed):
    p, q = np.random.default_rng(seed).dirichlet(np.ones(6), size=2)
    assert entropy(p.reshape(2, 3)) == pytest.approx(stats.entropy(p, base=2))
    assert cross_entropy(p, q) - entropy(p) == pytest.approx(stats.entropy(p, q, base=2))


def test_powers_of_a_half_give_a_fraction_and_zeros_add_nothing():
    found = entropy([0.5, 0.25, 0, 0.125, 0.125])
    assert isinstance(found, Fraction) and found == Fraction(7, 4)

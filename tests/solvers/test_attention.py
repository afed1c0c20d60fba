import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from examgen.solvers.attention import attend, attention_weights

Q, K, V = np.random.default_rng(0).normal(size=(3, 4, 3))


@pytest.mark.parametrize(("scaled", "divisor"), [(True, 3**0.5), (False, 1)])
def test_attention_agrees_with_scipy(scaled, divisor):
    assert np.allclose(attend(Q, K, V, scaled), softmax(Q @ K.T / divisor, axis=1) @ V)


def test_a_mask_applies_before_the_softmax():
    assert np.allclose(attention_weights([[0, 900], [7, 7]], causal=True), [[1, 0], [0.5, 0.5]])


@settings(derandomize=True, max_examples=24, deadline=None)
@given(st.permutations(range(4)))
def test_only_unmasked_attention_commutes_with_reordering(order):
    for causal in (False, True):
        moved = attend(Q[order], K[order], V[order], causal=causal)
        commutes = np.allclose(moved, attend(Q, K, V, causal=causal)[order])
        assert commutes == (not causal or order == sorted(order))

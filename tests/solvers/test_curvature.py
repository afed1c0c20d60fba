import autograd
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import eigvalsh
from sklearn.metrics import mean_squared_error

from examgen.solvers.curvature import (
    eigenvalue_pair,
    loss_hessian,
    loss_polynomial,
    loss_pull,
    squared_loss,
)

entries = st.integers(-4, 4)
tables = st.lists(st.tuples(entries, entries, entries), min_size=1, max_size=5).map(np.array)
quick = settings(derandomize=True, max_examples=25, deadline=None)
W = np.array([0.5, -3.0])


@quick
@given(tables)
def test_the_loss_and_its_polynomial_are_half_the_mean_squared_error(table):
    X, y = table[:, :2], table[:, 2]
    expected = pytest.approx(mean_squared_error(y, X @ W) / 2)
    assert squared_loss(X, y, W) == expected
    assert float(loss_polynomial(X, y).subs({"w1": W[0], "w2": W[1]})) == expected


@quick
@given(tables)
def test_derivatives_agree_with_autograd(table):
    X, y = table[:, :2], table[:, 2]

    def loss(w):
        return autograd.numpy.mean((y - autograd.numpy.dot(X, w)) ** 2) / 2

    H = loss_hessian(X).astype(float)
    assert pytest.approx(autograd.hessian(loss)(W)) == H
    assert H @ W - loss_pull(X, y).astype(float) == pytest.approx(autograd.grad(loss)(W))


@quick
@given(entries, entries, entries)
def test_eigenvalues_agree_with_scipy(a, b, c):
    pair = [float(value) for value in eigenvalue_pair(a + c, a * c - b * b)]
    assert pair == pytest.approx(eigvalsh([[a, b], [b, c]])[::-1])


def test_irrational_eigenvalues_are_exact():
    assert eigenvalue_pair(4, 1) == [2 + sympy.sqrt(3), 2 - sympy.sqrt(3)]

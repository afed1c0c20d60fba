from fractions import Fraction

import autograd.numpy as anp
import numpy as np
import pytest
from autograd import elementwise_grad
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPRegressor

from examgen.solvers.networks import activation, forward, parameter_count, twin_loss

DEFINITIONS = {
    "ReLU": lambda u: anp.maximum(u, 0),
    "leaky ReLU": lambda u: anp.maximum(u, u / 2),
    "absolute value": anp.abs,
    "sigmoid": lambda u: 1 / (1 + anp.exp(-u)),
    "tanh": anp.tanh,
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_activations_and_slopes_agree_with_autograd(name):
    u, ours = np.array([-3, -0.5, 0.25, 2]), activation(name)
    assert np.allclose(ours.value(u).astype(float), DEFINITIONS[name](u))
    assert np.allclose(ours.slope(u).astype(float), elementwise_grad(DEFINITIONS[name])(u))


def test_a_leaky_unit_stays_exact():
    assert list(map(repr, activation("leaky ReLU").value(np.array([-3])))) == [
        repr(Fraction(-3, 2))
    ]


def test_outputs_and_parameter_counts_agree_with_scikit_learn():
    points = np.random.default_rng(0).normal(size=(6, 3))
    model = MLPRegressor(hidden_layer_sizes=(5, 4), random_state=0)
    model.partial_fit(points, points[:, :2])
    weights = [matrix.T for matrix in model.coefs_]
    ours = [forward(weights, model.intercepts_, x)[-1][1] for x in points]
    assert np.allclose(ours, model.predict(points))
    assert parameter_count([3, 5, 4, 2], biases=False) == sum(w.size for w in weights)
    assert parameter_count([3, 5, 4, 2]) == sum(p.size for p in weights + model.intercepts_)


@pytest.mark.parametrize("y", [0, 1])
def test_the_twin_loss_is_the_log_loss_of_its_score(y):
    parameters = [np.array([[1, -1], [2, 1]]), np.array([0, -1]), np.array([1, -1]), 10]
    loss = twin_loss(parameters, [2, 1], [1, 2], y, merge=np.multiply)
    # The branches give (1, 4) and (0, 3), so the score is 0 - 12 + 10.
    assert loss == pytest.approx(log_loss([y], [expit(-2)], labels=[0, 1]))

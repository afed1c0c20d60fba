from fractions import Fraction

import autograd.numpy as anp
import numpy as np
import pytest
from autograd import grad
from autograd.misc.optimizers import adam
from scipy.signal import lfilter
from sklearn.neural_network._stochastic_optimizers import SGDOptimizer

from examgen.solvers.descent import adagrad_step, descend, momentum_step, moving_averages

START = np.array([1.5, -2.0])
gradient = grad(lambda w: anp.sum(anp.cosh(w)) + w[0] * w[1] / 3)


def library_run(steps, momentum, nesterov):
    weights = [START.copy()]
    optimizer = SGDOptimizer(weights, 0.1, momentum=momentum, nesterov=nesterov)
    for _ in range(steps):
        optimizer.update_params(weights, [gradient(weights[0])])
    return weights[0]


@pytest.mark.parametrize("momentum", [0, 0.8])
def test_descent_agrees_with_scikit_learn(momentum):
    assert descend(gradient, START, 0.1, 6, momentum)[-1] == pytest.approx(
        library_run(6, momentum, nesterov=False)
    )


def test_nesterov_look_ahead_point_is_what_scikit_learn_stores():
    point, velocity = START, np.zeros(2)
    for _ in range(6):
        velocity = momentum_step(gradient, point, velocity, 0.1, 0.8, nesterov=True)
        point = point + velocity
    assert point + 0.8 * velocity == pytest.approx(library_run(6, 0.8, nesterov=True))


def test_descent_keeps_fractions_exact():
    assert descend(lambda w: 2 * w, 1, Fraction(1, 3), 2) == [1, Fraction(1, 3), Fraction(1, 9)]


def test_adagrad_counts_the_current_gradient_and_leaves_idle_coordinates():
    assert adagrad_step([[4, 0, 0], [3, -2, 0]], 0.5) == pytest.approx([-0.3, 0.5, 0])


def test_moving_averages_agree_with_a_linear_filter():
    values = [3, -1, 4, 1, -5]
    assert moving_averages(values, 0.9) == pytest.approx(lfilter([0.1], [1, -0.9], values))


def test_corrected_moving_averages_give_the_steps_of_autograds_adam():
    values, t = np.array([3.0, -1.0, 4.0]), np.arange(1, 4)
    first = moving_averages(values, 0.8) / (1 - 0.8**t)
    second = moving_averages(values**2, 0.9) / (1 - 0.9**t)
    options = {"num_iters": 3, "step_size": 0.1, "b1": 0.8, "b2": 0.9, "eps": 0}
    end = adam(lambda _, at: values[at : at + 1], np.zeros(1), **options)
    assert end[0] == pytest.approx(-0.1 * sum(first / np.sqrt(second)))

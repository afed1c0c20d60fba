import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.linear_model import Perceptron, Ridge

from examgen.solvers.classifiers import perceptron_pass
from examgen.solvers.exact import fractions


def test_normal_equations_reference_instance(capsys):
    answers = boxes(capsys, "linear/normal-equations", x=[0, 1, 2, 3], y=[1, 4, 3, 3], x_new=8)
    assert answers == {"a": [[[4, 6], [6, 14]], [11, 19]], "b": [2, "1/2"], "c": "7/2", "d": 6}


@pytest.mark.parametrize("seed", range(4))
def test_ridge_weights_are_those_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "linear/ridge", seed)
    model = Ridge(alpha=given["lam"], fit_intercept=False).fit(given["X"], given["y"])
    assert fractions(answers[1]).astype(float) == pytest.approx(model.coef_)


def test_logistic_step_reference_instance(capsys):
    pins = {"X": [[2, 3], [-1, -1]], "y": [0, 1], "w": [2, -2], "b": -1, "eta": 0.4}
    w, b = boxes(capsys, "linear/logistic-step", **pins)["c"]
    assert [*w, b] == pytest.approx([1.8348, -2.1747, -0.8633], abs=1e-4)


def test_the_perceptron_bound_is_rounded_down(capsys):
    pins = {"X": [[-2, -4], [-2, 3], [1, 2]], "y": [-1, 1, 1], "u": ["3/5", "4/5"]}
    assert boxes(capsys, "linear/perceptron-bound", **pins)["d"] == ["6/5", 20, 13]


@pytest.mark.parametrize("seed", range(5))
def test_a_perceptron_pass_ends_where_scikit_learn_does(seed):
    random = np.random.default_rng(seed)
    samples, labels = random.integers(-3, 4, (8, 2)), np.array([1, -1] * 4)
    model = Perceptron(shuffle=False).partial_fit(samples, labels, classes=[-1, 1])
    last = perceptron_pass(samples, labels, [0, 0], 0)[-1]
    assert last[1:].tolist() == [*model.coef_[0], *model.intercept_]


def test_logistic_odds_reference_instance(capsys):
    assert boxes(capsys, "linear/logistic-odds", c="1/9", r=3, x=4)["a"] == ["9/10", 9, 2]


def test_a_score_of_zero_makes_the_perceptron_update(capsys):
    pins = {"X": [[3, -1], [-1, 1], [-1, 3], [-1, -3]], "y": [-1, 1, 1, -1]}
    answers = boxes(capsys, "linear/perceptron", w0=[-1, -2], b0=1, **pins)
    assert answers["a"] == [0, -4, -1, 0, 3, -4, -1, 0, 1, -4, -1, 0, 7, -3, 2, -1]
    assert answers["b"] == [2, 4]

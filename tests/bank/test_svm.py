import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.svm import SVC

from examgen.solvers.classifiers import fit_svm
from examgen.solvers.exact import fractions


@pytest.mark.parametrize("penalty", [0.5, 20])
@pytest.mark.parametrize("seed", range(3))
def test_a_fitted_svm_gives_the_scores_of_scikit_learn(penalty, seed):
    samples, labels = np.random.default_rng(seed).normal(size=(16, 2)), np.array([1, -1] * 8)
    gram = np.exp(-((samples[:, None] - samples) ** 2).sum(axis=2))
    alpha, bias = fit_svm(gram, labels, penalty)
    model = SVC(C=penalty, kernel="precomputed", tol=1e-6).fit(gram, labels)
    assert gram @ (alpha * labels) + bias == pytest.approx(model.decision_function(gram), abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_the_hard_margin_is_that_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "svm/hard-margin", seed)
    w, b = answers[1].values()
    model = SVC(C=1e6, kernel="linear", tol=1e-6).fit(given["X"], given["y"])
    expected = [*model.coef_[0], *model.intercept_]
    assert fractions([*w, b]).astype(float) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_the_kernel_score_is_that_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "svm/kernel-prediction", seed)
    model = SVC(C=1e6, kernel="poly", degree=2, gamma=1, coef0=given["c"], tol=1e-6)
    expected = model.fit(given["X"], given["y"]).decision_function([given["query"]])
    assert fractions([answers[2]["$f(q)$"]]).astype(float) == pytest.approx(expected, abs=1e-3)


def test_dual_reference_instance(capsys):
    assert boxes(capsys, "svm/dual", X=[[2, 1], [3, 3]])["d"] == ["2/5", ["-2/5", "-4/5"], "13/5"]


def test_slack_reference_instance(capsys):
    pins = {"X": [[-1, 1], [-2, -1], [3, 1], [-2, -2]], "y": [1, -1, -1, 1], "w": [-0.5, 1]}
    assert boxes(capsys, "svm/slack", b=-1, C=5, **pins)["c"] == 18.125

from fractions import Fraction

import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.decomposition import PCA


@pytest.mark.parametrize("seed", range(4))
def test_pca_reconstructs_as_scikit_learn_does(capsys, seed):
    given, answers = shown(capsys, "dimred/pca", seed)
    fitted = PCA(1).fit(given["X"])
    rebuilt = fitted.inverse_transform(fitted.transform(given["X"]))
    assert np.array(list(answers[3].values())[1:]) == pytest.approx(rebuilt[:2], abs=0.005)
    assert Fraction(answers[4]["share"]) == pytest.approx(fitted.explained_variance_ratio_[0])


def test_the_least_error_is_the_sum_of_the_smallest_eigenvalues(capsys):
    assert boxes(capsys, "dimred/pca-optimality", spectrum=[2, 9, 1, 5, 4], k=2)["d"] == [14, 7]


@pytest.mark.parametrize("objective", ["sum", "log"])
def test_nca_favours_the_nearer_point_and_its_step_helps_the_same_class(capsys, objective):
    pins = {"X": [[0, 0], [1, 0], [0, 2], [9, 9]], "classes": "[a, a, b, b]", "eta": "1/4"}
    pins |= {"objective": objective}
    before = boxes(capsys, "dimred/nca-gradient", A=[[1, 1]], **pins)
    assert before["d"] == [[0.95, 0.05, 0], 0.95]
    after = boxes(capsys, "dimred/nca-gradient", A=before["e"][1], **pins)
    assert after["d"][1] > before["d"][1]


@pytest.mark.parametrize("seed", range(12))
def test_a_drawn_nca_step_does_not_overshoot(capsys, seed):
    given, answers = shown(capsys, "dimred/nca-gradient", seed)
    gaps = np.array(given["X"])[1:] - given["X"][0]
    weights = np.exp(-((gaps @ np.array(answers[4]["new $A$"]).T) ** 2).sum(axis=1))
    assert weights[given["classes"][1:].index("a")] / weights.sum() > answers[3]["$p_1$"]


def test_nca_adds_up_every_pinned_point_of_the_same_class(capsys):
    pins = {"X": [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]], "classes": "[b, b, a, b, b]"}
    assert boxes(capsys, "dimred/nca-gradient", A=[[1, 1]], **pins)["d"] == [[0.25] * 4, 0.75]


def test_pca_finds_a_vertical_axis(capsys):
    assert boxes(capsys, "dimred/pca", X=[[0, 2], [0, -2], [1, 0], [-1, 0]])["c"] == [0, 1]

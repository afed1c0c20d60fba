import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

from examgen.solvers.exact import fraction
from examgen.solvers.trees import children, gini, label_entropy, split_impurity


@pytest.mark.parametrize("criterion, impurity", [("gini", gini), ("entropy", label_entropy)])
@pytest.mark.parametrize("seed", range(3))
def test_impurities_are_those_of_scikit_learn(criterion, impurity, seed):
    x, labels = np.arange(12), np.random.default_rng(seed).integers(0, 3, 12).tolist()
    tree = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(x[:, None], labels).tree_
    split = split_impurity(children(labels, x > tree.threshold[0]), impurity)
    assert float(impurity(labels)) == pytest.approx(tree.impurity[0])
    assert float(split) == pytest.approx(tree.impurity[1:] @ tree.n_node_samples[1:] / 12)


def test_information_gain_reference_instance(capsys):
    samples = [[1, 1], [0, 0], [0, 0], [0, 0], [0, 1], [0, 1], [0, 0], [1, 0]]
    answers = boxes(capsys, "trees/information-gain", X=samples, y=[0, 1, 1, 1, 0, 1, 1, 0])
    assert answers["b"] == pytest.approx([0.4669, 0.1589], abs=1e-4) and answers["c"] == [1, 1]


def test_adaboost_reference_instance(capsys):
    pins = {"y": [1, -1, -1, -1, 1], "pred": [-1, -1, -1, 1, 1]}
    answers = boxes(capsys, "trees/adaboost-round", weights=[0.05, 0.2, 0.35, 0.25, 0.15], **pins)
    assert answers["a"] == "3/10" and answers["c"] == ["1/12", "1/7", "1/4", "5/12", "3/28"]


@pytest.mark.parametrize("seed", range(4))
def test_boosted_predictions_are_those_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "trees/gradient-boosting", seed)
    x, rate = np.array(given["x"])[:, None], float(fraction(given["nu"]))
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=rate)
    assert model.fit(x, given["y"]).predict(x) == pytest.approx(answers[2])


def test_gini_reference_instance(capsys):
    pins = {"x": [1, 4, 5, 6, 8, 10], "y": [1, 0, 0, 1, 1, 0], "thresholds": [4.5, 5.5, 9]}
    answers = boxes(capsys, "trees/gini-threshold", **pins)
    assert answers == {"a": ["1/2", "1/2", "4/9", "2/5"], "b": [9, "1/10"]}


def test_bootstrap_reference_instance(capsys):
    assert boxes(capsys, "trees/bootstrap", n=3, trees=540)["a"][:2] == ["8/27", 160]

from fractions import Fraction

import numpy as np
import pytest
from bank.showing import shown
from sklearn.metrics import confusion_matrix


@pytest.mark.parametrize("seed", range(6))
def test_label_weights_reference_instance(capsys, seed):
    confusion = [[0.9, 0.2], [0.1, 0.8]]
    pins = {"C": confusion, "rates": [0.41, 0.59], "prior": [0.6, 0.4]}
    _, answers = shown(capsys, "shift/label-weights", seed, **pins)
    assert answers[:3] == [confusion, ["3/10", "7/10"], ["1/2", "7/4"]]


@pytest.mark.parametrize("seed", range(4))
def test_a_simulated_target_with_the_keys_proportions_gives_the_printed_rates(capsys, seed):
    given, (confusion, proportions, *_) = shown(capsys, "shift/label-weights", seed)
    random = np.random.default_rng(0)
    truth = random.choice(len(confusion), 40_000, p=[float(Fraction(q)) for q in proportions])
    predicted = (random.random(len(truth)) > np.cumsum(confusion, axis=0)[:, truth]).sum(axis=0)
    assert np.bincount(predicted) / len(truth) == pytest.approx(given["rates"], abs=0.01)
    measured = confusion_matrix(truth, predicted, normalize="true").T
    assert measured == pytest.approx(np.array(confusion), abs=0.03)


@pytest.mark.parametrize("form", ["distributions", "classifier"])
def test_covariate_weights_are_target_over_source_in_both_forms(capsys, form):
    pins = {"source": [0.5, 0.3, 0.2], "target": [0.1, 0.3, 0.6], "losses": [1, 4, 7]}
    _, answers = shown(capsys, "shift/covariate-weights", given=form, **pins)
    assert answers[:2] == [["1/5", 1, 3], {"Unweighted": 3.1, "Weighted": 5.5}]


@pytest.mark.parametrize("kind", ["covariate", "label"])
def test_the_weighted_source_risk_is_the_target_risk(capsys, kind):
    pins = {"source": [0.4, 0.1, 0.5], "target": [0.2, 0.4, 0.4], "losses": [4, 6, 5]}
    _, answers = shown(capsys, "shift/risk-identity", kind=kind, **pins)
    assert answers[1] == {"$w$": ["1/2", 4, "4/5"], "$R$": 5.2}


def test_an_online_learner_pays_for_the_prediction_before_its_update(capsys):
    _, answers = shown(capsys, "shift/online-update", eta="1/2", w0=0, x=[-1, 2, 1], y=[-4, 3, -1])
    assert list(answers[0].values()) == [[0, 4, 1], [2, 1, 0]]
    assert answers[1:] == ["21/2", {"$w^*$": "3/2", "Total loss": "25/4"}, "17/4"]

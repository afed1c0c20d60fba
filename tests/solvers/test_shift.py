from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from examgen.solvers.shift import importance_weights, weighted_risk

SOURCE, TARGET = [0.5, 0.3, 0.2], [0.1, 0.3, 0.6]


def test_weights_are_target_over_source_and_exact():
    assert importance_weights(SOURCE, TARGET) == [Fraction(1, 5), 1, 3]


def test_a_value_that_the_source_lacks_has_no_weight():
    with pytest.raises(ZeroDivisionError):
        importance_weights([1, 0], [0.5, 0.5])


def test_weights_are_the_odds_of_a_domain_classifier():
    inputs = np.repeat(np.tile(np.eye(3), (2, 1)), [int(10 * p) for p in SOURCE + TARGET], axis=0)
    classifier = LogisticRegression(C=1e8, tol=1e-8).fit(inputs, [0] * 10 + [1] * 10)
    odds = np.exp(classifier.decision_function(np.eye(3)))
    assert odds == pytest.approx([float(w) for w in importance_weights(SOURCE, TARGET)], rel=1e-3)


@pytest.mark.parametrize("source", [SOURCE, [10, 6, 4]], ids=["probabilities", "counts"])
def test_weighted_source_risk_is_the_risk_on_target_samples(source):
    losses = [1, 4, 7]
    simulated = np.random.default_rng(0).choice(losses, 50_000, p=TARGET).mean()
    risk = weighted_risk(source, importance_weights(SOURCE, TARGET), losses)
    assert float(risk) == pytest.approx(simulated, rel=0.01)

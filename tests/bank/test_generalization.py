import numpy as np
import pytest
from bank.showing import shown

from examgen import show


def test_variance_divides_by_the_number_of_fits_and_error_includes_noise(capsys):
    fits = {"fits_p": [7, 9, 8, 8], "fits_q": [7, 13, 10, 10]}
    _, answers = shown(capsys, "generalization/bias-variance", truth=10, noise=2, **fits)
    assert answers[:3] == [
        {"Squared bias": 4, "Variance": 0.5},
        {"Squared bias": 0, "Variance": 4.5},
        {"Model P": 6.5, "Model Q": 6.5},
    ]


@pytest.mark.parametrize("seed", range(4))
def test_the_interpolation_threshold_is_the_peak_at_one_parameter_a_sample(capsys, seed):
    given, answers = shown(capsys, "generalization/double-descent", seed)
    at_the_peak = given["letters"][1]
    assert answers[:2] == ["ABCD"["WXYZ".index(at_the_peak)], given["n"]]


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ("more noise", "more pronounced"),
        ("less noise", "less pronounced"),
        ("more samples", "larger model"),
        ("fewer samples", "smaller model"),
    ],
)
def test_noise_sets_the_peaks_height_and_the_sample_count_its_place(change, outcome):
    part = show("generalization/double-descent", set={"change": change}).parts[3]
    (right,) = (option for option in part.options if option.right)
    assert outcome in str(right.text)


def least_norm_errors(parameters, noise, samples=20):
    """Median training and test error of fits to the first of 200 Gaussian features."""
    random, errors = np.random.default_rng(0), []
    truth = 1 / np.arange(1, 201)
    for _ in range(40):
        features = random.normal(size=(samples, len(truth)))
        labels = features @ truth + noise * random.normal(size=samples)
        fit = np.zeros_like(truth)
        fit[:parameters] = np.linalg.lstsq(features[:, :parameters], labels)[0]
        errors.append([np.mean((features @ fit - labels) ** 2), np.sum((fit - truth) ** 2)])
    return np.median(errors, axis=0)


def test_least_norm_regression_behaves_as_the_double_descent_key_says():
    training, test = np.transpose([least_norm_errors(p, 0.3) for p in (1, 4, 19, 20, 60)])
    assert training[0] > training[1] > training[2] > 1e-6 > max(training[3:])
    assert test[0] > test[1] < test[3] > test[4]
    assert test.argmax() == 3
    assert least_norm_errors(20, 1)[1] > 2 * test[3]
    assert np.argmax([least_norm_errors(p, 0.3, samples=40)[1] for p in (20, 40, 80)]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_early_stopping_keeps_the_lowest_validation_loss(capsys, seed):
    given, answers = shown(capsys, "generalization/early-stopping", seed)
    best = np.argmin(given["validation"])
    gap = given["validation"][best] - given["training"][best]
    assert answers[2:] == pytest.approx([given["every"] * (best + 1), gap])


@pytest.mark.parametrize(("measure", "winner"), [("accuracy", "C"), ("error rate", "A")])
def test_cross_validation_fits_afresh_for_each_fold_and_compares_means(capsys, measure, winner):
    scores = [[20, 20, 29, 11], [21, 21, 32, 10], [22, 23, 21, 22]]
    _, answers = shown(
        capsys, "generalization/k-fold", k=4, n=800, m=7, scores=scores, measure=measure
    )
    assert answers == [{"Trained on": 600, "Validated on": 200}, 28, [20, 21, 22], winner]


def test_the_best_of_several_models_scores_well_by_luck_alone(capsys):
    _, answers = shown(
        capsys, "generalization/test-reuse", m=3, n=4, least=3, accuracy=0.5, fresh=200
    )
    assert answers[:3] == [0.313, 0.68, 100]

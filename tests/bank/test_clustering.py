import math
from fractions import Fraction

import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.cluster import KMeans


def test_kmeans_step_is_one_iteration_of_scikit_learn_and_sometimes_the_last(capsys):
    verdicts = set()
    for seed in range(10):
        given, answers = shown(capsys, "clustering/kmeans-step", seed)
        start = np.array(given["start"])
        fitted = KMeans(len(start), init=start, n_init=1, max_iter=1).fit(given["X"])
        centres = [[float(Fraction(v)) for v in row] for row in answers[1]["centres"]]
        assert np.array(centres) == pytest.approx(fitted.cluster_centers_)
        verdicts.add((fitted.labels_ + 1).tolist() == answers[0]["clusters"])
    assert verdicts == {True, False}


def test_kmeans_gets_stuck_on_the_long_sides_of_a_rectangle(capsys):
    corners = [[0, 0], [6, 0], [0, 2], [6, 2]]
    answers = boxes(capsys, "clustering/kmeans-convergence", X=corners, start=[[1, 0], [1, 2]])
    assert answers["d"] == [36, 4]


def test_soft_kmeans_favours_the_nearer_centre(capsys):
    answers = boxes(capsys, "clustering/soft-kmeans", x=[0, 3, 4], mu=[1, 3], beta="1/4")
    assert answers["a"] == [0.88, 0.27, 0.12]
    assert answers["c"] == [0, "7/2"]


def test_the_m_step_takes_variances_about_the_new_means(capsys):
    pins = {"x": [-2, -1, 2, 5], "r": [0.9, 0.9, 0.1, 0.1], "old_means": [-2, 5]}
    answers = boxes(capsys, "clustering/gmm-m-step", **pins)
    assert (answers["b"], answers["c"]) == ([-1, 3], ["27/10", "43/10"])


def test_the_em_bound_sums_over_all_samples_and_is_tight_at_the_posterior(capsys):
    pins = {"joint": "[[1/20, 3/20], [2/20, 6/20]]", "q": "[1/4, 3/4]"}
    answers = boxes(capsys, "clustering/em-bound", **pins)
    assert answers["e"] == [["1/4", "3/4"]] * 2
    assert answers["f"] == [round(math.log(0.2 * 0.4), 2)] * 2

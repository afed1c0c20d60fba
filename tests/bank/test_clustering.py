import math
from fractions import Fraction

import numpy as np
import pytest
from bank.boxes import boxes
from bank.showing import shown
from sklearn.cluster import KMeans

from examgen.cli import main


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


def test_a_point_midway_stays_shared_however_hard_soft_kmeans_becomes(capsys):
    answers = boxes(capsys, "clustering/soft-kmeans", x=[0, 2, 3.5, 5], mu=[3, 1], beta="1/2")
    assert answers["a"] == [0.02, 0.5, 0.95, 1]
    assert answers["c"] == ["19/5", "2/3"]


@pytest.mark.parametrize(
    ("question", "pins", "printed"),
    [
        ("gmm-e-step", ["x=[0, 1, 2]", "means=[0, 2]"], "x_3 = 2"),
        ("gmm-m-step", ["x=[0, 1, 4]", "r=[0.9, 0.5, 0.1]"], "N_k / 3"),
    ],
)
def test_the_text_follows_the_number_of_pinned_points(capsys, question, pins, printed):
    main(["show", f"clustering/{question}", *(word for pin in pins for word in ("--set", pin))])
    assert printed in capsys.readouterr().out


def test_a_pinned_tie_gets_no_key(capsys):
    pins = ["X=[[0,0],[1,0],[5,5],[6,5]]", "start=[[0,0],[1,1]]", "other_start=[[0,0],[1,0]]"]
    assert main(["show", "clustering/kmeans-step", *(w for pin in pins for w in ("--set", pin))])
    assert "two nearest centres" in capsys.readouterr().err

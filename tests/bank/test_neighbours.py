import numpy as np
import pytest
from bank.showing import shown
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from examgen.solvers.exact import fraction


@pytest.mark.parametrize("seed", range(4))
def test_the_votes_are_those_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "neighbours/knn-vote", seed)
    for k, label in zip((1, 3), answers[1].values(), strict=True):
        model = KNeighborsClassifier(k).fit(given["X"], given["y"])
        assert model.predict([given["query"]]) == label


@pytest.mark.parametrize("seed", range(4))
def test_leave_one_out_rates_are_those_of_scikit_learn(capsys, seed):
    given, answers = shown(capsys, "neighbours/leave-one-out", seed)
    x = np.array(given["x"])[:, None]
    for k, rate in zip((1, 3), answers[1].values(), strict=True):
        right = cross_val_score(KNeighborsClassifier(k), x, given["y"], cv=LeaveOneOut())
        assert 1 - right.mean() == pytest.approx(float(fraction(rate)))


@pytest.mark.parametrize("seed", range(4))
def test_heights_and_cuts_are_those_of_scipy(capsys, seed):
    given, answers = shown(capsys, "clustering/linkage", seed)
    for method, heights in zip(("single", "complete"), answers, strict=False):
        steps = linkage(squareform(given["D"]), method)
        cut = fcluster(steps, 2, "maxclust")
        assert steps[:, 2].tolist() == heights
        assert (1 + (cut != cut[0])).tolist() == answers[2][method]

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import special, stats
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

from examgen.solvers import clustering, mixtures


def cloud(seed, size=8):
    return np.random.default_rng(seed).integers(-30, 30, (size, 2))


@pytest.mark.parametrize("seed", range(4))
def test_assigning_and_refitting_end_where_scikit_learn_does(seed):
    points = cloud(seed, 15)
    centres = points[:3]
    for _ in range(20):
        labels = clustering.assign(points, centres)
        centres = clustering.cluster_means(points, labels)
    fitted = KMeans(3, init=points[:3], n_init=1, tol=0).fit(points)
    assert labels == fitted.labels_.tolist()
    assert centres.astype(float) == pytest.approx(fitted.cluster_centers_)
    assert clustering.kmeans_cost(points, labels) == pytest.approx(fitted.inertia_)


def test_points_on_a_line_have_exact_means_and_costs():
    means = clustering.cluster_means([0, 1, 1, 9], [0, 0, 0, 1])
    assert means.tolist() == [Fraction(2, 3), 9]
    assert clustering.kmeans_cost([0, 1, 1, 9], [0, 0, 0, 1]) == Fraction(2, 3)
    assert clustering.kmeans_cost([0, 1, 1, 9], [0, 0, 0, 1], [0, 7]) == 6


def test_only_a_tie_for_nearest_counts():
    assert clustering.has_tie([1], [0, 2])
    assert not clustering.has_tie([1], [-1, 1, 3])


def test_an_empty_cluster_is_an_error():
    with pytest.raises(ValueError, match="empty"):
        clustering.cluster_means([1, 2], [0, 0], 2)


@pytest.mark.parametrize(("n", "k"), [(1, 1), (2, 3), (4, 2), (6, 3), (5, 5)])
def test_partitions_lists_each_split_once(n, k):
    splits = [tuple(map(labels.index, labels)) for labels in clustering.partitions(n, k)]
    assert len(splits) == len(set(splits)) == special.stirling2(n, k, exact=True)


def test_no_labelling_beats_the_best_clustering():
    points = cloud(7, 5)
    labellings = [labels for labels in product(range(3), repeat=5) if len(set(labels)) == 3]
    lowest = min(clustering.kmeans_cost(points, labels) for labels in labellings)
    assert clustering.kmeans_cost(points, clustering.best_clustering(points, 3)) == lowest


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_m_step_is_that_of_scikit_learn():
    x = np.array([-2, 0, 1, 3, 6])
    joint = [0.3, 0.7] * stats.norm.pdf(x[:, None], [0, 3], [1, 2])
    start = {"weights_init": [0.3, 0.7], "means_init": [[0], [3]], "precisions_init": [1, 0.25]}
    fitted = GaussianMixture(2, covariance_type="spherical", max_iter=1, reg_covar=0, **start)
    fitted.fit(x[:, None])
    found = mixtures.m_step(x, joint / joint.sum(axis=1, keepdims=True))
    expected = [fitted.weights_, fitted.means_.ravel(), fitted.covariances_]
    assert np.array(found, dtype=float) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("q", [[0.2, 0.5, 0.3], [0, 0.5, 0.5]])
def test_the_bound_falls_short_of_the_evidence_by_the_divergence(q):
    joint = np.array([0.1, 0.05, 0.25])
    divergence = stats.entropy(q, joint)
    assert mixtures.kl_divergence(q, joint / 0.4) == pytest.approx(divergence)
    assert mixtures.evidence_bound(q, joint) == pytest.approx(np.log(0.4) - divergence)

"""The factorization questions give answers that were worked out separately."""

import pytest
from bank.boxes import boxes

D = [[1, 0, 1], [0, 1, 1]]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_ista_doubles_the_gradient_and_thresholds_at_eta_alpha(capsys, seed):
    pins = {"D": D, "y": [3, -1], "z": [0, 0, 0], "alpha": 3, "eta": "1/6"}
    answers = boxes(capsys, "factorization/ista-step", seed, **pins)
    assert answers["b"] == [1, "-1/3", "2/3"]
    assert answers["c"] == ["1/2", 0, "1/6"]
    assert answers["d"] == [10, "317/36"]


@pytest.mark.parametrize(("s", "sets"), [(1, 3), (2, 1)])
def test_three_atoms_in_the_plane_give_three_lines_but_one_plane(capsys, s, sets):
    answers = boxes(capsys, "factorization/sparse-geometry", D=D, s=s, p=[2, 2], q=[1, 3], r=[4, 2])
    assert (answers["b"], answers["c"]) == ([3, sets], [1, 2])


def test_the_nearest_atom_need_not_have_the_largest_inner_product(capsys):
    points = {"p": [2, 2], "q": [1, 3], "r": [5, 1]}
    assert boxes(capsys, "factorization/sparse-geometry", D=D, **points)["e"] == [[5, 0, 0], 1]


def test_missing_ratings_are_not_zeros(capsys):
    ratings = {"R": [[0, 2, 4], [1, 0, 2], [3, 3, 0]], "gaps": [0, 1, 2], "user": 1}
    answers = boxes(capsys, "factorization/als-step", u0=[1, 1, 1], v0=[1, 1, 2], lam=0, **ratings)
    assert [answers[part] for part in "abcd"] == [13, [2, 1, 3], [1, 1, 2], 2]


def test_rescaling_divides_only_the_penalty(capsys):
    pins = {"D": D, "z": [2, 0, -1], "y": [2, 1], "alpha": 2, "c": 3}
    assert boxes(capsys, "factorization/dictionary-scale", **pins)["b"] == [11, 7]

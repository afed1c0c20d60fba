"""The questions on information and learning theory give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


def test_the_two_divergences_take_their_weights_from_different_distributions(capsys):
    p, q = [0.5, 0.25, 0.125, 0.0625, 0.0625], [0.125, 0.25, 0.25, 0.125, 0.25]
    answers = boxes(capsys, "theory/entropy-kl", p=p, q=q)
    assert (answers["a"], answers["b"]) == (["15/8", "41/16"], ["11/16", "5/8"])


def test_the_conditional_entropy_is_of_the_columns_given_the_rows(capsys):
    joint = [[0.25, 0.25, 0, 0], [0.125, 0, 0.125, 0], [0.125, 0, 0, 0.125]]
    answers = boxes(capsys, "theory/mutual-information", joint=joint)
    assert (answers["b"], answers["c"]) == (["3/2", "7/4", "5/2"], [1, "3/4"])


@pytest.mark.parametrize(
    ("family", "count"), [("intervals", 11), ("two-sided thresholds", 8), ("signed intervals", 14)]
)
def test_the_labellings_of_four_points(capsys, family, count):
    assert boxes(capsys, "theory/vc-dimension", family=family, points=[1, 3, 4, 8])["c"] == count


def test_the_sample_bound_is_rounded_up(capsys):
    assert boxes(capsys, "theory/sample-bound", bits=15, delta=0.0625, eps=0.08)["a"] == 167

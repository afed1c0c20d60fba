"""Overlaps of boxes agree with scikit-learn's score of their masks."""

import numpy as np
import pytest
from sklearn.metrics import jaccard_score

from examgen.solvers.detection import iou


def mask(box):
    cells = np.zeros((9, 9), dtype=bool)
    cells[box[0] : box[2], box[1] : box[3]] = True
    return cells.ravel()


def test_iou_is_the_jaccard_score_of_the_cells():
    rng = np.random.default_rng(0)
    for _ in range(40):
        corners = rng.integers(0, 5, (2, 2))
        a, b = np.hstack([corners, corners + rng.integers(1, 5, (2, 2))])
        assert float(iou(a, b)) == pytest.approx(jaccard_score(mask(a), mask(b)))


def test_boxes_that_are_apart_on_both_axes_do_not_overlap():
    assert iou([0, 0, 1, 1], [3, 3, 5, 5]) == 0

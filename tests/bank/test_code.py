"""The questions on code give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


@pytest.mark.parametrize(
    ("layout", "mask_scores", "gaps"),
    [("rows", True, ["d", "-np.inf", "1"]), ("columns", False, ["d", "0", "0"])],
)
def test_the_gaps_of_attention_follow_the_printed_code(capsys, layout, mask_scores, gaps):
    pins = {"layout": layout, "mask_scores": mask_scores, "key_width": "d", "value_width": "m"}
    assert boxes(capsys, "code/complete-attention", **pins)["a"] == gaps


def test_shapes_after_a_product_two_reductions_and_a_broadcast(capsys):
    lines = ["H = X @ W", "S = H.sum(axis=1)", "M = X.mean(axis=2, keepdims=True)", "P = u + v"]
    answers = boxes(capsys, "code/shapes", b=2, n=3, d=4, k=5, lines=lines)
    assert answers["a"] == [[2, 3, 5], [2, 5], [2, 3, 1], [3, 5]]

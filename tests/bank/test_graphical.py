"""The questions on graphical models give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


def test_each_row_of_a_table_has_one_entry_that_is_not_free(capsys):
    parents = {"A": "", "B": "A", "C": "A", "D": "BC"}
    sizes = {"A": 2, "B": 3, "C": 2, "D": 3}
    assert boxes(capsys, "graphical/factorization", parents=parents, sizes=sizes)["b"] == [19, 35]


def test_one_cause_explains_the_other_away(capsys):
    table = [[0.1, 0.6], [0.3, 0.8]]
    answers = boxes(capsys, "graphical/explaining-away", p_a=0.2, p_b=0.6, p_c=table)
    assert [answers[part] for part in "abc"] == [0.44, "3/11", "1/4"]


def test_the_forward_values_are_joint_probabilities(capsys):
    model = {"start": [0.7, 0.3], "A": [[0.6, 0.4], [0.9, 0.1]], "B": [[0.3, 0.7], [0.2, 0.8]]}
    answers = boxes(capsys, "graphical/hmm-forward", obs=[1, 2], **model)
    assert [*answers["a"], answers["b"]] == pytest.approx([0.21, 0.06, 0.126, 0.072, 0.198])


def test_the_best_path_follows_the_back_pointers(capsys):
    model = {"start": [0.4, 0.6], "A": [[0.4, 0.6], [0.8, 0.2]], "B": [[0.8, 0.2], [0.6, 0.4]]}
    path, probability = boxes(capsys, "graphical/viterbi", obs=[1, 2, 2], **model)["c"]
    assert path == [2, 1, 2] and probability == "216/15625"

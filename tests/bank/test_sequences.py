"""The questions on recurrent networks give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


def test_the_gradient_of_a_shared_weight_sums_over_time(capsys):
    answers = boxes(capsys, "sequences/rnn-backprop", w=2, u=3, h0=1, x=[1, -2, -1], y=3)
    assert answers == {"a": [[5, 4, 5], 2], "b": [36, -2], "c": 8}


def test_a_forget_gate_is_the_share_that_is_kept(capsys):
    answers = boxes(capsys, "sequences/lstm-step", f=0.7, i=0.5, o=0.9, g=-0.8, c_prev=2)
    assert answers["a"] == pytest.approx([1, 0.6854], abs=1e-4) and answers["b"] == 0.7


def test_gated_layers_have_three_and_four_sets_of_weights(capsys):
    assert boxes(capsys, "sequences/recurrent-params", d=30, h=20)["a"] == [1020, 3060, 4080]

"""The reinforcement learning questions give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


def test_a_cycle_discounts_its_one_reward_again_on_each_lap(capsys):
    cycle = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    assert boxes(capsys, "rl/policy-evaluation", P=cycle, r=[7, 0, 0], gamma=0.5)["b"] == [8, 2, 4]


def test_sweeps_are_synchronous(capsys):
    moves = [[[0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 1]]]
    answers = boxes(capsys, "rl/value-iteration", P=moves, R=[[2, 3], [4, 1]], gamma=0.5)
    assert [answers[part] for part in "abc"] == [[3, 4], [4, 5.5], [4.75, 6]]


def test_q_learning_looks_to_the_best_action_in_the_updated_table(capsys):
    steps = {"here": 0, "there": 1, "action1": 0, "action2": 1, "reward1": 2, "reward2": 1}
    table = [[4, 0], [8, 2], [0, 0]]
    answers = boxes(capsys, "rl/q-update", Q=table, gamma=0.5, eta=0.5, **steps)
    assert (answers["a"], answers["b"]) == (5, 2.75)


def test_exploration_covers_the_greedy_arm_too(capsys):
    history = {"pulls": [1, 2, 3, 2], "rewards": [1, 6, 2, 4]}
    answers = boxes(capsys, "rl/bandit", means=[2, 4, 6], epsilon=0.3, horizon=10, **history)
    assert answers["b"] == pytest.approx([0.1, 0.8, 0.1])
    assert (answers["c"], answers["d"]) == pytest.approx((4, 20))


def test_a_reward_below_the_baseline_makes_the_action_less_probable(capsys):
    step = {"action": 2, "reward": 7, "baseline": 9, "eta": 0.1}
    answers = boxes(capsys, "rl/reinforce", probs=[0.4, 0.1, 0.5], **step)
    assert answers["b"] == pytest.approx([0.08, -0.18, 0.1])

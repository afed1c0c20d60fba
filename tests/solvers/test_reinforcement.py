"""Values and policies agree with simulation and with scipy."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import optimize, signal

from examgen.solvers import reinforcement

# By state, action and next state.
P = np.array([[[0.5, 0.5], [0, 1]], [[0.25, 0.75], [1, 0]]])
R = np.array([[1, 0], [2, 3]])


def test_returns_are_a_backward_filter_of_the_rewards():
    rewards = [1, -2, 0, 10]
    expected = signal.lfilter([1], [1, -0.9], rewards[::-1])[::-1]
    returns = reinforcement.discounted_returns(rewards, 0.9)
    assert [float(value) for value in returns] == pytest.approx(expected)


def test_policy_values_are_the_mean_of_simulated_returns():
    random, states, total = np.random.default_rng(0), np.repeat([0, 1], 20_000), 0
    for step in range(20):
        total += 0.5**step * R[states, 0]
        states = (random.random(len(states)) < P[states, 0, 1]).astype(int)
    values = reinforcement.policy_values(P[:, 0], R[:, 0], 0.5).astype(float)
    assert values == pytest.approx(total.reshape(2, -1).mean(axis=1), abs=0.02)


def test_sweeps_converge_to_the_optimum_of_the_linear_program():
    values = [0, 0]
    for _ in range(40):
        values = reinforcement.action_values(P, R, 0.5, values).max(axis=1)
    slack = (0.5 * P - np.eye(2)[:, None]).reshape(4, 2)
    assert values.astype(float) == pytest.approx(optimize.linprog([1, 1], slack, -R.ravel()).x)


def test_a_q_update_moves_part_of_the_way_to_its_target():
    assert reinforcement.q_update(4, 1, 10, 0.9, 0.25) == Fraction(11, 2)


def test_epsilon_greedy_matches_a_simulated_agent():
    random = np.random.default_rng(1)
    pulls = np.where(random.random(50_000) < 0.3, random.integers(0, 3, 50_000), 1)
    chances = [float(p) for p in reinforcement.epsilon_greedy([2, 5, 3], 0.3)]
    assert chances == pytest.approx(np.bincount(pulls) / len(pulls), abs=0.01)


def test_tied_best_actions_share_the_greedy_choice():
    assert reinforcement.epsilon_greedy([5, 5, 3, 0], 0.2) == [
        Fraction(twentieths, 20) for twentieths in (9, 9, 1, 1)
    ]

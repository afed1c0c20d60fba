import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import sympy
from bank.showing import shown

import examgen
from examgen.text.plain import to_plain

SEEDS = [1, 2, 3]


def same(answer, expected):
    return sympy.expand(sympy.sympify(answer) - sympy.sympify(expected)) == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_singular_hessian_needs_the_joint_rate_even_after_rescaling(capsys, seed):
    pins = {"X": [[-2, -1], [2, 1]], "y": [-1, 1]}
    _, answers = shown(capsys, "optimization/one-step-rate", seed, **pins)
    loss, curvature, frozen, joint, _, rescaled = answers
    assert same(loss, "2*w1**2 + 2*w1*w2 - 2*w1 + w2**2/2 - w2 + 1/2")
    assert list(curvature.values()) == [[[4, 2], [2, 1]], [5, 0]]
    assert list(frozen.values()) == ["1/4", ["1/2", "1/4"]]
    assert list(joint.values()) == ["1/5", ["2/5", "1/5"]]
    assert list(rescaled.values()) == [2, 1, "1/2"]


@pytest.mark.parametrize(
    ("X", "y", "true"),
    [
        ([[-2, -1], [2, 1]], [-1, 1], {"The point v minimizes L."}),
        (
            [[1, 2], [1, -2], [-1, 2], [-1, -2]],
            [2, 0, 0, -2],
            {"At u, changing w_1 alone cannot lower L.", "L has exactly one minimizer."},
        ),
    ],
)
def test_the_rate_for_one_weight_does_not_solve_for_both(X, y, true):
    part = examgen.show("optimization/one-step-rate", set={"X": X, "y": y}).parts[4]
    right = [to_plain(option.text) for option in part.options if option.right]
    assert {text.replace("$", "") for text in right} == true


@pytest.mark.parametrize("seed", SEEDS)
def test_the_corners_of_a_square_with_and_without_a_trained_bias(capsys, seed):
    pins = {"X": [[0, 2], [0, 0], [2, 0], [2, 2]], "y": [1, 1, 1, -1]}
    _, answers = shown(capsys, "optimization/hessian-conditioning", seed, **pins)
    loss, curvature, rates, _, centred, with_bias = answers
    assert same(loss, "w1**2 + w1*w2 + w2**2 + 1/2")
    assert list(curvature.values()) == [[[2, 1], [1, 2]], [3, 1]]
    assert list(rates.values()) == [3, "2/3"]
    assert centred["Hessian"] == [[1, 0], [0, 1]]
    assert sympy.sympify(with_bias) == [2 + sympy.sqrt(3), 1, 2 - sympy.sqrt(3)]


@pytest.mark.parametrize("seed", SEEDS)
def test_undamped_momentum(capsys, seed):
    pins = {"alpha": 1, "eps": "1/10", "theta0": 0, "mean": 2, "variance": 1, "t": 3}
    _, (_, unrolled, moments) = shown(capsys, "optimization/momentum-unroll", seed, **pins)
    assert same(unrolled["$v_3$"], "-g1/10 - g2/10 - g3/10")
    assert moments == {"expectation": "-6/5", "variance": "7/50"}


@pytest.mark.parametrize("seed", SEEDS)
def test_momentum_has_the_moments_of_a_simulation(capsys, seed):
    given, (*_, moments) = shown(capsys, "optimization/momentum-unroll", seed)
    alpha, eps = float(Fraction(given["alpha"])), float(Fraction(given["eps"]))
    size = (given["t"], 100_000)
    theta, v = given["theta0"], 0
    for g in np.random.default_rng(0).normal(given["mean"], given["variance"] ** 0.5, size):
        v = alpha * v - eps * g
        theta = theta + v
    assert float(Fraction(moments["expectation"])) == pytest.approx(theta.mean(), abs=0.1)
    assert float(Fraction(moments["variance"])) == pytest.approx(theta.var(), rel=0.02)


def test_nesterov_takes_its_gradient_at_the_stored_point(capsys):
    pins = {"a": 2, "c": 1, "theta": 3, "v": -2, "alpha": 0.5, "eps": 0.1}
    _, (_, step, _) = shown(capsys, "optimization/nesterov-equivalence", **pins)
    assert list(step.values()) == [2, -1.2, 1.2]


@pytest.mark.parametrize("power", ["1/4", "1/2", "3/4", "1", "3/2"])
def test_a_schedule_is_valid_when_sympy_finds_that_only_its_squares_converge(power):
    t, p = sympy.Symbol("t", integer=True, positive=True), sympy.Rational(power)
    finite = [sympy.Sum(t ** (-k * p), (t, 1, sympy.oo)).is_convergent() for k in (1, 2)]
    instance = examgen.show("optimization/step-schedule", set={"powers": [0.9, float(p)]})
    others = sum(option.right for option in instance.parts[1].options) - 1
    assert others == bool(not finite[0] and finite[1])


def test_rates_are_sorted_by_the_factor_that_they_give(capsys):
    pins = {"a": 4, "c": 1, "w0": 5, "eta": 0.375, "rates": [0.05, 0.25, 0.3, 0.45, 0.55]}
    _, (iterates, _, labels) = shown(capsys, "optimization/learning-rate", **pins)
    assert list(iterates.values()) == [-1, 2, 0.5]
    assert list(labels.values()) == [[0.05], [0.25], [0.3, 0.45], [0.55]]


def test_adams_first_step_is_as_long_as_the_rate(capsys):
    pins = {"g1": -10, "g2": 2, "beta1": 0.6, "beta2": 0.5, "eta": 0.3}
    _, (_, corrected, steps, _) = shown(capsys, "optimization/adam", **pins)
    assert list(corrected.values()) == [-2.5, 36]
    assert list(steps.values()) == [0.3, 0.125]


@pytest.mark.parametrize("seed", range(12))
def test_the_four_arrows_are_at_least_fifteen_degrees_apart(capsys, seed):
    _, (plain, both, adagrad, _) = shown(capsys, "optimization/update-directions", seed)
    moves = [complex(*map(Fraction, move)) for move in (plain, *both.values(), adagrad)]
    assert min(abs(np.angle(a / b)) for a, b in combinations(moves, 2)) >= math.radians(15)

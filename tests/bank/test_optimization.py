import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import sympy
from bank.showing import shown

import examgen
from examgen.support.errors import ExamgenError
from examgen.text.plain import to_plain

SEEDS = [1, 2, 3]


def same(answer, expected):
    return sympy.expand(sympy.sympify(answer) - sympy.sympify(expected)) == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_singular_hessian_needs_the_joint_rate_even_after_rescaling(capsys, seed):
    pins = {"X": [[-2, -1], [2, 1]], "y": [-1, 1]}
    _, answers = shown(capsys, "optimization/one-step-rate", seed, **pins)
    loss, curvature, frozen, joint, _, rescaled, _ = answers
    assert same(loss, "2*w1**2 + 2*w1*w2 - 2*w1 + w2**2/2 - w2 + 1/2")
    assert list(curvature.values()) == [[[4, 2], [2, 1]], [5, 0]]
    assert list(frozen.values()) == ["1/4", ["1/2", "1/4"]]
    assert list(joint.values()) == ["1/5", ["2/5", "1/5"]]
    assert list(rescaled.values()) == [2, 1, "1/2"]


def numbers(answer):
    return np.array(sympy.sympify(answer), dtype=float)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("X", "y", "true"),
    [
        (
            [[-2, -1], [2, 1]],
            [-1, 1],
            {
                "Some other point has a lower loss than u.",
                "No other point has a lower loss than v.",
                "At u, changing w_1 alone can lower L.",
                "L has a line of minimizers.",
            },
        ),
        (
            [[1, 2], [1, -2], [-1, 2], [-1, -2]],
            [2, 0, 0, -2],
            {
                "Some other point has a lower loss than u.",
                "Some other point has a lower loss than v.",
                "At u, changing w_1 alone cannot lower L.",
                "L has exactly one minimizer.",
            },
        ),
    ],
)
def test_the_rate_for_one_weight_does_not_solve_for_both(X, y, true, seed):
    part = examgen.show("optimization/one-step-rate", seed=seed, set={"X": X, "y": y}).parts[4]
    assert len(part.options) == 4
    for option in part.options:
        assert option.right == (to_plain(option.text).replace("$", "") in true)


TABLES = [
    ([[1, 2], [2, 1], [3, 5]], [1, 0, 3]),
    ([[-1, 2], [0, 1], [1, 6]], [2, 0, 1]),
    ([[-1, -2], [0, 1], [1, 1]], [2, 0, 1]),
    ([[1, 0], [0, 1]], [1, 3]),
    ([[2, 1], [1, 2]], [1, 1]),
    ([[0.5, 2], [2, -4], [1, 1], [0.1, 3]], [1, 0, 0.1, -2]),
]


@pytest.mark.parametrize(("X", "y"), TABLES)
def test_a_trained_bias_has_the_right_eigenvalues_for_correlated_features(capsys, X, y):
    _, (*_, centred, with_bias) = shown(capsys, "optimization/hessian-conditioning", X=X, y=y)
    rows = np.column_stack([X / np.std(X, axis=0), np.ones(len(y))])
    expected = np.linalg.svd(rows.T @ rows / len(y), compute_uv=False)
    assert numbers(with_bias) == pytest.approx(expected, abs=5e-5)
    assert numbers(centred["Hessian"]) == pytest.approx(np.corrcoef(np.transpose(X)))


@pytest.mark.parametrize(("X", "y"), TABLES)
def test_one_step_is_promised_to_finish_only_where_it_does(capsys, X, y):
    _, (*_, rescaled, _) = shown(capsys, "optimization/one-step-rate", X=X, y=y)
    *scales, rate = numbers(list(rescaled.values()))
    rows = np.divide(X, scales)
    direction = rows.T @ y / len(y)
    assert [rate] == pytest.approx(np.linalg.lstsq((rows @ direction)[:, None], y, rcond=None)[0])
    finishes = np.allclose(rate * direction, np.linalg.lstsq(rows, y, rcond=None)[0])
    part = examgen.show("optimization/one-step-rate", set={"X": X, "y": y}).parts[5]
    assert ("to a minimizer" in to_plain(part.prompt)) == finishes


@pytest.mark.parametrize(
    ("question", "pins", "cause"),
    [
        ("hessian-conditioning", {"X": [[1, 2], [2, 4]], "y": [1, 0]}, "no condition number"),
        ("hessian-conditioning", {"X": [[1, 2], [1, 4]], "y": [1, 0]}, "constant feature"),
        ("hessian-conditioning", {"X": [[1, 2], [3, 4]], "y": [1, 0, 1]}, "a row for each"),
        ("one-step-rate", {"X": [[1, 2], [1, 4]], "y": [1, -1]}, "every rate"),
        ("one-step-rate", {"X": [[1, 0], [2, 0]], "y": [1, 1]}, "always 0"),
        ("momentum-unroll", {"variance": -1}, "negative"),
        ("learning-rate", {"a": 4, "rates": [0.1, 0.25, 0.3, 0.5, 0.6]}, "fits no box"),
    ],
)
def test_pinned_values_that_leave_a_part_without_an_answer_are_refused(question, pins, cause):
    with pytest.raises(ExamgenError, match=cause):
        examgen.show(f"optimization/{question}", set=pins)


@pytest.mark.parametrize(("question", "at"), [("one-step-rate", 4), ("step-schedule", 1)])
def test_about_half_of_the_statements_are_true(question, at):
    parts = [examgen.show(f"optimization/{question}", seed=seed).parts[at] for seed in range(40)]
    assert 0.4 < np.mean([option.right for part in parts for option in part.options]) < 0.6


@pytest.mark.parametrize(("alpha", "t"), [("0.9", 30), ("0", 3), ("0.5", 1)])
def test_momentum_is_exact_for_decimals_and_any_number_of_steps(capsys, alpha, t):
    pins = {"alpha": alpha, "t": t, "eps": 0.1, "theta0": 0.1, "mean": 0.3, "variance": 0.7}
    _, (_, unrolled, moments) = shown(capsys, "optimization/momentum-unroll", **pins)
    theta, v = Fraction(1, 10), 0
    for _ in range(t):
        v = Fraction(alpha) * v - Fraction(3, 100)
        theta += v
    position = sympy.sympify(list(unrolled.values())[1])
    assert position.xreplace(dict.fromkeys(position.free_symbols, sympy.Rational(3, 10))) == theta
    assert float(Fraction(moments["expectation"])) == pytest.approx(float(theta))
    assert ("$v_{30}$" in unrolled) == (t == 30)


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
    instance = examgen.show("optimization/step-schedule", set={"powers": [0.9, 0.1, 3.0, float(p)]})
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

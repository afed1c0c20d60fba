import numpy as np
import pytest
from bank.boxes import boxes

from examgen import show
from examgen.support.errors import ExamgenError
from examgen.text.plain import to_plain
from support import ROOT


@pytest.mark.parametrize("seed", range(4))
def test_the_reference_twin_network(capsys, seed):
    givens = {"W1": [[1, -1], [2, 1]], "b1": [0, -1], "W2": [1, -1], "b2": 1}
    assert boxes(capsys, "backprop/twin-numeric", seed, **givens, xp=[2, 1], xq=[1, 2], y=1) == {
        "a": [[1, 4], [-1, 3], [1, 1]],
        "b": [0.7311, 0.3133],
        "c": [-0.2689, [-0.2689, -0.2689]],
        "d": [[-0.2689, 0], [[-0.5379, -0.2689], [0.2689, -0.2689]]],
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_reference_softmax_step(capsys, seed):
    weights = [[1, 0], [0, 1], [0, 0]]
    answers = boxes(capsys, "backprop/softmax-sgd", seed, W=weights, x=[1, 1], y=3, eta=0.5)
    assert answers["b"] == [[0.4223, 0.4223, 0.1554], 1.862]
    assert answers["c"] == [[0.7888, -0.2112], [-0.2112, 0.7888], [0.4223, 0.4223]]


def test_a_softmax_step_worked_to_three_decimals_is_accepted():
    for seed in range(30):
        instance = show("backprop/softmax-sgd", seed=seed)
        given = instance.to_json()["given"]
        weights, x, y = np.array(given["W"]), given["x"], given["y"] - 1
        powers = np.exp(weights @ x).round(3)
        q = (powers / powers.sum()).round(3)
        loss = np.log(powers.sum()).round(3) - weights[y] @ x
        stepped = weights - given["eta"] * np.outer(q - np.eye(len(q))[y], x)
        keys = [box for part in instance.parts for box in part.answers]
        assert all(box.accepts(v) for box, v in zip(keys, [q, loss, stepped], strict=True))


def test_softmax_backpropagation_sums_over_all_outputs(capsys):
    """The diagonal alone would give (0.16, 0, 0)."""
    answers = boxes(capsys, "backprop/softmax-jacobian", counts=[2, 3, 5], g=[1, 0, 0])
    assert answers["d"] == [0.16, -0.06, -0.1]


def test_the_twin_key_keeps_the_sign_of_the_loss_and_sums_both_branches():
    parts = show("backprop/twin-network", set={"merge": "difference", "d": 5, "m": 8}).parts
    key = "".join("".join(to_plain(part.solution) for part in parts).split())
    assert r"\delta_{s}=\delta_{\haty}\,\haty\,(1-\haty)=\haty-y" in key
    assert r"\delta_{z_2}=-\delta_{z}" in key
    assert r"\delta_{W_1}=\delta_{h_p}\,x_p^\top+\delta_{h_q}\,x_q^\top" in key
    assert r"8 \times 5" in to_plain(parts[11].rubric[-1].text)
    (cost,) = (to_plain(option.text) for option in parts[-1].options if option.right)
    assert cost == r"$\frac1n \sum_k L_k$"


def test_the_quadratic_unit(capsys):
    givens = {"c": 1, "d": 2, "W": [[1, 0], [1, -2]], "x": [1, 2], "g": [1, -1]}
    answers = boxes(capsys, "backprop/polynomial-unit", **givens)
    assert (answers["c"], answers["d"]) == ([[4, 4], [[4, 8], [4, 8]]], [8, -8])


def test_the_penalty_reaches_the_weight_but_not_the_bias(capsys):
    givens = {"w": 1, "b": -1, "x": 2, "t": 0, "eta": 1}
    plain, penalized = (
        boxes(capsys, "backprop/scalar-chain", **givens, lam=lam)["d"] for lam in (0, 0.2)
    )
    assert (plain, penalized) == ([0.287, 0.144, 0.144], [0.487, 0.144, 0.144])


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("bilinear-softplus", '"ds[h] * x[j] * v[k]"', '"ds[h] * x[j]"'),
        ("polynomial-unit", "** {d - 1}", "** {d}"),
        ("softmax-jacobian", '"q[j] * (delta[i, j] - q[i])"', '"q[j] * (delta[i, j] - q[j])"'),
        ("softmax-sgd", '"w[k] - eta', '"w[k] + eta'),
        ("twin-network", '"d_hp + d_hq"', '"d_hp"'),
    ],
)
def test_a_wrong_formula_in_a_key_fails_the_check(tmp_path, name, right, wrong):
    source = (ROOT / f"banks/ml/backprop/{name}.md").read_text(encoding="utf-8")
    (tmp_path / "spoiled.md").write_text(source.replace(right, wrong), encoding="utf-8")
    with pytest.raises(ExamgenError, match="check"):
        show(tmp_path / "spoiled.md", seed=4711)

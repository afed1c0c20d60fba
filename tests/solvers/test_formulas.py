import numpy as np
import pytest

from examgen.solvers.formulas import Formula


@pytest.mark.parametrize(
    ("form", "tex"),
    [
        ("a - (b - c)", "a - (b - c)"),
        ("a + -b", "a + (-b)"),
        ("-(a + b) * c", r"-(a + b) \, c"),
        ("(a * b) ** 2", r"(a \, b)^{2}"),
        ("1 * (a + b) ** 1 * c", r"(a + b) \, c"),
        ("2 * 3", r"2 \cdot 3"),
        ("exp(a) ** 2 / (1 + eta)", r"\frac{(e^{a})^{2}}{1 + \eta}"),
        ("(W1 @ x).T", r"(W_{1} \, x)^\top"),
        ("dot(w[i], x) * x", r"(w_{i} \cdot x) \, x"),
        ("g - sum(T[i, j] + 1 for j in J)", r"g - \sum_{j} (T_{ij} + 1)"),
        ("sum(q[j] for j in J) * g", r"\Bigl(\sum_{j} q_{j}\Bigr) \, g"),
        ("sigma(s) * (h > 0)", r"\sigma(s) \, \mathbf{1}[h > 0]"),
    ],
)
def test_a_formula_prints_with_the_brackets_that_its_meaning_needs(form, tex):
    assert Formula(form).tex == tex


def test_names_and_the_product_sign_can_be_chosen():
    formula = Formula("W @ (dz * z)", symbols={"dz": r"\delta"}, times=r"\odot")
    assert formula.tex == r"W \, (\delta \odot z)"


def test_free_indices_give_an_array():
    known = {"A": np.array([[1, 2], [3, 4]]), "J": range(2)}
    square = Formula("sum(A[i, j] * A[j, k] for j in J)").value(known, i=2, k=2)
    assert square.tolist() == [[7, 10], [15, 22]]


def test_every_step_of_a_chain_is_printed_and_verified():
    right, wrong = (Formula("(a + 1) ** 2", f"a**2 + {k} * a + 1") for k in (2, 3))
    assert (right.tex, right.value({"a": 2})) == (r"(a + 1)^{2} = a^{2} + 2 a + 1", 9)
    with pytest.raises(AssertionError, match="is not equal to"):
        wrong.value({"a": 2})


@pytest.mark.parametrize("form", ["a // b", "abs(a)", "0 < a < 1", "sum(j for j in J if j)"])
def test_what_would_print_as_something_else_is_refused(form):
    with pytest.raises(ValueError, match="cannot hold"):
        _ = Formula(form).tex

"""Rounded numbers in the text widen just the tolerances that they touch."""

import pytest

from examgen.support.errors import ExamgenError
from support import instance


def key(folder, text, answer, settings="", **blocks):
    body = f"{text}\n## Part (2 points{settings})\nWhat?\n### Answer: `{answer}`"
    return instance(folder, body, **blocks).parts[0].answers[0]


@pytest.mark.parametrize(
    ("text", "solve", "answer"),
    [
        ("A rate of ≈ 0.3.", "", "1000 / 7"),
        ("A rate of ≈ 0.3.", "import math", "1000 * math.sqrt(2)"),
        ("σ(1) ≈ 0.731", "", "sum([1000 / 7, 1])"),
        (r"$z \approx 1.96$", "z = 1.96", "5000 + z * 150 / 40**0.5"),
        ("g ≈ 9.8", "g = 9.8", "(2 * 48 / g) ** 0.5"),
    ],
)
def test_an_unrelated_or_exact_number_widens_nothing(tmp_path, text, solve, answer):
    assert key(tmp_path, text, answer, ", places 2", solve=solve).tolerance == 0.005


@pytest.mark.parametrize(
    ("text", "solve", "answer", "worked"),
    [
        ("@{p}", "p = 1 / 32", "3200 * p", 100.16),
        ("@{R}", "R = 0.082057", "2000 * R", 164.2),
        ("@{p | round(2)}", "import fractions\np = fractions.Fraction(1, 7)", "700 * p", 98),
        ("@{f}", "import sympy\nx = sympy.Symbol('x')\nf = x / 1.5", "f.subs(x, 9000)", 6000.3),
        ("@{'%.2f' % p}", "p = 1 / 7", "700 * p", 98),
        ("π ≈ 3.14", "import math", "100 * math.pi", 314),
        ("ln 2 ≈ 0.693", "import math", "100 * math.log(8)", 207.9),
        ("√2 ≈ 1.414", "", "100 * 8**0.5", 282.8),
        ("√2 ≈ 1.414", "import sympy", "100 * sympy.sqrt(2)", 141.4),
    ],
)
def test_the_answer_from_the_printed_number_is_accepted(tmp_path, text, solve, answer, worked):
    found = key(tmp_path, text, answer, solve=solve)
    assert found.accepts(worked) and not found.accepts(worked * 1.1)


def test_a_guess_at_a_hidden_aid_never_overrides_a_stated_tolerance(tmp_path):
    found = key(tmp_path, "ln 2 ≈ 0.69", "log(8)", ", tolerance 0.01", solve="from math import log")
    assert found.tolerance == 0.01


def test_a_count_that_the_rounding_changes_is_not_drawn(tmp_path):
    with pytest.raises(ExamgenError, match="another whole number"):
        key(tmp_path, "@{p | round(2)}", "int(701 * p)", solve="p = 1 / 7")


@pytest.mark.parametrize("tag", ["100 * p | round(0)", "'%.2f' % p", "'{:.0%}'.format(p)"])
def test_a_given_may_not_be_rounded_by_a_detour(tmp_path, tag):
    with pytest.raises(ExamgenError, match="rounds the given `p`"):
        key(tmp_path, f"@{{{tag}}}", "1000 * p", draw="p = 0.107")
    assert key(tmp_path, f"@{{{tag}}}", "1000 * p", draw="p = 0.11").accepts(110)


def test_a_large_entry_does_not_widen_a_small_one(tmp_path):
    found = key(tmp_path, "@{p | round(2)}", "[700 * p, p / 10]", solve="p = 1 / 7")
    assert found.accepts([98, 0.014]) and not found.accepts([98, 0])


@pytest.mark.parametrize(
    ("text", "answer", "worked"),
    [
        ("e ≈ 2.72", "math.exp(8)", 2.72**8),
        ("e ≈ 2.72", "float(sympy.exp(8))", 2.72**8),
        ("e ≈ 2.72", "sympy.exp(8)", 2.72**8),
        ("@{math.e | round(2)}", "np.exp(np.array([8.0, 9.0]))[1]", 2.72**9),
        ("ln 2 ≈ 0.69", "100 * math.log(8) - 200", 7),
        ("ln 2 ≈ 0.69", "math.log(8) ** 9", 2.07**9),
        ("ln 2 ≈ 0.69", "math.log(2) + 100 * math.log(8)", 207.69),
        ("ln 2 ≈ 0.693 and ln 3 ≈ 1.099", "1000 * math.log(12) - 2480", 5),
        ("√2 ≈ 1.41", "100 * 50**0.5 - 700", 5),
    ],
)
def test_a_multiple_power_or_sum_of_aids_is_followed_to_the_answer(tmp_path, text, answer, worked):
    solve = "import math\nimport sympy\nimport numpy as np"
    found = key(tmp_path, text, answer, solve=solve)
    assert found.accepts(worked) and not found.accepts(worked * 2.5)


def test_an_unrelated_aid_is_not_magnified_by_a_subtraction(tmp_path):
    assert key(tmp_path, "σ(1) ≈ 0.731", "10001**0.5 - 100").tolerance <= 0.002

"""Wrong keys and unfair draws that an instance must never have."""

import json
import os
from fractions import Fraction

import pytest

import examgen
import support
from examgen.instances.make import draw_instance
from examgen.support import limits
from examgen.support.errors import ExamgenError
from examgen.text.plain import to_plain
from support import instance, question, source, write


def asking(answer, text="What?", settings="", more=""):
    return f"## Part (2 points{settings})\n{text}\n### Answer: `{answer}`\n{more}"


def many(made, count=120):
    return [draw_instance(made, "1", str(number)) for number in range(count)]


def fault(folder, *arguments, **options):
    with pytest.raises(ExamgenError) as caught:
        instance(folder, *arguments, **options)
    return caught.value


def test_a_given_that_would_print_rounded_is_refused(tmp_path):
    error = fault(tmp_path, draw="n = 2\np = [0.5, 1 / 3]")
    assert (error.line, "Fraction" in error.cure, "`p`" in error.cause) == (3, True, True)


@pytest.mark.parametrize("given", ["0.125", "Fraction(1, 3)", "[0.125]"])
def test_rounding_a_given_for_students_is_refused(tmp_path, given):
    draw = f"from fractions import Fraction\np = {given}"
    error = fault(tmp_path, asking("p", "Take\n@{p | round(2)}."), draw=draw)
    assert (error.line, "rounds the given `p`" in error.cause) == (7, True)


def test_a_solution_may_round_a_given(tmp_path):
    made = instance(tmp_path, asking("p", "@{p}", more="@{p | round(2)}"), draw="p = 0.125")
    assert to_plain(made.parts[0].solution) == "0.13"


@pytest.mark.parametrize("change", ["w = w - 1", "w[0] += 1"])
def test_a_solver_may_not_change_a_given_that_is_shown(tmp_path, change):
    error = fault(tmp_path, asking("w", "From @{w}."), draw="w = draw.vector(2)", solve=change)
    assert "changes the given `w`" in error.cause


def test_a_solver_may_convert_a_given(tmp_path):
    solve = "import numpy as np\nw = np.array(w, dtype=float)"
    assert instance(tmp_path, asking("w", "@{w}"), "w = [1, 2]", solve).parts[0].answer == "[1,2]"


@pytest.mark.parametrize(
    "code", ["8 // s", "np.log(s)", "np.linalg.inv(np.eye(2) * s)", "np.ones(2) / s"]
)
def test_a_division_by_zero_is_an_error_at_its_line_with_the_givens(tmp_path, code):
    error = fault(tmp_path, asking("a"), draw="s = 0", solve=f"import numpy as np\na = {code}")
    assert (error.line, error.givens) == (6, "s=0")


@pytest.mark.parametrize("value", ["sympy.log(0)", "float('nan')", "[1e308 * 10]"])
def test_an_infinite_answer_is_an_error_at_its_heading(tmp_path, value):
    error = fault(tmp_path, asking(value), draw="import sympy")
    assert (error.line, "not a finite number" in error.cause) == (6, True)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("0.1 + 0.2 - 0.3", "0"),
        ("(np.array([0.1, 0.2, 0.3]) - 0.2).mean()", "0"),
        ("np.linalg.eigvalsh(np.outer([0.1, 0.3], [0.1, 0.3]))", "[0,0.1]"),
        ("0.5**50", "8.88e-16"),
        ("1.6e-19 * 2", "3.2e-19"),
    ],
)
def test_rounding_noise_is_zero_but_a_tiny_answer_is_not(tmp_path, code, answer):
    made = instance(tmp_path, asking("a"), solve=f"import numpy as np\na = {code}")
    assert made.parts[0].answer == answer


def test_rounding_in_a_solver_is_the_students_and_the_paper_asks_for_it(tmp_path):
    part = instance(tmp_path, asking("round(0.125, 2)")).parts[0]
    assert (part.answer, part.places, part.tolerance) == ("0.13", 2, 0.005)


@pytest.mark.parametrize("aid", ["$s = @{sigma(3) | round(2)}$", "σ(3) ≈ 0.95", r"$\approx 0.95$"])
def test_an_answer_worked_from_an_aid_is_accepted(tmp_path, aid):
    solve = "from examgen.solvers.activations import sigmoid as sigma"
    body = asking("40 * sigma(3) * (1 - sigma(3))", aid, ", places 2")
    key = instance(tmp_path, body, solve=solve).parts[0].answers[0]
    assert [key.accepts(value) for value in (1.81, 1.90, 2.0)] == [True, True, False]


@pytest.mark.parametrize(
    ("value", "settings", "answer", "tolerance"),
    [
        ("11.0677", "significant 3", "11.1", 0.05),
        ("9.996", "significant 3", "10.0", 0.005),
        ("123456", r"significant 2, unit $\mathrm{kg\,m}$", "120000", 5000),
        ("[250, 1.5]", "tolerance 2%", "[250,1.5]", 5),
        ("0.00012345", "space 1cm", "0.00012345", 5e-7),
    ],
)
def test_precision_can_be_relative(tmp_path, value, settings, answer, tolerance):
    part = instance(tmp_path, asking(value, settings=f", {settings}")).parts[0]
    assert (part.answer, part.tolerance) == (answer, tolerance)


def test_a_failed_check_stops_the_draw(tmp_path):
    error = fault(tmp_path, draw="n = 3", check="assert n == 4")
    assert (error.line, error.cause) == (5, "a check failed: assert n == 4")


def test_a_require_that_never_holds_is_named(tmp_path):
    error = fault(tmp_path, draw="n = draw.integer(1, 5)\nrequire(n > 0)\nrequire(n > 5)")
    assert (error.line, "2,000 draws in a row" in error.cause) == (4, True)


def test_an_author_cannot_swallow_a_rejection(tmp_path):
    draw = "n = draw.integer(1, 5)\ntry:\n    require(n == 2)\nexcept Exception:\n    pass"
    assert {made.givens["n"] for made in many(question(tmp_path, draw=draw), 20)} == {2}


def test_an_endless_loop_is_stopped_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUESTION_SECONDS", 0.3)
    error = fault(tmp_path, solve="while True: pass")
    assert (error.line, "`q` was still running" in error.cause) == (2, True)


def test_chance_from_elsewhere_is_refused(tmp_path):
    write(tmp_path / "questions/lottery.py", "from random import random as pick")
    error = fault(tmp_path, draw="from lottery import pick\nn = int(pick() * 1e9)")
    assert "different values" in error.cause


def test_sets_give_the_same_draw_under_every_hash_seed(tmp_path):
    draw = """
        a = draw.choice({"ant", "bee", "cat", "dog", "eel"})
        b = draw.choice(list(set("uvwxyz") - {"x"}))
        c = [letter for letter in {ch for ch in "abcdef"}]
    """
    path = write(tmp_path / "q.md", source(draw=draw))
    shown = {
        support.examgen("show", path, "--json", env={**os.environ, "PYTHONHASHSEED": seed}).stdout
        for seed in "123"
    }
    assert len(shown) == 1 and json.loads(shown.pop())["given"]["c"] == list("abcdef")


def test_a_draw_on_which_a_mistake_is_right_is_taken_again(tmp_path):
    body = asking("(w * x - 1) * x", more="### Mistake (1 point): `w * x - 1`\nForgot x.")
    made = question(tmp_path, body, draw="w, x = draw.integer(2, 3), draw.integer(1, 3)")
    assert {one.givens["x"] for one in many(made)} == {2, 3}


@pytest.mark.parametrize(
    ("right", "wrong", "clash"),
    [
        ("@{a * 2}", "@{a + 2}", 2),
        ("@{(0.731 * a) | round(2)}", "@{0.734 | round(2)}", 1),
        ("$@{Fraction(1, a)}$", "0.5", 2),
        (r"$\frac{1}{2}$", "@{a / 6}", 3),
    ],
)
def test_a_draw_with_two_equal_options_is_taken_again(tmp_path, right, wrong, clash):
    body = f"## Part (1 point)\nWhich?\n- [x] {right}\n- [ ] {wrong}"
    made = question(tmp_path, body, draw="a = draw.integer(1, 3)")
    assert {one.givens["a"] for one in many(made)} == {1, 2, 3} - {clash}


def test_choices_are_the_answer_and_its_mistakes(tmp_path):
    mistakes = "### Mistake (1 point): `a + 1`\nOff by one.\n### Mistake: `-a`\n### Mistake: `7`"
    made = question(tmp_path, asking("a", settings=", choices 3", more=mistakes), "a = 3")
    parts = [one.parts[0] for one in many(made, 40)]
    options = {(to_plain(o.text), o.right, o.points) for part in parts for o in part.options}
    assert options == {("3", True, 0), ("4", False, 1), ("-3", False, 0), ("7", False, 0)}
    assert {part.answer for part in parts} == {"A", "B", "C"}


def test_a_pool_keeps_its_rules_on_every_draw(tmp_path):
    body = """
        ## Part (2 points, pick 3)
        Which?
        - [x] yes {one-of: pair}
        - [ ] no {one-of: pair}
        - [x] sure
        - [ ] never
        - [ ] hardly
        - [ ] other {last}
    """
    for one in many(question(tmp_path, body)):
        part = one.parts[0]
        texts = [to_plain(option.text) for option in part.options]
        assert (part.kind, len(texts), texts[-1]) == ("select all", 3, "other")
        assert part.letters and not {"yes", "no"} <= set(texts)


def test_overlapping_conditions_need_select_all(tmp_path):
    body = "## Part (1 point)\nWhich?\n- [@{a > 1}] big\n- [@{a > 2}] huge"
    assert "select all" in fault(tmp_path, body, draw="a = 3").cure


def test_a_mistake_in_one_box_leaves_the_other_its_share(tmp_path):
    body = asking("{'a': 1, 'b': 2}", more="### Mistake: `{'a': 5}`\nSlip.")
    mistake = instance(tmp_path, body).parts[0].mistakes[0]
    assert (mistake.points, [box.value for box in mistake.answers]) == (1, [5, 2])


def test_a_judge_must_accept_the_key(tmp_path):
    body = asking("[1, 2]", settings=", accept good")
    assert "does not accept" in fault(tmp_path, body, solve="def good(r): return sum(r) == 4").cause


def test_a_later_draw_leaves_earlier_values_alone(tmp_path):
    draw = "a = draw.integer(1, 99)\nrequire(a % 3 == 0)"
    before = many(question(tmp_path, draw=draw), 20)
    after = many(question(tmp_path, draw=draw.replace("\n", "\nb = draw.vector(40)\n")), 20)
    assert [one.givens["a"] for one in before] == [one.givens["a"] for one in after]


def test_pins_take_the_drawn_type_and_reach_functions(here):
    draw = """
        from fractions import Fraction
        eta, X, on = Fraction(1, 2), draw.matrix(2, 2), False
        def scaled(v):
            return eta * v
        require(eta > Fraction(1, 4))
    """
    question(here, asking("scaled(X.sum()) * on"), draw=draw, solve="require(not on)")
    pins = {"eta": "0.1", "X": "[[1, 2], [3, 1/6]]", "on": "true"}
    shown = examgen.show("q", set=pins)
    assert shown.parts[0].answers[0].value == Fraction(37, 60)
    assert "require" in shown.remarks[0]
    with pytest.raises(ExamgenError, match="did you mean `eta`"):
        examgen.show("q", set={"etaa": "1"})


def test_an_edited_module_is_imported_again(here):
    question(here, asking("value"), solve="from numbers_for_q import value")
    for value in (1, 2):
        write(here / "questions/numbers_for_q.py", f"value = {value}")
        assert examgen.show("q").parts[0].answer == str(value)

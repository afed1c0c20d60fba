"""A key is the true value or an error, and its tolerance lies around the true value."""

import math
import random
from fractions import Fraction

import pytest
import sympy

from examgen.exams.points import worth
from examgen.instances.make import draw_instance
from examgen.model.instance import Instance
from examgen.support.errors import ExamgenError
from examgen.text.model import EMPTY
from examgen.values.answers import make_answer
from tests.support import instance, question

x, y = sympy.symbols("x y")
IMPORTS = "import math, sympy\nfrom fractions import Fraction"


def part(folder, answer, settings="", more="", solve=IMPORTS, **options):
    body = f"## Part (4 points{settings and ', '}{settings})\nWhat?\n### Answer: `{answer}`\n{more}"
    return instance(folder, body, solve=solve, **options).parts[0]


@pytest.mark.parametrize(
    ("answer", "settings", "key", "right", "wrong"),
    [
        ("5 / 902", "tolerance 1%", "0.0055", ["0.00556", "0.00549"], ["0.00545", "0.0056"]),
        ("12345", "tolerance 1%", "12345", ["12468.4"], ["12469"]),
        ("1 / 3", "tolerance 1e-7", "0.33333333", ["1/3"], ["0.3333"]),
        ("0.7349", "places 2", "0.73", ["0.735", "0.7349"], ["0.726", "0.74"]),
        ("0.125", "places 2", "0.13", ["0.12", "0.125"], ["0.135"]),
        ("round(0.7349, 2)", "", "0.73", ["0.7351"], ["0.726"]),
        ("round(1234.5, -2)", "", "1200", [], ["1234.5"]),
        ("9.9951", "significant 3", "10.0", ["9.995"], ["9.99", "10.04"]),
        ("170000000000 / 7", "", "24285714285.7143", ["170000000000/7"], ["24285714285.7"]),
        ("2e12 / 3", "", "666666666666.667", ["666666666666.6667"], ["666666666666.67"]),
        ("1234567890123.5", "", "1234567890123.5", [], ["1.23e12"]),
        ("1.1 * 1e9", "", "1100000000", [], ["1100000000.0001"]),
        ("Fraction(10**20 + 1)", "", "100000000000000000001", [], ["1e20"]),
        ("Fraction(10**20, 3)", "places 1", "33333333333333333333.3", [], ["3.33e19"]),
        ("1 / 3", "tolerance 0", "0.3333", ["1/3"], ["0.333"]),
        ("1 / 3", "places 2, tolerance 0", "0.33", [], ["0.333"]),
        ("sympy.sqrt(2)", "places 1", "1.4", ["1.41421"], ["1.36"]),
        ("3 * 1.602e-19", "significant 3", "4.81e-19", ["4.806e-19"], ["0", "4.8e-19"]),
    ],
)
def test_a_tolerance_lies_around_the_true_value(tmp_path, answer, settings, key, right, wrong):
    (box,) = part(tmp_path, answer, settings).answers
    assert box.shown.plain == key and box.accepts(box.value)
    assert all(box.accepts(Fraction(typed)) for typed in (key, *right))
    assert not any(box.accepts(Fraction(typed)) for typed in wrong)


def test_entries_that_the_solver_rounds_may_be_given_unrounded(tmp_path):
    (box,) = part(tmp_path, "[round(1 / 3, 2), round(2 / 3, 2)]").answers
    assert box.accepts([0.33, 0.67]) and box.accepts([0.3333, 0.6667])
    assert not box.accepts([0.34, 0.67])


def test_at_any_size_a_key_accepts_its_own_digits_and_the_true_value():
    chance = random.Random(1)
    settings = [{}, {"significant": 2}, {"significant": 7}, {"percent": 0.5}, {"percent": 1e-4}]
    for _ in range(400):
        true = Fraction(chance.randint(-999, 999), 997) * Fraction(10) ** chance.randint(-30, 30)
        asked = chance.choice(settings)
        key = make_answer(float(true), **asked)
        assert key.accepts(true) and key.accepts(Fraction(key.shown.plain)), (true, asked)
        assert not key.accepts(
            true
            + Fraction(key.tolerance) * Fraction(11, 10)
            + Fraction(1, 10**60)
            + abs(true) / 10**11
        )


def test_a_listed_mistake_on_the_other_side_of_a_tie_stays_wrong(tmp_path):
    made = part(tmp_path, "0.125", "places 2", "### Mistake: `0.12`\nRounded down.")
    assert len(made.mistakes) == 1 and not made.answers[0].accepts(0.12)


def test_a_mistake_within_the_stated_tolerance_is_not_listed(tmp_path):
    assert not part(tmp_path, "5 / 902", "tolerance 1.5%", "### Mistake: `0.0056`\nOff.").mistakes


@pytest.mark.parametrize(
    ("answer", "settings"),
    [
        ("3 * 1.602e-19", "places 2"),
        ("3 / 1700", "places 2"),
        ("Fraction(1, 150)", "places 2"),
        ("[0.001, -0.002]", "places 2"),
        ("{'n': 3.5, 'q': 4.8e-19}", "places 2, tolerance 0.01"),
        ("round(3 / 1700, 2)", ""),
        ("round(3 * 1.602e-19, 2)", ""),
        ("6.022e23 / 4", "places 3"),
        ("1e9 / 7", "places 8"),
        ("1e-5j", "places 2"),
    ],
)
def test_places_that_do_not_suit_the_answer_are_an_error(tmp_path, answer, settings):
    with pytest.raises(ExamgenError) as caught:
        part(tmp_path, answer, settings)
    assert "significant" in caught.value.cure and caught.value.line == 7


@pytest.mark.parametrize(
    ("answer", "settings", "key"),
    [
        ("0.1 + 0.2 - 0.3", "places 2", "0.00"),
        ("round(0.1 + 0.2 - 0.3, 2)", "", "0.00"),
        ("[0.998, 0.002]", "places 2", "[1.00,0.00]"),
        ("0.6", "places 0", "1"),
        ("10**4 / 7", "places 10", "1428.5714285714"),
        ("Fraction(10**20, 3)", "places 1", "33333333333333333333.3"),
    ],
)
def test_places_that_suit_the_answer_are_kept(tmp_path, answer, settings, key):
    assert part(tmp_path, answer, settings).answer == key


def test_a_draw_that_comes_near_zero_by_chance_is_kept(tmp_path):
    body = "## Part (1 point, places 2)\nWhat?\n### Answer: `n / 7 + 0.001`"
    asked = question(tmp_path, body, draw="n = draw.integer(0, 11)")
    assert "0.00" in {draw_instance(asked, "1", str(at)).parts[0].answer for at in range(60)}


@pytest.mark.parametrize(
    ("value", "asked", "plain"),
    [
        (1 / (1 + sympy.sqrt(2) * sympy.I), {"places": 2}, "0.33 - 0.47i"),
        (1 / (1 + 2**0.5 * 1j), {}, "0.3333 - 0.4714i"),
        (3 + 4j, {}, "3 + 4i"),
        (3 + 4 * sympy.I, {}, "3 + 4i"),
        ([1j, 2.5], {"significant": 2}, "[0 + 1.0i,2.5]"),
        (-sympy.oo, {"places": 2}, "-∞"),
        ([0, sympy.oo], {}, "[0,∞]"),
        (sympy.Interval.Lopen(-2, 3), {}, "(-2, 3]"),
        (sympy.Interval(-sympy.oo, 1) | sympy.Interval.open(2, sympy.oo), {}, "(-∞, 1] ∪ (2, ∞)"),
        (sympy.EmptySet, {}, "∅"),
        (sympy.Reals, {}, "ℝ"),
        (sympy.Eq(y, 2 * x + 3), {}, "y = 2x + 3"),
        (sympy.Eq(y, x**2 * y / 3 - 5 * x), {}, "y = x^2*y/3 - 5x"),
        (x <= 3, {}, "x ≤ 3"),
        (2 * x + 3, {}, "2*x + 3"),
    ],
    ids=str,
)
def test_tables_hold_the_printed_form(value, asked, plain):
    key = make_answer(value, **asked)
    assert key.shown.plain == plain
    assert key.accepts(value) and key.accepts(key.value)


def test_a_complex_key_has_a_tolerance():
    assert make_answer(1 / (1 + sympy.sqrt(2) * sympy.I), places=2).tolerance == 0.005
    assert make_answer(3 + 4j).tolerance == 0


@pytest.mark.parametrize("answer", ["math.inf", "float('inf')", "sympy.oo"])
def test_infinity_is_an_answer(tmp_path, answer):
    made = part(tmp_path, answer, "places 2", f"It is @{{{answer}}}.\n### Mistake: `0`\nNo.")
    assert made.answer == made.answer_json == "∞" and made.solution.values[0].tex == r"\infty"
    assert made.answers[0].accepts(math.inf) and not made.answers[0].accepts(-math.inf)


def test_givens_print_in_full_and_other_numbers_as_before(tmp_path):
    body = "@{r} @{-r} @{h} @{v} @{1 / 32}\n## Part (1 point)\nWhat?\n### Answer: `12 * r`"
    made = instance(tmp_path, body, draw="r, h, v = 0.00125, 6.62607e-34, [6.02214076e23]")
    texts = [value.plain for value in made.stem.values]
    assert texts == ["0.00125", "-0.00125", "6.62607e-34", "[6.02214076e23]", "0.0313"]
    with pytest.raises(ExamgenError, match="given"):
        instance(tmp_path, draw="r = 1 / 3")


def test_an_overflow_is_not_infinity(tmp_path):
    with pytest.raises(ExamgenError, match="finite"):
        part(tmp_path, "1e308 * 10")
    with pytest.raises(ExamgenError, match="finite"):
        make_answer(math.nan)


def test_a_mistake_earns_the_share_of_its_right_boxes(tmp_path):
    mistake = "### Mistake (1 point): `{'c': 3, 'd': 5}`\nSlipped."
    made = part(tmp_path, "{'a': 1, 'b': 2, 'c': 3, 'd': 4}", more=mistake)
    assert made.mistakes[0].points == 3
    for points in (1, 2.5, 3, 7):
        scaled = worth(Instance("q", "", {}, EMPTY, (made,)), points).parts[0]
        assert scaled.mistakes[0].points >= 0.75 * points

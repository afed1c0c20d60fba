import re
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from examgen.text.latex import to_latex
from examgen.text.model import SLOT, Text, wording
from examgen.values.printing import printed

x = sympy.Symbol("x")


def latex(source, *values, comma=False):
    text = Text(wording(source.replace("@", SLOT)), tuple(map(printed, values)))
    return re.sub(r"%:\d+\n", "", to_latex(text, comma))


@pytest.mark.parametrize(
    ("source", "values", "expected"),
    [
        ("@^2", [-2], "{(-2)}^2"),
        ("3 + @", [-2], "3 + {(-2)}"),
        ("x^@", [12], "x^{12}"),
        ("x^@", [-1], "x^{-1}"),
        ("a = @ + 1", [-2], "a = {-2} + 1"),
        (r"a \le @", [-2], r"a \le {-2}"),
        (r"3 \cdot @", [-2], r"3 \cdot {(-2)}"),
        ("2@", [3], "2{(3)}"),
        ("2@", [x + 1], "2{(x + 1)}"),
        ("@ y", [x + 1], "{(x + 1)} y"),
        (r"\frac@@", [-1, 23], r"\frac{-1}{23}"),
        (r"\frac{a}@", [-1], r"\frac{a}{-1}"),
        (r"\text{ if } @", [-1], r"\text{ if } {-1}"),
        (r"1 \\ @ & @", [-1, -2], r"1 \\ {-1} & {-2}"),
        ("@^2", [Fraction(1, 2)], r"{\left(\frac{1}{2}\right)}^2"),
        ("x_@^2", [3], "x_{3}^2"),
    ],
)
def test_a_value_is_bracketed_where_its_neighbours_need_it(source, values, expected):
    assert latex(f"${source}$", *values) == f"${expected}$"


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([-3, 2, x + 1, 1 - x, -x, 2 * x, x]), min_size=3, max_size=3),
    st.lists(
        st.sampled_from([" + ", " - ", " * ", " / ", "^2 + ", "^2 * "]), min_size=2, max_size=2
    ),
)
def test_a_printed_formula_reads_back_as_the_one_meant(values, operators):
    shape = f"@{operators[0]}@{operators[1]}@"
    page = latex(f"${shape}$", *values).strip("$").replace("{", "").replace("}", "")
    page = re.sub(r"(\d) x", r"\1*x", page)
    meant = shape.replace("@", "({})").format(*values)
    rules = (*standard_transformations, implicit_multiplication)
    read, wanted = (parse_expr(s.replace("^", "**"), transformations=rules) for s in (page, meant))
    assert read.subs(x, 7) == wanted.subs(x, 7)


def test_money_is_not_maths():
    assert latex("From $5 to $6, or $x$ and $ y $.") == r"From \$5 to \$6, or $x$ and $ y $."


def test_maths_may_touch_a_number():
    assert latex("$@$@ but $5-$6", -1, 2) == r"${-1}$2 but \$5-\$6"


def test_markdown_leaves_maths_alone():
    assert latex("$a*b*c_1$ and $d_2 |e|$") == "$a*b*c_1$ and $d_2 |e|$"


def test_a_decimal_comma_parts_entries_with_semicolons():
    assert latex("@", [0.5, -1.25], comma=True) == r"$(0{,}5;\,-1{,}25)$"
    assert latex("$(@, @)$", 0.5, 2, comma=True) == "$({0{,}5}; {2})$"


def test_a_string_stays_text():
    assert latex("@", r"\input{x} *a* $b$").startswith(r"\textbackslash{}input\{x\}")

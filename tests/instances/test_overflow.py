"""numpy's whole numbers never wrap around unnoticed, and helper modules follow the same rules."""

import pytest

from examgen.support.errors import ExamgenError
from support import instance, write

PART = "\n## Part (1 point)\nWhat?\n### Answer: `{}`"
DRAW = (
    "import numpy as np, math, functools\nv = draw.vector(12, 96, 96)\nA = draw.matrix(2, 2, 8, 8)"
)
WRAPPING = [
    "np.prod(v) / 10**20",
    "v.prod() % 7",
    "(v**11)[0] % 7",
    "v[0] ** 64",
    "2 ** v[0]",
    "pow(v[0], 64)",
    "np.power(2, 64)",
    "np.cumprod(v)[-1] % 7",
    "np.multiply.reduce(v) % 7",
    "np.prod(range(1, 70))",
    "np.linalg.matrix_power(A, 20)[0, 0]",
    "(A**11 @ A**11)[0, 0]",
    "np.einsum('ij,jk', A**11, A**11)[0, 0]",
    "functools.reduce(np.matmul, [A] * 20)[0, 0]",
    "functools.reduce(np.matmul, (A for _ in range(20)))[0, 0]",
    "list(map(np.prod, [v]))[0] % 7",
    "math.prod(v for _ in range(11))[0] % 7",
    "np.polyval(np.ones(12, dtype=int), v[0]) % 7",
    "np.vander(v)[0, 0] % 7",
    "(v << 62)[0]",
    "(v.astype(np.uint8) - np.uint8(97))[0]",
    "(-v.astype(np.uint16))[0]",
    "(v.astype(np.int8) * 2)[0]",
    "sum([v.astype(np.int8)] * 2)[0]",
    "np.diff(np.array([5, 3], dtype=np.uint32))[0]",
    "np.lcm.reduce(np.arange(1, 60)) % 7",
]


def stop(folder, *arguments, **blocks):
    with pytest.raises(ExamgenError, match="wrap around") as caught:
        instance(folder, *arguments, **blocks)
    return caught.value.line


@pytest.mark.parametrize("code", WRAPPING)
def test_a_step_inside_an_expression_stops_at_its_line(tmp_path, code):
    assert stop(tmp_path, PART.format("x"), DRAW, f"x = float({code})") == 7


@pytest.mark.parametrize(
    "code", ["v **= 11", "v[:2] *= 2**62", "w = v.astype('int8'); w += v", "n = 2; n **= v[0]"]
)
def test_a_change_in_place_stops_too(tmp_path, code):
    assert stop(tmp_path, PART.format(1), DRAW, code) == 7


@pytest.mark.parametrize("tag", ["np.prod(v) / 10**20", "v.prod() % 7", "v[0] ** 11 | round(2)"])
def test_a_text_tag_stops_at_its_line(tmp_path, tag):
    assert stop(tmp_path, f"@{{{tag}}}" + PART.format(1), DRAW) == 6


def test_a_helper_module_stops_at_the_line_that_calls_it(tmp_path):
    write(tmp_path / "questions" / "powers.py", "def last(v): return int((v**11)[0]) % 7")
    assert stop(tmp_path, PART.format("x"), DRAW, "import powers\nx = powers.last(v)") == 8


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("math.prod(v.tolist()) // 96**11", "96"),
        ("(v.astype(object) ** 11)[0] // 96**10", "96"),
        ("np.linalg.matrix_power(A, 3)[0, 0]", "2048"),
        ("v.astype(np.uint8).sum()", "1152"),
        ("(v + 104).astype(np.int8)[0]", "-56"),
        ("(~v.astype(np.uint8))[0]", "159"),
        ("np.zeros((2, 3), dtype=int).reshape(3, 2).shape[0]", "3"),
        ("np.argsort(-v)[:1].size + np.bincount(v)[96]", "13"),
    ],
)
def test_what_fits_keeps_its_value(tmp_path, code, key):
    assert instance(tmp_path, PART.format(code), DRAW).parts[0].answer == key


def test_checking_never_draws_a_second_time(tmp_path):
    start = "import numpy as np\nv = np.zeros(3, dtype=int)\n"
    checked = (
        "v[draw.integer(0, 2)] += 1\nw = np.apply_along_axis(lambda _: draw.integer(1, 9), 0, v)"
    )
    plain = "draw.integer(0, 2), draw.integer(1, 9)"
    last = "\nn = draw.integer(1, 10**9)"
    first, second = (instance(tmp_path, draw=start + code + last) for code in (checked, plain))
    assert first.givens["n"] == second.givens["n"]


def test_a_helper_rounds_and_walks_sets_as_the_question_does(tmp_path):
    helper = "def near(x): return round(x, ndigits=2)\ndef letters(): return {'c', 'a'} | set('db')"
    write(tmp_path / "questions" / "agreeing.py", helper)
    check = """
        import agreeing, sympy
        assert agreeing.near(0.125) == round(0.125, 2) == 0.13
        assert isinstance(agreeing.letters(), set) and isinstance(sympy.pi.atoms(), set)
    """
    made = instance(tmp_path, PART.format("''.join(agreeing.letters())"), check=check)
    assert made.parts[0].answer == "abcd"


def test_a_singular_matrix_is_caught_under_any_name(tmp_path):
    solve = "from numpy.linalg import det as volume\nimport numpy\nA = numpy.arange(1, 10) / 10"
    made = instance(tmp_path, PART.format("1e20 * volume(A.reshape(3, 3))"), solve=solve)
    assert made.parts[0].answer == "0"

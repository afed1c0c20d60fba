"""Every kind of failure is found, placed, and can be replayed."""

import shlex

import pytest

import examgen
from examgen.cli import main
from examgen.support import limits
from support import source, write

ASK = "## Part (1 point)\nWhat?\n### Answer: `{}`"
N = "n = draw.integer(1, 9)"
WIDE = "n = draw.integer(1, 10**6)"
ONLY_7 = "@{% if n == 7 %}\nTEXT\n@{% endif %}\n" + ASK.format("n")

# By id: the file, and the kind, line, and some words of its one failure.
FAULTY = {
    "syntax": (source(draw="n = ("), "file", 2, "SyntaxError"),
    "import": (source(draw="import no_such_module"), "file", 2, "no_such_module"),
    "sampled": (
        source(ASK.format("x"), WIDE + "\nrequire(n % 2)", "x = 1 / (n % 101)"),
        *("draw", 6, "ZeroDivisionError"),
    ),
    "one-in-2000": (
        source(
            ASK.format("x"),
            "a, b = draw.integer(1, 40), draw.integer(1, 50)",
            "x = a + b + (a == 37 and b == 41)",
            "assert x == b + a",
        ),
        *("draw", 8, "a check failed"),
    ),
    "one-in-2000-kept": (
        source(
            ASK.format("n"), "n = draw.integer(1, 6000)", "require(n % 3 == 0)", "assert n != 5997"
        ),
        *("draw", 8, "a check failed"),
    ),
    "infinite": (source(ASK.format("x"), N, "x = 1e308 * n"), "draw", 9, "inf"),
    "rubric": (source("## Part (2 points)\nWhy?\n### Rubric\n- (1) So."), "draw", 1, "adds up"),
    "never": (source(draw=N + "\nrequire(n > 9)"), "rare", 3, "rejected"),
    "seldom": (source(draw="n = draw.integer(1, 300)\nrequire(n < 3)"), "rare", 3, "1 draw in 150"),
    "name-in-text": (
        source("@{% if n < 0 %}@{nn}@{% endif %}\n" + ASK.format("n"), N),
        *("name", 4, "`nn`"),
    ),
    "name-in-python": (source(draw=N, solve="x = 1 if n else nope"), "name", 5, "`nope`"),
    "name-in-function": (source(solve="def f():\n    return nope"), "name", 3, "`nope`"),
    "name-hidden": (source(draw="_k = n = 1", solve="x = n or _k"), "name", 5, "`_k`"),
    "name-met": (source(draw=N, solve="x = nope"), "draw", 5, "`nope`"),
    "hash-seed": (
        source(draw="from letters import LETTERS\nc = draw.choice(list(LETTERS))"),
        *("repeat", 2, "same seed"),
    ),
    "clock": (source(draw="import time\nn = time.time_ns()"), "repeat", 2, "same seed"),
    "crash": (source(draw=N, solve="import os\nos._exit(3)"), "stopped", None, "crashed"),
    "latex": (source(ONLY_7.replace("TEXT", r"$\farc{1}{2}$"), N), "latex", 5, r"\farc"),
    "latex-in-key": (source(ASK.format(1) + "\n$\\farc$"), "latex", 4, r"\farc"),
    "borrowed-package": (source("$\\bm{x}$\n" + ASK.format(1)), "latex", 1, r"\bm"),
    "wide": (
        source("$$@{row}$$\n" + ASK.format("n"), N, "row = [[1000] * (40 if n == 7 else 2)]"),
        *("latex", 7, "wider"),
    ),
    "tall": (source("## Part (1 point, space 40cm)\nWhy?\n### Answer\nSo."), "latex", 2, "taller"),
    "tall-once": (
        source(
            "## Part (1 point)\n$$@{v | column}$$\n### Answer: `n`",
            N,
            "v = [1] * (70 if n == 7 else 2)",
        ),
        *("latex", 8, "taller"),
    ),
}
SOUND = {
    "good": source(ASK.format("n"), N),
    "package": "---\npackages: [bm]\n---\n" + source("$\\bm{x}$\n" + ASK.format(1)),
    "scopes": source(
        "@{% for i in xs %}@{i} @{loop.index} @{% endfor %}\n"
        "@{% if n %}@{% set k = 2 %}@{% endif %}@{k} @{len(xs)} @{pi | round(2) if not n else 1}\n"
        "@{% macro twice(y) %}@{2 * y}@{% endmacro %}@{twice(n)}\n"
        "@{% if absent is defined %}@{absent}@{% endif %}\n" + ASK.format("f()"),
        "from math import *\n" + N + "\ndef f():\n    return later + n",
        "later = 1\nxs = [j for j in range(n) if (m := j) >= 0]\n"
        "class C:\n    a: int = 1\n    b = a\n"
        "try:\n    pass\nexcept ValueError as error:\n    print(error)",
        "assert m == n - 1",
    ),
    "draws-in-a-loop": source(
        draw="a = b = draw.integer(1, 3)\nwhile a == b:\n    b = draw.integer(1, 3)"
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for id, text in {**{id: case[0] for id, case in FAULTY.items()}, **SOUND}.items():
        write(folder / "questions" / f"{id}.md", text)
    write(folder / "questions" / "letters.py", "LETTERS = sorted('abcdefghijk', key=hash)")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return folder, {checked.id: checked for checked in examgen.check(draws=600).questions}


@pytest.mark.parametrize("id", FAULTY)
def test_a_fault_is_named_at_its_line(course, id):
    _, kind, line, words = FAULTY[id]
    (failure,) = course[1][id].failures
    assert (failure.kind, failure.file, failure.line) == (kind, f"questions/{id}.md", line)
    assert words in failure.cause


@pytest.mark.parametrize("id", SOUND)
def test_a_sound_question_passes_among_faulty_ones(course, id):
    checked = course[1][id]
    assert checked.failures == ()
    assert checked.draws and checked.typeset


@pytest.mark.parametrize("id", ["sampled", "one-in-2000", "infinite", "latex", "wide"])
def test_the_replay_command_meets_the_same_fault(course, monkeypatch, capsys, id):
    monkeypatch.chdir(course[0])
    (failure,) = course[1][id].failures
    assert main(shlex.split(failure.replay)[1:]) == 1
    said = capsys.readouterr().err
    assert failure.cause in said and f"givens: {failure.givens}\n" in said


def test_a_part_that_is_too_tall_on_one_draw_names_that_draw(course):
    assert course[1]["tall-once"].failures[0].givens == "n=7"


def test_endless_work_is_stopped_and_named_in_python_and_in_c(here, monkeypatch):
    monkeypatch.setattr(limits, "QUESTION_SECONDS", 1)
    write(here / "questions/c.md", source(draw=N, solve="x = 9**9**9 if n == 7 else 1"))
    write(here / "questions/good.md", source(draw=N))
    write(here / "questions/python.md", source(draw=N, solve="while n == 7: pass"))
    in_c, good, in_python = examgen.check(jobs=1).questions
    assert good.failures == () and good.whole
    for checked, kind in (in_c, "stopped"), (in_python, "draw"):
        (failure,) = checked.failures
        assert (failure.kind, failure.line, failure.givens) == (kind, 5, "n=7")
        assert f"`{checked.id}` was still running" in failure.cause
        assert failure.replay.startswith(f"examgen show questions/{checked.id}.md")


def test_an_edit_during_the_check_is_not_taken_for_a_fault_of_the_question(here):
    edit = "with open(__file__, 'a') as _file:\n    _file.write(' ')"
    write(here / "questions/q.md", source(draw=edit))
    (failure,) = examgen.check().failures
    assert "changed during the check" in failure.cause

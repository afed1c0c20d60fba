import html
import re

import pytest
from exports.moodle_reader import GAP, Gap, read_moodle
from exports.samples import (
    MIXED,
    STATEMENTS,
    THREE_OF_FIVE,
    answering,
    colours,
    exported,
    inputs_of,
    save_png,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import examgen
from examgen.exports.lms.moodle import _in_gap
from support import exam, source, write


def imported(folder, questions, settings="variants: 2"):
    done = exported(folder, "moodle", questions, settings)
    return read_moodle(done.folder / "moodle.xml"), "\n".join(done.notes)


def one(folder, text, settings="variants: 1"):
    return imported(folder, {"q": text}, settings)[0][-1]


def test_parts_that_share_numbers_are_one_cloze_with_weights_in_proportion(here):
    questions, notes = imported(here, {"q": MIXED})
    assert [q.kind for q in questions] == ["cloze", "cloze", "essay", "essay"]
    for cloze in questions[:2]:
        n = inputs_of(cloze.stem)
        assert cloze.category == ["Quiz", "Q01ac (2.5 points)"]
        assert cloze.share(f"{3 * n}", f"{6 * n}") == 1
        assert cloze.share(f"{3 * n}", "1") == 1.5 / 2.5
        assert cloze.share(f"{n}", "1") == pytest.approx(0.5 / 2.5)
        assert cloze.gaps[0].mark(f"{n}")[1] == r"Counted one unit: \(\frac{1}{3}\) of them."
        assert "WORKED" in cloze.feedback and not re.search(f"WORKED|{3 * n}", cloze.stem)
    assert "Q01ac (2.5 points)" in notes and "q (b): a written answer" in notes


def test_a_written_part_is_an_essay_that_carries_its_own_givens_and_rubric(here):
    essay = one(here, MIXED)
    assert essay.grade == 2 and inputs_of(essay.stem) and "How many weights" in essay.stem
    assert "MODEL" in essay.for_grader and "CRITERION" in essay.for_grader
    assert not re.search("MODEL|CRITERION|Double", essay.stem)


def test_each_wrong_tick_cancels_a_right_one(here):
    cloze = one(here, THREE_OF_FIVE)
    shares = [cloze.share(ticks) for ticks in ("ABC", "AB", "ABD", "ABCDE", "DE")]
    assert shares == pytest.approx([1, 2 / 3, 1 / 3, 1 / 3, 0])
    assert "Select all that apply." in cloze.stem and "cancels a right one" in cloze.stem


def test_statements_earn_equal_shares(here):
    cloze = one(here, STATEMENTS)
    assert cloze.share("True", "False", "True") == 1
    assert cloze.share("True", "True", "True") == pytest.approx(2 / 3)
    assert cloze.gaps[1].mark("True") == (0, "REASON given.") and "equal share" in cloze.stem


def test_boxes_and_cells_earn_equal_shares(here):
    cloze = one(here, answering('{"$W$": [[1, 2], [3, 4]], "$b$": 5, "ok": True}', "3 points"))
    assert cloze.share("1", "2", "3", "4", "5", "True") == 1
    assert cloze.share("0", "0", "0", "0", "5", "False") == pytest.approx(1 / 6)


def test_a_mistake_in_several_gaps_earns_its_own_points_in_all(here):
    cloze = one(
        here, answering("[1, 2, 3, 4]", "4 points", "### Mistake (3 points): `[1, 2, 0, 0]`")
    )
    assert cloze.share("1", "2", "0", "0") == pytest.approx(3 / 4)


@pytest.mark.parametrize(
    ("answer", "brackets", "right", "wrong"),
    [
        ("0.7", "1 point, tolerance 0.1", ["0.6", "0.8"], ["0.81"]),
        ("Fraction(1, 3)", "1 point", ["0.3333", "0.33333"], ["0.333", "0.3334"]),
        ("Fraction(1, 32)", "1 point", ["0.03125", "0.0313"], ["0.031"]),
        ("0.1 * 0.25**6", "1 point", ["2.44e-5", "0.000024414"], ["0"]),
        ("-2.675", "1 point, places 2", ["-2.68", "-2.675"], ["2.68", "-2.685"]),
        ("5 / 902", "1 point, tolerance 1%", ["0.00556", "0.005543"], ["0.00545"]),
        ("'Aa'", "1 point", ["Aa"], ["aa"]),
        ("'Paris'", "1 point, match case", ["Paris"], ["paris"]),
        ("'a*b {c} #1 & <d>'", "1 point, any case", ["A*B {c} #1 & <d>"], ["axxb {c} #1 & <d>"]),
    ],
)
def test_a_gap_accepts_what_the_key_accepts(here, answer, brackets, right, wrong):
    cloze = one(here, answering(answer, brackets))
    assert [cloze.share(r) for r in right + wrong] == [1] * len(right) + [0] * len(wrong)


def test_an_exact_constant_is_a_number(here):
    assert one(here, answering("sp.sqrt(2) / 2", solve="import sympy as sp")).share("0.7071") == 1


@pytest.mark.parametrize(
    ("answer", "brackets", "why"),
    [
        ("sp.Symbol('x') + 1", "1 point", "symbolic"),
        ("[1, 2]", "1 point, any order", "any order"),
        ("7", "1 point, manual", "several answers"),
        ("7", "1 point, accept odd", "several answers"),
        ("'a~b'", "1 point", "cannot compare"),
        ("3**40", "1 point", "digits"),
    ],
)
def test_what_moodle_cannot_mark_is_an_essay_and_the_summary_says_why(here, answer, brackets, why):
    text = answering(answer, brackets, solve="import sympy as sp\nodd = lambda n: n % 2")
    questions, notes = imported(here, {"q": text})
    assert {q.kind for q in questions} == {"essay"} and "Answer" in questions[0].for_grader
    assert why in notes and why in (here / "out/moodle-notes.txt").read_text()


def test_maths_in_options_and_gap_syntax_in_the_text_survive(here):
    body = r"""
    Code: `{#1} {1:NM:=5} ]]>` and @{"\x0c"}.
    ## Part (1 point)
    Which?
    - [x] $\frac{1}{2}$ {last}
    - [ ] $\{a<b\} ~ \begin{pmatrix} 1 & 2 \end{pmatrix}$ {last}
    - [ ] =50% #1 {last}
    """
    (gap,) = one(here, source(body)).gaps
    assert list(map(html.unescape, gap.options)) == [
        r"A. \(\frac{1}{2}\)",
        r"B. \(\{a<b\} ~ \begin{pmatrix} 1 & 2 \end{pmatrix}\)",
        "C. =50% #1",
    ]


@settings(derandomize=True, max_examples=300, database=None)
@given(st.lists(st.sampled_from([*"a\\{}#~=%&<;: ", "&amp;", "\\}"]), min_size=1).map("".join))
def test_any_text_comes_back_out_of_a_gap(text):
    inside = _in_gap(html.escape(text, quote=False))
    gap = Gap(*GAP.fullmatch(f"{{1:MCV:={inside}#{inside}~%0%{inside}}}").groups())
    assert [html.unescape(t) for t in (*gap.options, gap.alternatives[0][2])] == [text] * 3


def test_images_figures_and_raw_latex_are_embedded_where_they_are_used(here):
    red, blue = (save_png(here / f"questions/{name}.png", name) for name in ("red", "blue"))
    body = r"""
    @{plot}

    ```{=latex}
    \tikz\fill[green] (0,0) rectangle (@{n},1);
    ```
    ## Part (1 point)
    Which?
    - [x] ![a red one](red.png)
    - [ ] none
    ### Answer
    ![a blue one](blue.png)
    """
    solve = "from examgen.figures import Plot\nplot = Plot(x=(0, 1), y=(0, 1), alt='Two axes')"
    cloze = one(here, source(body, draw="n = 2", solve=solve))
    figure, drawing, option = cloze.files["questiontext"].values()
    assert (0, 0, 0) in colours(figure) and (0, 255, 0) in colours(drawing) and option == red
    assert list(cloze.files["generalfeedback"].values()) == [red, blue]
    assert 'alt="Two axes"' in cloze.stem and cloze.gaps[0].options == ["A", "B"]


def test_a_pdf_image_and_a_formula_in_another_script_become_png(here):
    save_png(here / "questions/red.pdf", "red")
    text = "![red](red.pdf)\n\n$\\mathring{a}\\text{李明}$\n\n" + answering("1")
    image, formula = one(here, text).files["questiontext"].values()
    assert all(r > 200 > g + b for r, g, b in colours(image)) and (0, 0, 0) in colours(formula)


def test_a_command_of_the_preamble_is_typeset_since_mathjax_lacks_it(here):
    text = source("$x \\in \\R$ and $y$.\n## Part (1 point)\nWhat?\n### Answer: `1`")
    cloze = one(here, text, "variants: 1\npreamble: \\newcommand{\\R}{\\mathbb{R}}")
    assert len(cloze.files["questiontext"]) == 1 and r"\(y\)" in cloze.stem


def test_bad_latex_is_reported_at_its_line_and_nothing_is_written(here):
    text = source("Fine.\n\n$\\farc{1}{2}$\n## Part (1 point)\nWhat?\n### Answer: `1`")
    with pytest.raises(examgen.ExamgenError, match=r"q\.md:3: LaTeX: unknown command \\farc"):
        one(here, text)
    assert not (here / "out").exists()


def test_no_tex_is_needed_without_figures(here, monkeypatch):
    monkeypatch.setenv("PATH", str(here))
    save_png(here / "questions/red.png", "red")
    assert one(here, "![red](red.png)\n\n" + answering("1")).share("1") == 1


def test_instructions_and_the_language_reach_students(here):
    exam(here, {"q": answering("1 / 3", "1 point, places 2")})
    text = """
    title: A/B & <C>
    seed: 1
    language: de
    instructions: Keine Hilfsmittel.
    sections: [{instructions: Logs sind natürlich., questions: [q]}]
    """
    done = examgen.export(write(here / "exam.yaml", text), "moodle", variants=1)
    about, cloze = read_moodle(done.folder / "moodle.xml")
    assert about.kind == "description" and "Keine Hilfsmittel." in about.stem
    assert cloze.category[0] == "A/B & <C>" and cloze.share("0.33") == 1
    assert all(word in cloze.stem for word in ("natürlich", "Dezimalzahlen", " 2 "))


def pool(folder, texts, entry):
    exam(folder, texts)
    path = write(folder / "exam.yaml", f"seed: 1\nvariants: 12\nquestions: [{entry}]")
    done = examgen.export(path, "moodle")
    categories = {}
    for question in read_moodle(done.folder / "moodle.xml"):
        categories.setdefault(question.category[1], set()).add(
            (question.name.split()[1], question.kind)
        )
    return list(categories.values()), "\n".join(done.notes)


def test_a_pool_is_dealt_out_so_that_no_student_draws_a_question_twice(here):
    texts = {f"pool/{name}": answering("1") for name in "abcde"}
    (first, second), _ = pool(here, texts, "{pick: 2, from: pool}")
    assert not first & second and len(first | second) == 5


def test_a_pool_whose_questions_split_differently_keeps_its_total(here):
    texts = {"pool/mixed": MIXED, "pool/plain": answering("1")}
    categories, notes = pool(here, texts, "{pick: 1, from: pool, points: 9}")
    assert categories == [{("pool/mixed", "essay"), ("pool/plain", "cloze")}]
    assert "pool/mixed (a, c): its pool" in notes


def test_each_entry_has_its_own_tolerance(here):
    cloze = one(here, answering("[1234.5, 0.012345]", "2 points, significant 3"))
    assert (cloze.share("1234", "0.01234"), cloze.share("1230", "-3")) == (1, 0.5)
    assert "5, 0.00005)" in cloze.feedback

import re

import pytest
from exports.canvas_reader import read_canvas
from exports.samples import (
    MIXED,
    STATEMENTS,
    THREE_OF_FIVE,
    answering,
    exported,
    inputs_of,
    save_png,
)

import examgen
from support import source


def imported(folder, text, settings="variants: 2"):
    done = exported(folder, "canvas", {"q": text}, settings)
    return read_canvas(done.folder / "canvas.zip"), "\n".join(done.notes)


def one(folder, text, settings="variants: 1"):
    quiz, notes = imported(folder, text, settings)
    return quiz.groups[0].items[0], notes


def test_each_part_is_a_group_whose_items_stand_alone(here):
    quiz, notes = imported(here, MIXED, "variants: 3\nminutes: 45\ninstructions: No *notes*.")
    assert [(g.points, len(g.items), g.items[0].kind) for g in quiz.groups] == [
        (1.5, 3, "numerical"),
        (2, 3, "essay"),
        (1, 3, "numerical"),
    ]
    for item in quiz.groups[2].items:
        n = inputs_of(item.stem)
        assert "How many weights do 3 units have?" in item.stem and str(3 * n) not in item.stem
        assert (item.share(f"{6 * n}"), item.share(f"{6 * n + 1}")) == (1, 0)
    essay = quiz.groups[1].items[0]
    assert "CRITERION" in essay.feedback["general_fb"] and "MODEL" not in essay.stem
    assert "q (b): a written answer" in notes and "known mistake: q (a)" in notes
    assert quiz.settings["description"] == "<p>No <em>notes</em>.</p>"
    assert (quiz.settings["time_limit"], quiz.settings["points_possible"]) == ("45", "4.5")
    assert quiz.settings["hide_results"] == "always"


@pytest.mark.parametrize(
    ("answer", "brackets", "right", "wrong"),
    [
        ("0.00003", "1 point", 0.00003, 0.00004),
        ("0.1 * 0.25**6", "1 point", 0.0000244, 0.0000245),
        ("0.123456", "1 point, places 6", 0.123456, 0.123458),
        ("-2e-11", "1 point", -2e-11, 0),
    ],
)
def test_a_small_answer_is_scaled_so_that_rounding_cannot_spoil_it(
    here, answer, brackets, right, wrong
):
    item, notes = one(here, answering(answer, brackets))
    factor = 10 ** int(re.search(r"Multiply your answer by \\\(10\^\{(\d+)\}", item.stem)[1])
    assert [item.share(f"{value * factor:.8f}") for value in (right, wrong, 0)] == [1, 0, 0]
    assert "scale a small answer: q (a)" in notes


def test_an_ordinary_answer_is_not_scaled(here):
    item, _ = one(here, answering("Fraction(2, 3)"))
    assert "Multiply" not in item.stem and "4 decimal places" in item.stem
    assert [item.share(typed) for typed in ("0.6667", "0.666666", "0.6666")] == [1, 1, 0]


def test_blanks_list_the_ways_of_typing_a_right_number(here):
    item, notes = one(here, answering("[Fraction(1, 2), Fraction(-1, 3), 2]"))
    for typed in ("0.5 -0.3333 2", ".5 -.33333 2.0", "1/2 −1/3 2.0000", "0.50 −0.3333 2"):
        assert item.share(*typed.split()) == 1
    assert item.share("0.51", "-0.333", "2") == pytest.approx(1 / 3)
    assert "blank by blank" in notes


def test_blanks_take_the_decimal_comma_of_a_german_exam(here):
    item, _ = one(here, answering("[0.5, -1.25]"), "variants: 1\nlanguage: de")
    assert item.share("0,5", "-1,25") == item.share("0.5", "-1.25") == 1


def test_blanks_follow_significant_digits(here):
    item, _ = one(here, answering("[123.456, 678.91]", "1 point, significant 3"))
    assert (item.share("123", "679"), item.share("124", "678")) == (1, 0)


def test_several_numbers_with_a_wide_tolerance_are_left_to_a_person(here):
    item, notes = one(here, answering("[0.5, 0.25]", "1 point, tolerance 0.1"))
    assert item.kind == "essay" and "no tolerance" in notes


def test_choices_are_marked_by_the_covers_rules(here):
    ticks, _ = one(here, THREE_OF_FIVE)
    assert [ticks.share(t) for t in ("ABC", "ABD", "DE")] == pytest.approx([1, 1 / 3, 0])
    statements, _ = one(here, STATEMENTS)
    assert statements.share("True", "True", "True") == pytest.approx(2 / 3)
    assert r"\(2 &lt; 1\)" in statements.stem and "REASON" in statements.feedback["general_fb"]


def test_a_distractor_brings_its_note(here):
    item, _ = one(here, answering("3", "1 point, choices 2", "### Mistake: `4`\nOne too many."))
    letters = {text[-1]: text[0] for text in item.lists[None].values()}
    assert (item.share(letters["3"]), item.share(letters["4"])) == (1, 0)
    assert item.feedback[f"{letters['4']}_fb"] == "One too many."


def test_words_and_truth_values_are_marked(here):
    assert one(here, answering("'Saddle point'"))[0].share(" saddle point") == 1
    truth, _ = one(here, answering("False"))
    assert (truth.share("False"), truth.share("True")) == (1, 0)


def test_an_image_is_packed_once_and_listed_in_the_manifest(here):
    red = save_png(here / "questions/red.png", "red")
    quiz, notes = imported(here, "![red](red.png)\n\n" + answering("1"))
    assert list(quiz.images.values()) == [red] and "folder" not in notes


def test_idents_differ_between_exams_and_repeat_for_the_same_one(here):
    first, again, other = (
        imported(here, MIXED, settings)[0].groups[0].items[0].ident
        for settings in ("variants: 1", "variants: 1", "variants: 1\ncourse: Other")
    )
    assert first == again != other


def test_a_text_that_canvas_would_replace_by_an_error_is_refused(here):
    with pytest.raises(examgen.ExamgenError, match=r"q \(a\) is too long for Canvas"):
        one(here, source("word " * 4000 + "\n## Part (1 point)\nWhat?\n### Answer: `1`"))

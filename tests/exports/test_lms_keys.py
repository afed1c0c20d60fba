"""An LMS marks as `grade` does, or leaves the part to a person."""

import pytest
from exports.canvas_reader import read_canvas
from exports.moodle_reader import read_moodle
from exports.samples import answering, exported


def in_moodle(folder, text):
    done = exported(folder, "moodle", {"q": text}, "variants: 1")
    return read_moodle(done.folder / "moodle.xml")[-1]


@pytest.mark.parametrize(
    ("answer", "setting", "moodle"),
    [
        ("'Aa'", "", "cloze"),
        ("'X.T @ R'", "code", "essay"),
        ("Fraction(1, 3)", "form fraction", "essay"),
        ("'∞'", "", "essay"),
        ("1 + 2j", "", "essay"),
    ],
)
def test_what_an_lms_cannot_tell_is_marked_by_hand(here, answer, setting, moodle):
    text = answering(answer, f"1 point, {setting}")
    assert in_moodle(here / "a", text).kind == moodle
    done = exported(here / "b", "canvas", {"q": text}, "variants: 1")
    assert read_canvas(done.folder / "canvas.zip").groups[0].items[0].kind == "essay"


def test_of_two_mistakes_with_one_value_moodle_pays_the_best(here):
    mistakes = "### Mistake: `4`\nDoubled.\n### Mistake (1 point): `2**2`\nSquared."
    assert in_moodle(here, answering("6", "2 points", mistakes)).share("4") == 0.5

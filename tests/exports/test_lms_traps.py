"""What Moodle and Canvas would otherwise do to ordinary questions."""

import html
import io
import re
from random import Random

from exports.canvas_reader import read_canvas
from exports.moodle_reader import read_moodle
from exports.samples import answering, exported
from PIL import Image

from examgen.exports.lms import moodle
from examgen.exports.lms.moodle_text import _EMOTICONS, without_emoticons
from support import source


def in_moodle(folder, text, variants=1):
    done = exported(folder, "moodle", {"q": text}, f"variants: {variants}")
    return read_moodle(done.folder / "moodle.xml")


def test_no_emoticon_is_left_and_the_text_is_the_same():
    random = Random(1)
    for _ in range(500):
        text = "".join(random.choices([*_EMOTICONS, "-)", "&lt;", "(", ")", "8"], k=4))
        safe = without_emoticons(text)
        assert html.unescape(safe) == html.unescape(text)
        assert not any(emoticon in safe for emoticon in _EMOTICONS)


def test_text_options_and_feedback_have_no_emoticons_but_typed_answers_stay(here):
    body = """
        It takes O(n) and $p(y)$.
        ## Part (1 point)
        Which?
        - [x] `len(y)` {last}
          > As in f(h).
        - [ ] `sum(h)` {last}
        ## Part (1 point)
        Name it.
        ### Answer: `"option (n)"`
        """
    (cloze,) = in_moodle(here, source(body))
    shown = cloze.stem + cloze.feedback + str(cloze.gaps[0].alternatives)
    assert not re.search(r"\([nyh]\)", shown) and "len(y)" in html.unescape(shown)
    assert cloze.share("A", "option (n)") == 1


def test_all_gaps_are_equally_wide(here):
    values = ["2", "-1 / 700", "1.234e-19", "6.022e23", "'yes'", "'backpropagation'"]
    body = "".join(f"## Part (1 point)\nWhat?\n### Answer: `{value}`\n" for value in values)
    (cloze,) = in_moodle(here, source(body))
    widths = {max(len(answer.split(":")[0]) for answer in gap.options) for gap in cloze.gaps}
    assert widths == {20}
    assert cloze.share("2", "-0.0014", "1.234e-19", "6.022e23", "yes", "backpropagation") == 1


def test_a_photo_is_made_small_and_a_large_export_is_split(here, monkeypatch):
    (here / "questions").mkdir()
    Image.frombytes("RGB", (1000, 1000), Random(1).randbytes(3_000_000)).save(
        here / "questions/p.png"
    )
    monkeypatch.setattr(moodle, "_MAX_FILE", 500_000)
    text = answering(1).replace("What?", "![Noise](p.png){width=6cm}")
    done = exported(here, "moodle", {"q": text}, "variants: 12")
    files = list(done.folder.glob("*.xml"))
    questions = [question for file in files for question in read_moodle(file)]
    assert len(questions) == 12 and len({tuple(q.category) for q in questions}) == 1
    assert all(file.stat().st_size < 501_000 for file in files) and "moodle-2" in str(done.notes)
    (photo,) = questions[0].files["questiontext"].values()
    assert len(photo) <= 100_000 and Image.open(io.BytesIO(photo)).width > 255


def test_work_from_a_rounded_answer_is_right_as_on_paper(here):
    answers = ["s", "t", "10 * t", "[t, 1]"]
    body = "".join(f"## Part (1 point, places 2)\nWhat?\n### Answer: `{a}`\n" for a in answers)
    text = source(body, solve="import math\ns = 1 / (1 + math.exp(-3))\nt = 40 * s * (1 - s)")
    (cloze,) = in_moodle(here, text)
    done = exported(here, "canvas", {"q": text}, "variants: 1")
    items = [group.items[0] for group in read_canvas(done.folder / "canvas.zip").groups]
    for t, tenfold in (("1.81", "18.07"), ("1.81", "18.10"), ("1.90", "19.00"), ("1.79", "17.9")):
        assert cloze.share("0.95", t, tenfold, t, "1") == 1
        assert items[1].share(t) == items[2].share(tenfold) == items[3].share(t, "1") == 1
    assert cloze.gaps[1].mark("1.85")[0] == items[1].share("1.85") == 0

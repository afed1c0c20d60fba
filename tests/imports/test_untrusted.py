"""Text from an imported file stays text."""

import html
import random
import re
import zipfile

import pytest

from examgen.imports import allowed_tex, formulas, reading, writer
from examgen.imports.html_text import from_html
from examgen.imports.model import Answer, Choice, Found, Option, Part, Place, Question, Value
from examgen.instances.make import draw_instance
from examgen.questions.parse import parse_question
from examgen.support.errors import ExamgenError
from examgen.text.plain import to_plain
from support import write

PIECES = [
    *("@{7*191}", "@", "{", "}", "@{% if 1 %}", "@{#", "#}", "<!--", "-->", "{last}", "::"),
    *("## Part (9 points)", "### Answer", "- [x] a", "[x]", "-", "---", "> b", "1.", "%", "#"),
    *("```python draw", "```", "~~~", "```{=latex}", "`", "'", '"', "$", "$$", "*", "_", "|"),
    *(r"\input{notes}", "\\", "input", "^^5c", r"\includegraphics{a}", "![a](b.png)", "!", "["),
    *("Answer: 4", "word", " ", "\n", "\n", "\u200b", "\ue003", "title: x"),
]
WRAPS = ["{}", "{}", "<p>{}</p>", "<pre>{}</pre>", "<code>{}</code>", "<b>{}</b>", "{}<br>"]
WRAPS += ["<ul><li>{}</li></ul>", "<span>{}</span>", r"\({}\)"]


@pytest.mark.parametrize("seed", [0, 2, 5, 7])
def test_no_text_changes_the_structure_of_its_file(tmp_path, seed):
    chance = random.Random(seed)

    def raw():
        return "".join(chance.choices(PIECES, k=chance.randint(1, 4)))

    def text(end):
        pieces = (chance.choice(WRAPS).format(html.escape(raw())) for _ in range(3))
        return from_html("".join(pieces) + end, question, lambda _: None)

    for _ in range(100):
        question, word = Question(Place("a"), category=raw()), raw() + "z"
        options = [Option(text("one"), 1, text("")), Option(text("two"), 0)]
        question.parts = [
            Part(Choice(options), 1, text(""), text("")),
            Part(Value([Answer(word)]), 2, text("")),
        ]
        source = writer.draft(question).text(question)
        parsed = parse_question(source, tmp_path / "q.md", "q")
        assert not parsed.program.blocks, source
        try:
            first, second = draw_instance(parsed, "1", "001").parts
        except ExamgenError as error:
            pytest.fail(f"{error}\n{source}")
        assert (first.points, second.points, len(first.options)) == (1, 2, 2), source
        assert "one" in html.unescape(next(to_plain(o.text) for o in first.options if o.right)), (
            source
        )
        texts = (first.prompt, first.solution, second.prompt, *(o.text for o in first.options))
        assert "1337" not in "".join(map(to_plain, texts)), source
        assert not any(value.image for text in texts for value in text.values), source


@pytest.mark.parametrize(
    "tex",
    [r"\input{a}", "^^5cinput", r"\begin{input}", r"\csname a\endcsname", "\\in\u200dput", r"\def"],
)
def test_commands_outside_the_list_are_found(tex):
    assert allowed_tex.forbidden(rf"\frac{{1}}{{2}} {tex}")


def test_a_drawing_may_plot_a_formula_but_no_file():
    assert not allowed_tex.forbidden_in_drawing(r"\foreach \x in {1,2} \draw plot (\x,1);")
    assert allowed_tex.forbidden_in_drawing(r"\draw p lot f ile {notes};")
    assert allowed_tex.forbidden_in_drawing(r"\foreach \x in {lo} \draw p\x t file {notes};")


def test_latex_takes_no_text_from_other_files(here):
    write(here / "outside.tex", r"\question Private words")
    write(here / "in/notes.tex", "Private words")
    write(here / "in/more.tex", r"\question More?")
    (here / "in/link.tex").symlink_to(here / "outside.tex")
    names = ("../outside", here / "outside.tex", "notes", "link", "more")
    write(here / "in/a.tex", "".join(rf"\question A \input{{{name}}}" for name in names))
    reading.read(here / "in/a.tex", found := Found())
    assert "Private" not in repr(found) and "More?" in repr(found)
    assert [question.unfit for question in found.questions] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("source", "python"),
    [
        ("-{a}**2 - ({a} - 1)", "-a ** 2 - (a - 1)"),
        ("{a} / (2 * pi())", "a / (2 * math.pi)"),
        ("pow(-2, {a})", "math.pow(-2, a)"),
    ],
)
def test_formulas_are_written_anew(source, python):
    assert formulas.translate(source, {"a": "a"}, "moodle").python == python


@pytest.mark.parametrize("source", ["open('a')", "{a}.real", "{a}^2", "{b}", "(1", "1; 2"])
def test_anything_else_is_no_formula(source):
    with pytest.raises(ExamgenError, match=re.escape("cannot be read")):
        formulas.translate(source, {"a": "a"}, "moodle")


def test_a_zip_gives_the_text_of_its_own_files(here):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("exam/a.tex", r"\documentclass{exam}\question \input{exam/body}")
        archive.writestr("exam/body.tex", "Why?")
    reading.read(here / "a.zip", found := Found())
    assert [question.parts[0].prompt for question in found.questions] == ["Why?"]

"""A printable sheet for each student, with nothing of anyone else's on it."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from examgen.errors import clip
from examgen.exams.student import Student
from examgen.exports.keys import answer_html, truth
from examgen.grading.model import Marked, Result
from examgen.grading.pages import Pages, template
from examgen.grading.results import Results

_SHOWN = 300  # characters of a response


class Line(NamedTuple):
    column: str
    verdict: str
    response: str
    key: Markup
    notes: list[str]
    points: str


def feedback_sheets(results: Results, pages: Pages) -> dict[str, str]:
    writer = _Writer(pages, results.out_of)
    sheets, taken = {}, set()
    for result in (result for result in results.all if result.parts):
        stem = Student(result.who).file_stem
        while stem.casefold() in taken:  # an id may be the same as a nameless row's variant
            stem += "+"
        taken.add(stem.casefold())
        sheets[f"feedback/{stem}.html"] = writer.sheet(result)
    return sheets


class _Writer:
    def __init__(self, pages: Pages, out_of: float) -> None:
        self.pages, language = pages, pages.language
        self.say = language.words
        self.language, self.out_of = language, out_of
        self.number = lru_cache(None)(language.number)
        self.title = lru_cache(None)(lambda source: Markup(pages.inline(source)))

    def sheet(self, result: Result) -> str:
        questions = [
            (self.title(parts[0].instance.title), list(map(self.line, parts)))
            for _, group in groupby(result.parts, key=lambda marked: marked.slot)
            for parts in [list(group)]
        ]
        earned = round(sum(marked.mark.points for marked in result.parts), 6)
        return template("feedback.html.j2").render(
            say=self.say,
            language=self.language.code,
            result=result,
            date=self.language.date(result.paper.cover.date),
            total=f"{self.number(result.total or 0)} / {self.number(self.out_of)}",
            scaled=earned != result.total,
            questions=questions,
        )

    def line(self, marked: Marked) -> Line:
        part, mark = marked.part, marked.mark
        notes: list[str] = [self.say[f"is_{mark.verdict}"]] if mark.verdict in _EXPLAINED else []
        for slip in mark.slips:
            if slip.note:
                letter = next((o.letter for o in part.options if o.text is slip.option), "")
                notes.append(_lettered(letter, self.pages.html(slip.note, marked)))
        if mark.note:
            notes.append(mark.note)
        earned = "–" if mark.pending else self.number(mark.points)
        by_person = part.manual or part.kind == "written"
        return Line(
            marked.column,
            mark.verdict if mark.points < part.points or mark.pending else "right",
            "" if by_person else clip(marked.response, _SHOWN),
            self.key(marked),
            notes,
            "–" if mark.verdict == "dropped" else f"{earned} / {self.number(part.points)}",
        )

    def key(self, marked: Marked) -> Markup:
        part, pages = marked.part, self.pages
        if part.kind == "written":
            texts = [part.solution] if part.solution else [line.text for line in part.rubric]
            return Markup().join(pages.html(text, marked) for text in texts)
        if part.kind == "true/false":
            said = (f"{option.letter}: {truth(option.right, pages)}" for option in part.options)
            return Markup(", ".join(said))
        if part.options:
            right = (option for option in part.options if option.right)
            return Markup().join(_lettered(o.letter, pages.html(o.text, marked)) for o in right)
        pages.pictures.subject = "", marked.instance
        return Markup("<br>".join(answer_html(answer, pages, part.unit) for answer in part.answers))


_EXPLAINED = ("carried", "accepted", "full_marks", "dropped", "review", "unmarked")


def _lettered(letter: str, text: str) -> Markup:
    if not letter:
        return Markup("{}").format(text)
    return Markup('<div class="option"><b>{}</b><div>{}</div></div>').format(letter, text)

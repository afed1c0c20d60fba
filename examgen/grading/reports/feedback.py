"""A printable feedback sheet for each student, with no data about other students."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, assert_never

from markupsafe import Markup

from examgen.grading.reports.medium import ReportMedium, template
from examgen.grading.results import Results
from examgen.html.keys import answer_html, truth
from examgen.model.marks import Marked, Result
from examgen.model.parts import (
    Matching,
    Ordering,
    SelectAll,
    SingleChoice,
    TrueFalse,
    ValuePart,
    WrittenPart,
)
from examgen.model.student import Student
from examgen.support.errors import clip

_SHOWN = 300  # characters of a response


class Line(NamedTuple):
    column: str
    verdict: str
    response: str
    key: Markup
    notes: list[str]
    points: str


def feedback_sheets(results: Results, medium: ReportMedium) -> dict[str, str]:
    writer = _Writer(medium, results.out_of)
    sheets, taken = {}, set()
    for result in (result for result in results.all if result.parts):
        stem = Student(result.who).file_stem
        while stem.casefold() in taken:  # an id may be the same as a nameless row's variant
            stem += "+"
        taken.add(stem.casefold())
        sheets[f"feedback/{stem}.html"] = writer.sheet(result)
    return sheets


class _Writer:
    def __init__(self, medium: ReportMedium, out_of: float) -> None:
        self.medium, self.language, self.say = medium, medium.language, medium.words
        self.out_of, self.number = out_of, lru_cache(None)(medium.language.number)
        self.title = lru_cache(None)(lambda source: Markup(medium.inline(source)))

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
                notes.append(_lettered(letter, self.medium.html(slip.note, marked)))
        if mark.note:
            notes.append(mark.note)
        earned = "–" if mark.pending else self.number(mark.points)
        return Line(
            marked.column,
            mark.verdict if mark.points < part.points or mark.pending else "right",
            "" if part.marked_by_hand else clip(marked.response, _SHOWN),
            self.key(marked),
            notes,
            "–" if mark.verdict == "dropped" else f"{earned} / {self.number(part.points)}",
        )

    def key(self, marked: Marked) -> Markup:
        part, medium = marked.part, self.medium
        match part:
            case ValuePart():
                medium.pictures.subject = "", marked.instance
                return Markup("<br>".join(answer_html(a, medium, part.unit) for a in part.answers))
            case SingleChoice() | SelectAll():
                right = (option for option in part.options if option.right)
                return Markup().join(
                    _lettered(o.letter, medium.html(o.text, marked)) for o in right
                )
            case TrueFalse():
                said = (
                    f"{option.letter}: {truth(option.right, medium)}" for option in part.options
                )
                return Markup(", ".join(said))
            case Matching() | Ordering():
                return Markup().join(
                    _lettered(f"{at} {row.letter}", medium.html(part.partner(row).text, marked))
                    for at, row in enumerate(part.rows, start=1)
                )
            case WrittenPart():
                texts = [part.solution] if part.solution else [line.text for line in part.rubric]
                return Markup().join(medium.html(text, marked) for text in texts)
            case _:
                assert_never(part)


_EXPLAINED = ("carried", "accepted", "full_marks", "dropped", "review", "unmarked")


def _lettered(letter: str, text: str) -> Markup:
    if not letter:
        return Markup("{}").format(text)
    return Markup('<div class="option"><b>{}</b><div>{}</div></div>').format(letter, text)

"""A printable feedback sheet for each student, with no data about other students."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from examgen.grading.reports.medium import ReportMedium, key_of, template
from examgen.grading.results import Results
from examgen.html.keys import above_html, truth
from examgen.model.marks import Marked, Result
from examgen.model.parts import Part, TrueFalse
from examgen.model.student import Student
from examgen.support.errors import clip

_SHOWN = 300  # characters of a response


class Item(NamedTuple):
    """An option, a statement or a row."""

    label: str
    text: Markup
    verdict: str  # whether it is right or true


class Printed(NamedTuple):
    """What all students with the same part see."""

    above: Markup
    prompt: Markup
    listed: list[Item]
    key: Markup
    solution: Markup
    rubric: list[tuple[str, Markup]]


class Line(NamedTuple):
    column: str
    printed: Printed
    verdict: str
    response: str
    notes: list[str]
    ticks: tuple[int, ...]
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
        self._printed: dict[int, Printed] = {}

    def sheet(self, result: Result) -> str:
        questions = [
            (
                self.title(parts[0].instance.title),
                self.medium.html(parts[0].instance.stem, parts[0]),
                list(map(self.line, parts)),
            )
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
        for mistake in mark.mistakes_made:
            if mistake.note:
                letter = next((o.letter for o in part.options if o.text is mistake.option), "")
                notes.append(_lettered(letter, self.medium.html(mistake.note, marked)))
        if mark.verdict == "accepted" and not mark.points:
            notes = [self.say["is_by_hand"]]
        if mark.note:
            notes.append(mark.note)
        earned = "–" if mark.pending else self.number(mark.points)
        return Line(
            marked.column,
            self.printed(marked),
            mark.verdict if mark.points < part.points or mark.pending else "right",
            "" if part.marked_by_hand else clip(marked.response, _SHOWN),
            notes,
            mark.ticks,
            "–" if mark.verdict == "dropped" else f"{earned} / {self.number(part.points)}",
        )

    def printed(self, marked: Marked) -> Printed:
        part, medium = marked.part, self.medium
        if id(part) not in self._printed:
            prompt = medium.html(part.prompt, marked)
            rubric = part.rubric if part.marked_by_hand else ()
            self._printed[id(part)] = Printed(
                Markup(above_html(part, marked.instance, medium)),
                prompt,
                self._items(part),
                key_of(marked, medium),
                medium.html(part.solution, marked),
                [(self.number(line.points), Markup(medium.inline(line.text))) for line in rubric],
            )
        return self._printed[id(part)]

    def _items(self, part: Part) -> list[Item]:
        inline, judged = self.medium.inline, isinstance(part, TrueFalse)
        rows = enumerate(part.rows, start=1)
        items = [Item(str(at), Markup(inline(row.text)), "") for at, row in rows if row.text]
        for option in part.options:
            verdict = Markup(truth(option.right, self.medium)) if judged else "✓" * option.right
            items.append(Item(option.letter, Markup(inline(option.text)), verdict))
        return items


_EXPLAINED = ("carried", "accepted", "by_hand", "full_marks", "dropped", "review", "unmarked")


def _lettered(letter: str, text: str) -> Markup:
    if not letter:
        return Markup("{}").format(text)
    return Markup('<div class="option"><b>{}</b><div>{}</div></div>').format(letter, text)

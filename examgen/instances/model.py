"""A question with one set of values, as plain data."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from examgen.text.model import EMPTY, Text
from examgen.values.answers import Answer
from examgen.values.data import Stored, as_json, restore

PartKind = Literal["value", "single", "select all", "true/false", "written"]


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    letter: str
    text: Text
    right: bool = False  # For a statement, this says that it is true.
    reason: Text = EMPTY
    points: float = 0.0  # what a wrong option earns, where it is a mistake's value
    unjudged: bool = False  # printed with a value that the corrected solver no longer gives


class Mistake(Struct, frozen=True, omit_defaults=True, gc=False):
    points: float
    note: Text
    answers: tuple[Answer, ...] = ()  # one for each box of the part; none if it has no value
    number: int = 0  # its place among the part's mistakes in the file
    right_boxes: int = 0  # how many of its values are the right ones


class RubricLine(Struct, frozen=True, gc=False):
    points: float
    text: Text


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    points: float
    kind: PartKind
    prompt: Text
    solution: Text = EMPTY
    answers: tuple[Answer, ...] = ()  # one for each box of a `value` part
    options: tuple[Option, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    rubric: tuple[RubricLine, ...] = ()
    space: float | None = None  # the least working space in points, if the author set it
    places: int | None = None  # the precision that the paper asks for
    within: float | None = None  # the tolerance that the paper states
    unit: str = ""
    accept: str = ""  # the solver's function that judges a response
    manual: bool = False
    significant: int | None = None  # in place of `places`
    percent: float | None = None  # in place of `within`

    @property
    def letters(self) -> str:
        return ",".join(option.letter for option in self.options if option.right)

    @property
    def answer(self) -> str:
        """As plain text: `36`, `3/4`, `[[1,2],[3,4]]`, `B`, `A,C`, `T,F,T`, `w=1; b=2`."""
        if self.kind == "true/false":
            return ",".join("T" if option.right else "F" for option in self.options)
        return self.letters if self.options else plain_answers(self.answers)

    @property
    def answer_json(self) -> Any:
        if self.kind != "value":
            return self.answer if self.options else None
        return json_answers(self.answers)

    @property
    def tolerance(self) -> float:
        """The widest tolerance of its boxes."""
        return max((answer.tolerance for answer in self.answers), default=0.0)

    def with_fair_mistakes(self) -> "Part":
        """Each mistake earns at least the share of its right boxes, as any other response does."""
        if not any(mistake.right_boxes for mistake in self.mistakes):
            return self
        mistakes = (
            replace(m, points=max(m.points, share_of(self.points, m.right_boxes, len(m.answers))))
            if m.right_boxes
            else m
            for m in self.mistakes
        )
        return replace(self, mistakes=tuple(mistakes))

    @property
    def printed(self) -> tuple[Any, ...]:
        """All that a student sees of this part."""
        boxes = tuple((answer.label, answer.any_order) for answer in self.answers)
        options = tuple(option.text.content for option in self.options)
        asked = self.kind, self.places, self.significant, self.within, self.percent, self.unit
        seen = self.label, self.points, self.prompt.content, boxes, options, asked, self.space
        # These are added only where they are set, so that other papers keep their codes.
        demands = [
            demand
            for answer in self.answers[:1]
            for demand in (answer.spelling, answer.form)
            if demand not in ("", "any", "any case")
        ]
        return *seen, *demands


class Instance(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    title: str
    givens: dict[str, Stored]
    stem: Text
    parts: tuple[Part, ...]
    packages: tuple[str, ...] = ()  # for LaTeX
    # Pinned and frozen givens are never rejected. These are the reasons why a draw would have been.
    remarks: tuple[str, ...] = ()

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def printed(self) -> tuple[Any, ...]:
        """All that a student sees of this question."""
        return self.title, self.stem.content, tuple(part.printed for part in self.parts)

    @property
    def texts(self) -> list[Text]:
        texts = [self.stem]
        for part in self.parts:
            texts += [part.prompt, part.solution, *(line.text for line in part.rubric)]
            texts += [text for option in part.options for text in (option.text, option.reason)]
            texts += [mistake.note for mistake in part.mistakes]
        return texts

    @property
    def computed_answers(self) -> tuple[Any, ...]:
        """What a neighbour could copy, whatever order the options are in. Empty if nothing."""
        copied: list[Any] = []
        for part in self.parts:
            if part.answers:
                copied.append(part.answer)
            elif right := [o.text.content for o in part.options if o.right and o.text.values]:
                copied.append(frozenset(right))
        return tuple(copied)

    def to_json(self) -> dict[str, Any]:
        parts = [
            {"label": part.label, "points": whole(part.points), "answer": part.answer_json}
            for part in self.parts
        ]
        return {"id": self.id, "given": json_givens(self.givens), "parts": parts}


def json_givens(givens: dict[str, Stored]) -> dict[str, Any]:
    return {name: as_json(restore(stored)) for name, stored in givens.items()}


def plain_answers(answers: tuple[Answer, ...]) -> str:
    return "; ".join(f"{a.label}={a.shown.plain}" if a.label else a.shown.plain for a in answers)


def json_answers(answers: tuple[Answer, ...]) -> Any:
    if answers and not answers[0].label:
        return answers[0].json
    return {answer.label: answer.json for answer in answers} or None


def share_of(points: float, right: int, of: int) -> float:
    """What so many right boxes or statements earn, to two places, with a tie rounded up."""
    return round(points * right / of + 1e-9, 2)


def whole(points: float) -> float:
    """Makes a whole number an integer, so that it prints as 2 and not as 2.0."""
    return int(points) if points == int(points) else points

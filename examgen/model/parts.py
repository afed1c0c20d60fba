"""The kinds of part. Code that treats them differently does so with an exhaustive `match`.

So after a new class is added to `Part`, mypy names every place that must handle it.
"""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from examgen.text.model import EMPTY, Text
from examgen.values.answers import Answer


class Option(Struct, frozen=True, gc=False):
    letter: str
    text: Text
    right: bool = False  # For a statement, this says that it is true.
    reason: Text = EMPTY
    points: float = 0.0  # what a wrong option earns, where it is a mistake's value
    unjudged: bool = False  # printed with a value that the corrected solver no longer gives


class Mistake(Struct, frozen=True, gc=False):
    points: float
    note: Text
    answers: tuple[Answer, ...] = ()  # one for each box of the part; none if it has no value
    number: int = 0  # its place among the part's mistakes in the file
    right_boxes: int = 0  # how many of its values are the right ones


class RubricLine(Struct, frozen=True, gc=False):
    points: float
    text: Text


class _Part(Struct, frozen=True, gc=False, tag_field="kind"):
    """What every kind has, including the settings that any part's brackets may hold."""

    label: str
    points: float
    prompt: Text
    solution: Text = EMPTY
    mistakes: tuple[Mistake, ...] = ()
    rubric: tuple[RubricLine, ...] = ()
    space: float | None = None  # the least working space in points, if the author set it
    places: int | None = None  # the precision that the paper asks for
    significant: int | None = None  # in place of `places`
    within: float | None = None  # the tolerance that the paper states
    percent: float | None = None  # in place of `within`
    unit: str = ""
    accept: str = ""  # the solver's function that judges a response
    manual: bool = False
    bonus: bool = False  # Its points can be earned, but are not part of the total.

    @property
    def kind(self) -> str:
        """The kind's name in records, answer tables and templates."""
        return str(self.__struct_config__.tag)

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The key of each answer box."""
        return ()

    @property
    def options(self) -> tuple[Option, ...]:
        return ()

    @property
    def letters(self) -> str:
        """Those of the right options, as in `B` or `A,C`."""
        return ",".join(option.letter for option in self.options if option.right)

    @property
    def marked_by_hand(self) -> bool:
        return self.manual

    @property
    def has_no_right_answer(self) -> bool:
        """This can happen when a key is corrected after the options were printed."""
        return False

    @property
    def tolerance(self) -> float:
        """The widest tolerance of its boxes."""
        return max((answer.tolerance for answer in self.answers), default=0.0)

    def with_fair_mistakes(self) -> Self:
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
        return *seen, *demands, *["bonus"] * self.bonus


class ValuePart(_Part, frozen=True, tag="value"):
    answers: tuple[Answer, ...] = ()

    @property
    def answer(self) -> str:
        """As plain text: `36`, `3/4`, `[[1,2],[3,4]]` or `w=1; b=2`."""
        return plain_answers(self.answers)

    @property
    def answer_json(self) -> Any:
        return json_answers(self.answers)


class _Listing(_Part, frozen=True):
    options: tuple[Option, ...] = ()

    @property
    def answer(self) -> str:
        return self.letters

    @property
    def answer_json(self) -> str:
        return self.answer

    @property
    def has_no_right_answer(self) -> bool:
        return not self.answer


class SingleChoice(_Listing, frozen=True, tag="single"):
    pass


class SelectAll(_Listing, frozen=True, tag="select all"):
    pass


class TrueFalse(_Listing, frozen=True, tag="true/false"):
    @property
    def answer(self) -> str:
        return ",".join("T" if option.right else "F" for option in self.options)


class WrittenPart(_Part, frozen=True, tag="written"):
    @property
    def answer(self) -> str:
        return ""

    @property
    def answer_json(self) -> None:
        return None

    @property
    def marked_by_hand(self) -> bool:
        return True


Choice = SingleChoice | SelectAll
WithOptions = SingleChoice | SelectAll | TrueFalse
Part = ValuePart | SingleChoice | SelectAll | TrueFalse | WrittenPart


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

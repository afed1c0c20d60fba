"""Responses, marks, and a student's marked paper.

A source of responses, such as a sheet, gives a `Sitting` for each student. All that follows works
on those alone, and does not know where they came from.
"""

from typing import Literal

from msgspec import Struct

from examgen.model.instance import Instance
from examgen.model.paper import Paper
from examgen.model.parts import Part
from examgen.model.student import Student
from examgen.text.model import Text

Verdict = Literal[
    "right",
    "partly",
    "wrong",
    "blank",
    "mistake",  # one that the question foresees
    "carried",  # it follows from the student's earlier answers
    "accepted",  # as another answer, in the overrides
    "by_hand",
    "full_marks",
    "dropped",
    "review",
    "unmarked",
]
Status = Literal["complete", "incomplete", "absent"]


class Source(Struct, frozen=True, gc=False):
    """Where a person can find something that was read."""

    file: str
    row: int  # or the page or line, in a file that is not a table


class MistakeMade(Struct, frozen=True, gc=False):
    """A foreseen mistake, or a wrong choice."""

    identity: tuple[object, ...]  # the same on every variant
    note: Text
    option: Text | None = None


class Mark(Struct, frozen=True, gc=False):
    points: float
    verdict: Verdict
    mistakes_made: tuple[MistakeMade, ...] = ()
    remark: str = ""  # why it is on review
    note: str = ""  # for the student, from the person who marked it
    marker: str = ""  # who gave it, or the file that they wrote it in; empty if examgen did
    time: str = ""  # when a person gave it, if that is known, as in 2027-03-04 09:30:00
    ticks: tuple[int, ...] = ()  # the lines of the part's rubric that were met, counted from 0

    @property
    def pending(self) -> bool:
        return self.verdict in ("review", "unmarked")

    @property
    def counts(self) -> bool:
        """Whether it says how well the student did."""
        return self.verdict not in ("review", "unmarked", "dropped", "full_marks")


class Response(Struct, frozen=True, gc=False):
    """What one student gave for one part."""

    paper: Paper
    part: str  # as on that paper: 1a
    value: str | Mark  # what they wrote, which is empty if nothing, or the mark that a person gave
    source: Source
    damage: str = ""  # what a program turned the value into, such as a date


class Sitting(Struct, frozen=True):
    """A student, the paper that they sat, and their responses."""

    student: Student
    paper: Paper
    source: Source | None = None  # None for a student who was absent
    responses: dict[str, Response] = {}  # by part; a part that has none is not marked yet
    doubt: str = ""  # why a person must first check that this is the right paper

    @property
    def who(self) -> str:
        return _who(self.student, self.paper)


class Marked(Struct, frozen=True, gc=False):
    column: str  # as on the student's paper: 1a
    slot: int
    instance: Instance
    part: Part
    response: str
    mark: Mark


class Review(Struct, frozen=True):
    """A cell or a whole row for a person to look at."""

    row: int
    column: str  # empty for a whole row
    student: str
    cell: str
    reason: str


class Result(Struct, frozen=True):
    student: Student  # without a roster, whatever the sheet says of them
    paper: Paper
    status: Status
    parts: tuple[Marked, ...] = ()
    total: float | None = None
    review: tuple[Review, ...] = ()

    @property
    def who(self) -> str:
        return _who(self.student, self.paper)


def _who(student: Student, paper: Paper) -> str:
    return student.id or f"{paper.variant} {student.name}".strip()

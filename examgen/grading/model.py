"""Marks, and a student's marked paper."""

from typing import Literal

from msgspec import Struct

from examgen.exams.paper import Paper
from examgen.exams.student import Student
from examgen.instances.model import Instance, Part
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


class Slip(Struct, frozen=True, gc=False):
    """A foreseen mistake, or a wrong choice."""

    identity: tuple[object, ...]  # the same on every variant
    note: Text
    option: Text | None = None


class Mark(Struct, frozen=True, gc=False):
    points: float
    verdict: Verdict
    slips: tuple[Slip, ...] = ()
    remark: str = ""  # why it is on review, or a person's note for the student

    @property
    def pending(self) -> bool:
        return self.verdict in ("review", "unmarked")

    @property
    def counts(self) -> bool:
        """Whether it says how well the student did."""
        return self.verdict not in ("review", "unmarked", "dropped", "full_marks")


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
        return self.student.id or f"{self.paper.variant} {self.student.name}".strip()

"""Every student's marks and total, with the overrides applied."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from examgen.errors import ExamgenError
from examgen.exams.paper import Paper
from examgen.grading.accepting import accepted_mark
from examgen.grading.marking import Marker
from examgen.grading.matching import Sitting
from examgen.grading.model import Mark, Marked, Result, Review
from examgen.grading.overrides import Overrides
from examgen.grading.reading import is_blank
from examgen.grading.responses import PAPER_CODE, Row
from examgen.grading.scoring import PLACES
from examgen.grading.solvers import Solvers
from examgen.instances.model import Part
from examgen.settings import Place


class Results:
    def __init__(
        self,
        sittings: Sequence[Sitting],
        misfits: Mapping[int, Paper],
        untyped: Collection[tuple[int, str]],
        overrides: Overrides,
        solvers: Solvers,
        comma: bool,
    ) -> None:
        self.misfits, self.untyped = misfits, untyped
        self.overrides, self.solvers, self.comma = overrides, solvers, comma
        self._used: set[Place] = set()
        worth = [self._worth(sitting.paper) for sitting in sittings]
        self.out_of = max(worth)
        if not min(worth):
            cause = "every part of a paper is dropped"
            raise overrides.fault(cause, ("drop",), "keep at least one, or use `full_marks`")
        self.all = [self._result(*pair) for pair in zip(sittings, worth, strict=True)]
        self.notes = [
            f"No response gained from line {overrides.lines[place]} of {overrides.path.name}."
            for entries in overrides.accepted.values()
            for place, _, _ in entries
            if place not in self._used and place in overrides.lines
        ]
        if min(worth) < self.out_of:
            self.notes.append(
                f"Some papers are worth fewer points than others, so their totals are scaled up to "
                f"{self.out_of:g} points."
            )

    def _worth(self, paper: Paper) -> float:
        dropped = self.overrides.dropped
        parts = ((item.instance.id, part) for item in paper.items for part in item.instance.parts)
        return round(sum(part.points for id, part in parts if (id, part.label) not in dropped), 6)

    def _result(self, sitting: Sitting, worth: float) -> Result:
        student, paper, row = sitting
        result = Result(student, paper, "absent")
        if row is None:
            return result
        parts = tuple(self._marked(paper, row))
        if other := self.misfits.get(row.number):
            return _on_review(result, parts, row, other)
        review = [
            Review(row.number, marked.column, result.who, marked.response, marked.mark.remark)
            for marked in parts
            if marked.mark.verdict == "review"
        ]
        own = {marked.column for marked in parts}
        review += [
            Review(row.number, column, result.who, text, "is under a part that this paper lacks")
            for column, text in row.cells.items()
            if column not in own and not is_blank(text)
        ]
        total = round(sum(marked.mark.points for marked in parts), 6)
        waiting = review or any(marked.mark.pending for marked in parts)
        return replace(
            result,
            status="incomplete" if waiting else "complete",
            parts=parts,
            total=total if worth == self.out_of else round(total * self.out_of / worth, PLACES),
            review=tuple(review),
        )

    def _marked(self, paper: Paper, row: Row) -> Iterator[Marked]:
        for number, item in enumerate(paper.items, start=1):
            marker = Marker(item.instance, self.solvers, self.comma)
            for part in item.instance.parts:
                column = f"{number}{part.label}"
                text = None if (row.number, column) in self.untyped else row.cells.get(column)
                mark = marker.mark(part, text, row.spoilt.get(column, ""))
                if self.overrides.count:
                    mark = self._overridden(mark, marker, part, paper.variant, row, column)
                yield Marked(column, item.slot, item.instance, part, text or "", mark)

    def _overridden(
        self, mark: Mark, marker: Marker, part: Part, variant: str, row: Row, column: str
    ) -> Mark:
        overrides, key = self.overrides, (marker.instance.id, part.label)
        if key in overrides.dropped:
            return Mark(0, "dropped")
        if key in overrides.full_marks:
            return Mark(part.points, "full_marks")
        if by_hand := overrides.marks.get((row.number, column)):
            return Mark(by_hand.points, "by_hand", remark=by_hand.note)
        for place, only, accept in overrides.accepted.get(key, ()):
            if only not in ("", variant):
                continue
            try:
                other = accepted_mark(accept, marker, part, row.cells.get(column, ""))
            except ExamgenError as error:
                raise overrides.fault(error.cause, place, error.cure) from None
            if other and other.points > mark.points:
                mark = other
                self._used.add(place)
        return mark


def _on_review(result: Result, parts: Sequence[Marked], row: Row, other: Paper) -> Result:
    """No part of the row gets a mark until a person has said which paper the student sat."""
    own = result.paper
    whose = "another version of its paper" if other.variant == own.variant else other.variant
    reason = (
        f"fits {whose} (code {other.code}) far better than its own paper (code {own.code}); "
        f"type the code of the paper that the student wrote on under `{PAPER_CODE}`"
    )
    if other.variant != own.variant:
        reason += ", and its variant under `variant`"
    waiting = tuple(replace(marked, mark=Mark(0, "review", remark=reason)) for marked in parts)
    review = Review(row.number, "", result.who, "", reason)
    return replace(result, status="incomplete", parts=waiting, total=0, review=(review,))

"""Every student's marks and total, with the overrides applied."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from examgen.grading.accepting import accepted_mark
from examgen.grading.marker import Marker
from examgen.grading.overrides import Overrides
from examgen.grading.solved_questions import SolvedQuestions
from examgen.model.marks import Mark, Marked, Response, Result, Review, Sitting
from examgen.model.paper import Paper
from examgen.model.parts import Part
from examgen.responses.reading import is_blank
from examgen.responses.scoring import PLACES
from examgen.support.errors import ExamgenError
from examgen.support.yaml_files import Place


class Results:
    def __init__(
        self,
        sittings: Sequence[Sitting],
        overrides: Overrides,
        solvers: SolvedQuestions,
        comma: bool,
    ) -> None:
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
        counted = (part for id, part in parts if not part.bonus and (id, part.label) not in dropped)
        return round(sum(part.points for part in counted), 6)

    def _result(self, sitting: Sitting, worth: float) -> Result:
        result = Result(sitting.student, sitting.paper, "absent")
        if sitting.source is None:
            return result
        parts, row = tuple(self._marked(sitting)), sitting.source.row
        if sitting.doubt:  # No part gets a mark until a person has said which paper this is.
            mark = Mark(0, "review", remark=sitting.doubt)
            parts = tuple(replace(marked, mark=mark) for marked in parts)
            whole = Review(row, "", result.who, "", sitting.doubt)
            return replace(result, status="incomplete", parts=parts, total=0, review=(whole,))
        reasons = {m.column: m.mark.remark for m in parts if m.mark.verdict == "review"}
        own = {marked.column for marked in parts}
        for column, response in sitting.responses.items():
            if column not in own and not is_blank(_text(response)):
                reasons[column] = "is under a part that this paper lacks"
        review = [
            Review(response.source.row, column, result.who, _text(response), reason)
            for column, reason in reasons.items()
            for response in [sitting.responses[column]]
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

    def _marked(self, sitting: Sitting) -> Iterator[Marked]:
        for number, item in enumerate(sitting.paper.items, start=1):
            marker = Marker(item.instance, self.solvers, self.comma)
            for part in item.instance.parts:
                column = f"{number}{part.label}"
                response = sitting.responses.get(column)
                if response is None:
                    mark = marker.mark(part, None)
                elif isinstance(response.value, Mark):
                    mark = response.value
                else:
                    mark = marker.mark(part, response.value, response.damage)
                if self.overrides.entries:
                    mark = self._overridden(mark, marker, part, sitting, column)
                yield Marked(column, item.slot, item.instance, part, _text(response), mark)

    def _overridden(
        self, mark: Mark, marker: Marker, part: Part, sitting: Sitting, column: str
    ) -> Mark:
        overrides, key = self.overrides, (marker.instance.id, part.label)
        if key in overrides.dropped:
            return Mark(0, "dropped")
        if key in overrides.full_marks:
            return Mark(part.points, "full_marks")
        if by_hand := overrides.marks.get((sitting.who, column)):
            return by_hand
        for place, only, accept in overrides.accepted.get(key, ()):
            if only not in ("", sitting.paper.variant):
                continue
            try:
                other = accepted_mark(accept, marker, part, _text(sitting.responses.get(column)))
            except ExamgenError as error:
                raise overrides.fault(error.cause, place, error.cure) from None
            # An accepted answer also settles a cell on review, even where it earns nothing.
            if other and (other.points > mark.points or mark.verdict == "review"):
                mark = other
                self._used.add(place)
        return mark


def _text(response: Response | None) -> str:
    return response.value if response and isinstance(response.value, str) else ""

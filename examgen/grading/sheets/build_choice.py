"""Finds the recorded paper that each student took. Marks are never based on a new draw."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from examgen.exams.exam import Exam
from examgen.grading.sheets.evidence import (
    BETTER,
    FAR_BETTER,
    Evidence,
    Fit,
    class_evidence,
    rows_that_sat_other,
)
from examgen.grading.sheets.matching import Variants, prefilled_rows
from examgen.grading.sheets.misfits import misfits
from examgen.grading.sheets.reading import PAPER_CODE, Row, Sheet
from examgen.model.paper import Paper
from examgen.records import store
from examgen.records.current import Chosen, with_current_keys
from examgen.records.freezing import describe
from examgen.records.record import Envelope, Record, read_record
from examgen.support.errors import ExamgenError, clip

_LISTED = 4  # builds in one message


class Printed(NamedTuple):
    record: Record  # the record of the build that the class took
    by_row: dict[int, Paper]  # a row's paper may come from another build
    misfits: dict[int, Paper]  # by row, another paper that fits its responses far better
    source: str


class _Build:
    def __init__(self, path: Path, envelope: Envelope, sheet: Sheet, frozen: bool) -> None:
        self.path, self.envelope, self.frozen = path, envelope, frozen
        self.variants = Variants(envelope.codes, sheet)

    @cached_property
    def record(self) -> Record:
        return read_record(self.path)

    @property
    def name(self) -> str:
        return "the frozen build" if self.frozen else f"the build of {self.envelope.built}"

    def code_for(self, row: Row) -> str | None:
        variant = self.variants.of(row)
        return variant and self.envelope.codes[variant]


def printed_papers(exam: Exam, sheet: Sheet, up_to_date: str | None, notes: list[str]) -> Printed:
    """`up_to_date` is the id of a build whose recorded keys are known to need no correction."""
    paths = exam.paths
    builds = [_Build(path, envelope, sheet, False) for path, envelope in store.builds(paths)]
    if paths.frozen.exists():
        builds.insert(0, _Build(paths.frozen, Envelope.read(paths.frozen), sheet, True))
    if not builds:
        cause = f"there is no record of a build of {paths.name}, so its papers are not known"
        cure = "grade where it was built, or copy its frozen file or `.examgen` folder here"
        raise ExamgenError(cause, cure=cure)
    return _Choice(exam, sheet, builds).printed(up_to_date, notes)


class _Choice:
    """Chooses among the builds, which are given with the frozen one first and then the newest."""

    def __init__(self, exam: Exam, sheet: Sheet, builds: list[_Build]) -> None:
        self.exam, self.sheet, self.builds = exam, sheet, builds
        self.recorded: dict[str, Paper] = {}  # by code
        for build in builds:
            if not self.recorded.keys() >= set(build.envelope.codes.values()):
                self.recorded |= {
                    p.code: p for p in build.record.papers if p.code not in self.recorded
                }
        prefilled, self.exported = prefilled_rows(sheet, [build.variants for build in builds])
        self.codes_in_doubt = bool(prefilled) and not self.exported
        self.rows = [replace(r, code="") if r.number in prefilled else r for r in sheet.rows]
        # A code that someone typed decides the row's paper. Other rows are judged by their answers.
        self.open = [row for row in self.rows if not row.empty and not row.code]
        stated = self.rows if self.exported else sheet.rows
        self.contradictions = {b: sum(map(b.variants.contradicts, stated)) for b in builds}
        self.papers = {
            build: {r.number: self.recorded[c] for r in self.open if (c := build.code_for(r))}
            for build in self._candidates()
        }
        self.evidence = Evidence(self.recorded.values(), self.open)

    def _candidates(self) -> list[_Build]:
        """The builds that the class may have taken, starting with the most likely."""
        filled = [row for row in self.rows if not row.empty]
        lacking = {b: [b.code_for(row) for row in filled].count(None) for b in self.builds}
        builds = [b for b in self.builds if b.frozen or lacking[b] < len(filled)] or self.builds
        if len(builds) > 1 and any(row.student_id and not row.variant for row in self.open):
            # A class with a roster did not take a trial build that was made with --variants.
            named = [
                b for b in builds if self.recorded[next(iter(b.envelope.codes.values()))].student
            ]
            if any(not lacking[build] for build in named):
                builds = [build for build in builds if build.frozen or build in named]
        return sorted(builds, key=lambda b: (not b.frozen, self.contradictions[b], lacking[b]))

    def printed(self, up_to_date: str | None, notes: list[str]) -> Printed:
        first, *others = self.papers
        best = first
        for other in others:
            if class_evidence(self._fits(best, other).values()) > FAR_BETTER:
                best = other
        by_row = {row.number: found for row in self.rows if (found := self._find(row, best))}
        if first.frozen and best is not first:
            raise self._wrong_freeze(first, best)
        rivals = [other for other in self.papers if self._fits(best, other)]
        if undecided := [other for other in rivals if not self._is_ruled_out(other, best)]:
            raise self._several(best, undecided)

        if best.envelope.id == up_to_date:
            chosen = Chosen(best.record, best.record.description, [])
        else:
            chosen = with_current_keys(self.exam, best.record)
        notes += chosen.notes
        keyed = {paper.code: paper for paper in chosen.record.papers}
        for build in self.builds:
            if codes := {code for of, code in by_row.values() if of is build} - keyed.keys():
                used = tuple(paper for paper in build.record.papers if paper.code in codes)
                more = with_current_keys(self.exam, replace(build.record, papers=used))
                keyed |= {paper.code: paper for paper in more.record.papers}
                notes += [note for note in more.notes if note not in notes]
        papers = {number: keyed[code] for number, (_, code) in by_row.items()}
        if not best.frozen and (rivals or best is not self.builds[0]):
            which = "the last build" if best is self.builds[0] else "an earlier build, not the last"
            notes.append(f"The sheet fits {which}. To keep it, run `{self._freeze(best)}`.")
        notes += [
            f"The responses fit {describe(other.envelope)} somewhat better. Check a printed "
            f"paper's code; if it is from that build, run `{self._freeze(other)}`, and grade again."
            for other in rivals
            if class_evidence(self._fits(best, other).values()) > BETTER
        ][:1]
        if rows := clip(", ".join(str(n) for n, (b, _) in by_row.items() if b is not best)):
            notes.append(f"These rows are marked against a paper of another build: {rows}")
        doubted = misfits(self.open, papers, [self.papers[b] for b in rivals], self.evidence)
        source = chosen.source.replace("the", "the frozen", 1) if best.frozen else chosen.source
        return Printed(chosen.record, papers, doubted, source)

    def _find(self, row: Row, best: _Build) -> tuple[_Build, str] | None:
        """The build and code of the row's paper. This is None only for an empty row."""
        if code := best.code_for(row):
            return best, code
        found = {code: build for build in self.builds[::-1] if (code := build.code_for(row))}
        if row.empty and found:
            return None
        # A code that may have been prefilled can still tell the ids 07 and 007 apart.
        stated = next(stated for stated in self.sheet.rows if stated.number == row.number)
        if code := best.code_for(stated):
            return best, code
        # Without a code, only a student who was added late can have a paper in another build.
        if not row.code:
            found = {code: build for code, build in found.items() if self.recorded[code].student}
        if not found or best.variants.is_ambiguous(row):
            raise best.variants.fault(row, best.name)
        if len(found) > 1:
            cause = f"is not in {best.name}, and the other builds give it different papers"
            cure = f"type its code under `{PAPER_CODE}`; it is one of: {clip(', '.join(found))}"
            raise self.sheet.fault(row, cause, cure)
        code, build = found.popitem()
        return build, code

    def _fits(self, own: _Build, other: _Build) -> dict[int, Fit]:
        """How well each build fits each row that the two would mark differently."""
        return {
            row.number: self.evidence.fit(row, first, second)
            for row in self.open
            if (first := self.papers[own].get(row.number))
            and (second := self.papers[other].get(row.number))
            and first is not second
            and not _are_marked_alike(first, second)
        }

    def _is_ruled_out(self, other: _Build, best: _Build) -> bool:
        against, against_best = self.contradictions[other], self.contradictions[best]
        if best.frozen and against >= against_best:
            return True
        if against and not against_best:
            # Codes that may have been prefilled decide nothing against the responses.
            leaning = class_evidence(self._fits(best, other).values()) > BETTER / 2
            return not (self.codes_in_doubt and leaning)
        fits = self._fits(other, best)
        # If the class took papers of both builds, the rows that fit the other one go to review.
        mixed = rows_that_sat_other(fits) and rows_that_sat_other(self._fits(best, other))
        return bool(mixed) or class_evidence(fits.values()) > FAR_BETTER

    def _freeze(self, build: _Build) -> str:
        """The commands that make this the frozen build."""
        freeze = f"examgen freeze {self.exam.paths.typed}"
        undo = f"{freeze} --undo`, then `" if self.builds[0].frozen and not build.frozen else ""
        return f"{undo}{freeze} {build.envelope.id}"

    def _right(self, build: _Build) -> int:
        papers = self.papers[build]
        return sum(
            self.evidence.right(r, papers[r.number]) for r in self.open if r.number in papers
        )

    def _wrong_freeze(self, frozen: _Build, best: _Build) -> ExamgenError:
        cause = (
            f"the responses fit {describe(best.envelope)} far better than the frozen build: "
            f"{self._right(best)} of them agree with its keys, and {self._right(frozen)} with the "
            "frozen keys"
        )
        cure = (
            f"check that code on the printed paper, run `{self._freeze(best)}`, and grade again. "
            f"If the frozen papers were printed after all, type their codes under `{PAPER_CODE}`"
        )
        return ExamgenError(cause, self.sheet.path, cure=cure)

    def _several(self, best: _Build, others: Sequence[_Build]) -> ExamgenError:
        kinds = [best]
        for other in others:
            if all(self._fits(kind, other) for kind in kinds):
                kinds.append(other)
        lines = []
        for build in kinds[:_LISTED]:
            paper = self.papers[build][min(self._fits(best, kinds[1] if build is best else build))]
            lines.append(f"\n  {build.name}, where {paper.variant} has the code {paper.code}")
            lines.append("" if build.frozen else f": `{self._freeze(build)}`")
        more = f"\n  and {len(kinds) - _LISTED} more" if len(kinds) > _LISTED else ""
        cause = (
            "several builds could have been printed, and the responses do not show which one:"
            + "".join(lines)
        )
        cure = (
            "look at the code at the top right of that printed paper and run its command, "
            f"or type the codes into a column `{PAPER_CODE}`"
        )
        return ExamgenError(cause + more, self.sheet.path, cure=cure)


def _are_marked_alike(first: Paper, second: Paper) -> bool:
    """Whether two papers differ only in their wording."""
    return all(one == other for one, other in zip_longest(_marking(first), _marking(second)))


def _marking(paper: Paper) -> Iterator[object]:
    for column, instance, part in paper.numbered_parts():
        yield column, instance.id, instance.givens, part.points, part.answers, part.letters

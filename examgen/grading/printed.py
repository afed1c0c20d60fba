"""Which recorded build the students sat. Marks never come from a fresh draw."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from examgen.errors import ExamgenError, clip
from examgen.exams.exam import Exam
from examgen.grading.matching import Variants
from examgen.grading.responses import Responses, Row
from examgen.grading.solvers import Solvers
from examgen.records import store
from examgen.records.current import Chosen, papers_of
from examgen.records.freezing import describe
from examgen.records.record import Envelope, read_record

_LISTED = 4  # builds in one message
_ADD_LATE = "freeze the one that most sat, with `examgen freeze EXAM CODE`, then build again"


def printed_papers(exam: Exam, sheet: Responses, solvers: Solvers) -> Chosen:
    home = exam.home
    if home.frozen.exists():
        _fitting([(home.frozen, Envelope.read(home.frozen))], sheet, "the frozen build")
        return _frozen(exam, solvers)
    builds = store.builds(home)
    if not builds:
        cause = f"there is no record of a build of {home.name}, so its papers are not known"
        cure = "grade where it was built, or copy its frozen file or `.examgen` folder here"
        raise ExamgenError(cause, cure=cure)
    fitting = _fitting(builds, sheet, "the build of {}")
    first, *rivals = _distinct(fitting, sheet)
    if rivals:
        raise _several([first, *rivals], sheet)
    last = first.path == builds[0][0]
    notes = [] if last else ["The sheet fits an earlier build, not the last one."]
    return Chosen(read_record(first.path), describe(first.envelope), notes)


class _Fit(NamedTuple):
    path: Path
    envelope: Envelope
    papers: tuple[tuple[str, str] | None, ...]  # each row's variant and code, where it has one

    @property
    def whole(self) -> bool:
        return None not in self.papers

    def is_numbered(self) -> bool:
        return not read_record(self.path).papers[0].student

    def differs_at(self, other: "_Fit") -> int | None:
        pairs = enumerate(zip(self.papers, other.papers, strict=True))
        return next((at for at, (own, its) in pairs if own and its and own != its), None)


def _fitting(builds: list[tuple[Path, Envelope]], sheet: Responses, name: str) -> list[_Fit]:
    """The builds that no code on the sheet rules out. Those that have every row come first.

    One that lacks a row may still be what the others sat, before a late student was added.
    """
    fitting, misses = [], []
    for path, envelope in builds:
        variants = Variants(envelope.codes, sheet)
        found = [variants.of(row) for row in sheet.rows]
        if None in found:
            row = sheet.rows[found.index(None)]
            misses.append((found.count(None), variants, row, name.format(envelope.built)))
        if not any(map(variants.contradicts, sheet.rows)):
            papers = tuple((v, envelope.codes[v]) if v else None for v in found)
            fitting.append(_Fit(path, envelope, papers))
    if not any(fit.whole for fit in fitting):
        count, variants, row, build = min(misses, key=lambda miss: miss[0])
        error = variants.fault(row, build)
        error.cause += f" (and {count - 1} more rows do not fit)" if count > 1 else ""
        coded = any(row.code for row in sheet.rows)
        if coded and len(builds) > 1 and all(map(_known_in(builds, sheet), sheet.rows)):
            error.cure = f"no one build has all these papers: {_ADD_LATE}"
        raise error
    return sorted(fitting, key=lambda fit: not fit.whole)


def _known_in(builds: list[tuple[Path, Envelope]], sheet: Responses) -> Callable[[Row], bool]:
    every = [Variants(envelope.codes, sheet) for _, envelope in builds]
    return lambda row: any(variants.of(row) for variants in every)


def _distinct(fitting: list[_Fit], sheet: Responses) -> list[_Fit]:
    """The latest whole one, and one of each other kind that gives some row another paper."""
    if all(fit.differs_at(fitting[0]) is None for fit in fitting):
        return fitting[:1]
    # A trial with --variants is not what a class on a roster sat, though it may share their spares.
    named = [fit for fit in fitting if not fit.is_numbered()]
    if named and named[0].whole:
        by_id = any(row.student_id and not (row.variant or row.code) for row in sheet.rows)
        fitting = [fit for fit in fitting if fit in named or (fit.whole and not by_id)]
    kinds: list[_Fit] = []
    for fit in fitting:
        if all(fit.differs_at(kind) is not None for kind in kinds):
            kinds.append(fit)
    return kinds


def _several(kinds: list[_Fit], sheet: Responses) -> ExamgenError:
    lines = []
    for fit in kinds:
        at = fit.differs_at(kinds[1] if fit is kinds[0] else kinds[0])
        variant, code = fit.papers[at or 0] or ("", "")
        lines.append(f"\n  the build of {fit.envelope.built}, where {variant} has the code {code}")
    more = f"\n  and {len(lines) - _LISTED} more" if len(lines) > _LISTED else ""
    cause = f"several builds could be meant:{''.join(lines[:_LISTED])}{more}"
    cure = "run `examgen freeze EXAM CODE` with the code on that paper, or add a `code` column"
    if not all(fit.whole for fit in kinds):
        cure += "; if the frozen build lacks late students, build again to add them"
    return ExamgenError(cause, sheet.path, cure=cure)


def _frozen(exam: Exam, solvers: Solvers) -> Chosen:
    try:
        return papers_of(exam)
    except ExamgenError as refusal:
        # Later edits need not stop the marking, unless one of them may be a corrected key.
        record = read_record(exam.home.frozen)
        for item in (item for paper in record.papers for item in paper.items):
            if solvers.disagrees(item.instance):
                raise
        note = f"The keys are as they were frozen, since the files have changed: {refusal.cause}"
        source = describe(Envelope.read(exam.home.frozen)).replace("the", "the frozen", 1)
        return Chosen(record, source, [clip(note, 300)])

"""Which recorded build the students sat. Marks never come from a fresh draw."""

from pathlib import Path

from examgen.errors import ExamgenError, clip
from examgen.exams.exam import Exam
from examgen.grading.matching import Variants
from examgen.grading.responses import Responses
from examgen.grading.solvers import Solvers
from examgen.records import store
from examgen.records.current import Chosen, papers_of
from examgen.records.freezing import describe
from examgen.records.record import Envelope, read_record

_LISTED = 4  # builds in one message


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
    if len(fitting) > 1:
        raise _several(fitting, sheet)
    path, envelope = next(iter(fitting.values()))
    notes = [] if path == builds[0][0] else ["The sheet fits an earlier build, not the last one."]
    return Chosen(read_record(path), describe(envelope), notes)


Builds = dict[tuple[tuple[str, str], ...], tuple[Path, Envelope]]


def _fitting(builds: list[tuple[Path, Envelope]], sheet: Responses, name: str) -> Builds:
    """By the variant and code that it gives each row, the latest build that has all the rows."""
    fitting: Builds = {}
    misses = []
    for path, envelope in builds:
        variants = Variants(envelope.codes, sheet)
        found = [variants.of(row) for row in sheet.rows]
        if None in found:
            row = sheet.rows[found.index(None)]
            misses.append((found.count(None), variants, row, name.format(envelope.built)))
        else:
            papers = tuple((variant, envelope.codes[variant]) for variant in found if variant)
            fitting.setdefault(papers, (path, envelope))
    if not fitting:
        count, variants, row, build = min(misses, key=lambda miss: miss[0])
        error = variants.fault(row, build)
        error.cause += f" (and {count - 1} more rows do not fit)" if count > 1 else ""
        raise error
    return fitting


def _several(fitting: Builds, sheet: Responses) -> ExamgenError:
    at = next(at for at, papers in enumerate(zip(*fitting, strict=True)) if len(set(papers)) > 1)
    lines = [
        f"\n  the build of {envelope.built}, where {papers[at][0]} has the code {papers[at][1]}"
        for papers, (_, envelope) in fitting.items()
    ]
    more = f"\n  and {len(lines) - _LISTED} more" if len(lines) > _LISTED else ""
    cause = f"several builds could be meant:{''.join(lines[:_LISTED])}{more}"
    cure = "run `examgen freeze EXAM CODE` with the code on that paper, or add a `code` column"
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

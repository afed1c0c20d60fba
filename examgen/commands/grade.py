"""`examgen grade`."""

import os
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import DecodeError, Struct, json

from examgen.commands.build.summary import BuildState
from examgen.exams.exam import Exam
from examgen.grading.overrides import Overrides, start_overrides
from examgen.grading.reports import gradebook
from examgen.grading.reports.analysis import analyse
from examgen.grading.reports.feedback import feedback_sheets
from examgen.grading.reports.medium import ReportMedium
from examgen.grading.reports.report import report_html
from examgen.grading.reports.upload import upload
from examgen.grading.results import Results
from examgen.grading.retakes import verify_same_sitting
from examgen.grading.sheets.build_choice import printed_papers
from examgen.grading.sheets.matching import verify_columns
from examgen.grading.sheets.reading import Sheet, read_responses
from examgen.grading.sheets.sittings import sheet_notes, sheet_sittings
from examgen.grading.solved_questions import SolvedQuestions
from examgen.latex.layout import Layout
from examgen.model.marks import Result, Review
from examgen.records import store
from examgen.records.current import layout_of
from examgen.records.moving import follow
from examgen.support import files_read
from examgen.support.errors import ExamgenError, reporting_system_errors
from examgen.support.output_folders import OutputFolder, output_folder


class Graded(Struct, frozen=True):
    """What grading made. `notes` are things that the instructor should read."""

    folder: str
    title: str
    source: str  # a description of the build that was marked against
    out_of: float
    results: tuple[Result, ...]
    review: tuple[Review, ...]
    files: tuple[str, ...]  # their names, without those in feedback/
    overrides: str
    notes: tuple[str, ...]


def grade(
    exam: str | Path,
    responses: str | Path,
    *,
    out: str | Path | None = None,
    column: str | None = None,
) -> Graded:
    """Mark a sheet of responses against the printed papers. Raises `ExamgenError`.

    `column` heads the grades in the file for a learning platform, in place of the exam's title.
    """
    with reporting_system_errors():
        return _grade(Exam(exam), read_responses(Path(responses)), out, column)


def _grade(exam: Exam, sheet: Sheet, out: str | Path | None, column: str | None) -> Graded:
    notes = follow(exam.paths)
    folder = exam.paths.build_folder() / "grades" if out is None else Path(out)
    solvers = SolvedQuestions(exam)
    printed = printed_papers(exam, sheet, _up_to_date_build(exam), notes)
    record, source = printed.record, printed.source
    cover, papers = record.papers[0].cover, record.papers
    medium = ReportMedium(Layout(*layout_of(exam.paths, record)))
    in_use = [*papers, *printed.by_row.values()]
    columns = verify_columns(sheet, in_use)
    sittings = sheet_sittings(sheet, printed, notes)
    overrides = Overrides(exam.paths.overrides, in_use, sittings)
    verify_same_sitting(overrides, record, exam.paths.make_store())
    results = Results(sittings, overrides, solvers, medium.comma)
    notes += [*results.notes, *sheet_notes(results.all, sheet), *_solver_notes(solvers)]
    if overrides.entries:
        kinds = Counter(key for key, *_ in overrides.entries)
        counts = ", ".join(f"{count} under `{key}`" for key, count in kinds.items())
        notes.append(f"The overrides in {overrides.path.name} were applied: {counts}.")
    review = [cell for result in results.all for cell in result.review]

    files = {"grades.csv": gradebook.grades_csv(results.all, columns)}
    files |= upload(results.all, cover.title, results.out_of, column, notes)
    files["review.csv"] = gradebook.review_csv(review)
    report = partial(
        report_html, medium, cover, source, results, analyse(results.all), review, notes
    )
    files |= medium.made(
        lambda: {"report.html": report(), **feedback_sheets(results, medium)}, notes
    )
    with output_folder(folder, "grade") as output:
        for name, data in files.items():
            output.stage(name).write_bytes(data)
        output.publish()
    if review:
        start_overrides(overrides.path)
    return Graded(
        str(folder),
        cover.title,
        source,
        results.out_of,
        tuple(results.all),
        tuple(review),
        tuple(name for name in files if "/" not in name),
        str(overrides.path),
        (*notes, *output.remarks),
    )


def _up_to_date_build(exam: Exam) -> str | None:
    """The id of the last build, if it solved its questions from files that have not changed since.

    Its keys cannot have been corrected, so its questions need not be solved again.
    """
    # Neither freezing nor saving the responses beside the exam changes a key.
    harmless = {os.path.abspath(path) for path in (exam.paths.frozen, exam.paths.folder)}
    for state in Path("build").glob("*/.examgen-build"):
        with suppress(DecodeError, ExamgenError, OSError):
            last = json.decode(OutputFolder(state.parent, state).notes, type=BuildState)
            record = store.last(exam.paths)
            if record and str(record) in last.read and last.built and not last.built.frozen:
                read = {path: stamp for path, stamp in last.read.items() if path not in harmless}
                return record.stem if files_read.unchanged(read) else None
    return None


def _solver_notes(solvers: SolvedQuestions) -> list[str]:
    names = ", ".join(sorted(solvers.changed | solvers.missing))
    note = (
        "These questions have changed or are gone, so a person must mark the answers that may "
        f"follow from earlier ones: {names}"
    )
    return [note] if names else []

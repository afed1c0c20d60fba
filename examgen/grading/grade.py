"""`examgen grade`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from examgen.errors import clip, explaining_the_system, short_path
from examgen.exams.exam import Exam
from examgen.files import write_whole
from examgen.grading import gradebook
from examgen.grading.analysis import analyse
from examgen.grading.feedback import feedback_sheets
from examgen.grading.matching import sittings, verify_columns
from examgen.grading.model import Result, Review
from examgen.grading.overrides import Overrides, overrides_path, start_overrides
from examgen.grading.pages import Pages
from examgen.grading.printed import printed_papers
from examgen.grading.report import report_html
from examgen.grading.responses import Responses, read_responses
from examgen.grading.results import Results
from examgen.grading.solvers import Solvers
from examgen.output import output_folder
from examgen.typeset.layout import Layout

_SAMPLED = 8  # papers on which today's solvers are compared with the recorded keys


class Graded(Struct, frozen=True):
    """What grading made. `notes` are things that the instructor should read."""

    folder: str
    title: str
    source: str  # which build
    out_of: float
    results: tuple[Result, ...]
    review: tuple[Review, ...]
    files: tuple[str, ...]  # beside feedback/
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
    with explaining_the_system():
        return _grade(Exam(exam), read_responses(Path(responses)), out, column)


def _grade(exam: Exam, sheet: Responses, out: str | Path | None, column: str | None) -> Graded:
    folder = Path("build", exam.home.name, "grades") if out is None else Path(out)
    solvers = Solvers(exam)
    record, source, notes = printed_papers(exam, sheet, solvers)
    cover, papers = record.papers[0].cover, record.papers
    pages = Pages(Layout(cover, exam.templates, exam.home.folder))
    columns = verify_columns(sheet, papers)
    sat = sittings(sheet, papers, notes)
    overrides = Overrides(overrides_path(exam.home), papers, sat)
    results = Results(sat, overrides, solvers, pages.comma)
    for paper in papers[:_SAMPLED]:
        for item in paper.items:
            solvers.of(item.instance)
    notes += [*results.notes, *_waiting(results.all, sheet), *_solver_notes(solvers)]
    review = [cell for result in results.all for cell in result.review]

    files = {"grades.csv": gradebook.grades_csv(results.all, columns)}
    if upload := gradebook.upload(results.all, cover.title, results.out_of, column):
        files[f"upload-{upload[0]}.csv"] = upload[1]
    files["review.csv"] = gradebook.review_csv(review)
    report = partial(
        report_html, pages, cover, source, results, analyse(results.all), review, notes
    )
    files |= pages.made(lambda: {"report.html": report(), **feedback_sheets(results, pages)}, notes)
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
        (*notes, *_kept_safe(exam, sheet.path)),
    )


def _waiting(results: Sequence[Result], sheet: Responses) -> list[str]:
    cells = Counter(m.column for r in results for m in r.parts if m.mark.verdict == "unmarked")
    missing = [column for column in cells if column not in sheet.headers]
    blank = [f"{column} ({count})" for column, count in cells.items() if column in sheet.headers]
    notes = []
    if rows := clip(", ".join(map(str, sheet.short))):
        notes.append(f"These rows have too few cells, so their last parts count as empty: {rows}")
    if missing:
        notes.append(f"Not marked, as the sheet has no column: {clip(', '.join(missing))}")
    if blank:
        notes.append(f"Written parts still wait for their points: {clip(', '.join(blank))}")
    return notes


def _solver_notes(solvers: Solvers) -> list[str]:
    notes = []
    if solvers.changed:
        names = ", ".join(sorted(solvers.changed))
        notes.append(
            f"The solver no longer gives the recorded key of: {names}. "
            "The recorded key was used, and no errors were carried forward there. If the solver "
            "is the right one now, run `examgen freeze EXAM CODE` and grade again."
        )
    if solvers.missing:
        names = ", ".join(sorted(solvers.missing))
        notes.append(f"No errors were carried forward where the question no longer loads: {names}")
    return notes


def _kept_safe(exam: Exam, responses: Path) -> list[str]:
    """The blank sheet is exported into build/, but a filled one cannot be made again."""
    if not responses.resolve().is_relative_to(Path("build").resolve()):
        return []
    copy = exam.home.make_store() / "responses" / responses.name
    write_whole(copy, responses.read_bytes(), private=True)
    return [
        f"The responses lie in build/, which `make clean` empties; a copy is {short_path(copy)}"
    ]

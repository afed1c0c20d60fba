"""A typed sheet as a source of responses."""

from collections import Counter
from collections.abc import Iterable, Sequence

from examgen.grading.sheets.build_choice import Printed
from examgen.grading.sheets.matching import listed_students
from examgen.grading.sheets.reading import PAPER_CODE, Sheet
from examgen.grading.sheets.untyped import untyped_cells
from examgen.model.marks import Marked, Response, Result, Sitting, Source
from examgen.model.paper import Paper
from examgen.support.errors import clip


def sheet_sittings(sheet: Sheet, printed: Printed, notes: list[str]) -> list[Sitting]:
    students = listed_students(sheet, printed.record.papers, printed.by_row, notes)
    untyped, sittings = untyped_cells(sheet, students), []
    for student, paper, row in students:
        if row is None:
            sittings.append(Sitting(student, paper))
            continue
        source = Source(str(sheet.path), row.number)
        responses = {
            part: Response(paper, part, text, source, row.damage.get(part, ""))
            for part, text in row.cells.items()
            if (row.number, part) not in untyped
        }
        other = printed.misfits.get(row.number)
        doubt = _doubt(paper, other) if other else ""
        sittings.append(Sitting(student, paper, source, responses, doubt))
    return sittings


def _doubt(own: Paper, other: Paper) -> str:
    is_own = other.variant == own.variant
    whose = "another version of its paper" if is_own else f"the paper {other.variant}"
    return (
        f"fits {whose} (code {other.code}) far better than its own (code {own.code}); "
        f"type the code of the paper that the student wrote on under `{PAPER_CODE}`"
    ) + ("" if is_own else ", and its variant under `variant`")


def sheet_notes(results: Sequence[Result], sheet: Sheet) -> list[str]:
    """Notes that tell the user what still has to be typed."""
    waiting = [m for result in results for m in result.parts if m.mark.verdict == "unmarked"]
    missing = dict.fromkeys(m.column for m in waiting if m.column not in sheet.headers)
    empty = [marked for marked in waiting if marked.column in sheet.headers]
    written = _counted(marked for marked in empty if marked.part.marked_by_hand)
    notes = []
    if untyped := _counted(marked for marked in empty if not marked.part.marked_by_hand):
        notes.append(
            f"These columns have empty cells that seem not to be typed yet: {untyped}. "
            "Those students are incomplete. Where a student gave no answer, type `-`."
        )
    if rows := clip(", ".join(map(str, sheet.short))):
        notes.append(f"These rows have fewer cells than the header: {rows}")
    if missing:
        notes.append(f"Not marked, because the sheet has no column: {clip(', '.join(missing))}")
    if written:
        notes.append(f"Written parts still wait for their points: {written}")
    return notes


def _counted(cells: Iterable[Marked]) -> str:
    counts = Counter(marked.column for marked in cells)
    return clip(", ".join(f"{column} ({count})" for column, count in counts.items()))

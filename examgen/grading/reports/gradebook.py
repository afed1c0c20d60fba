"""The tables grades.csv and review.csv."""

from collections.abc import Iterable, Sequence

from examgen.model.marks import Result, Review
from examgen.model.parts import whole
from examgen.support.tables import csv_bytes


def _for_spreadsheets(rows: Iterable[Iterable[object]]) -> bytes:
    """Add a byte order mark only if Excel needs one, because some other programs reject it."""
    data = csv_bytes(rows)
    return data if data.isascii() else "\ufeff".encode() + data


def grades_csv(results: Sequence[Result], columns: Sequence[str]) -> bytes:
    rows: list[list[object]] = [["variant", "student_id", "name", *columns, "total", "status"]]
    for result in results:
        settled = (m for m in result.parts if not m.mark.pending and m.mark.verdict != "dropped")
        points = {marked.column: whole(marked.mark.points) for marked in settled}
        total = None if result.total is None else whole(result.total)
        who = result.paper.variant, result.student.id, result.student.name
        rows.append([*who, *map(points.get, columns), total, result.status])
    return _for_spreadsheets(rows)


def review_csv(review: Sequence[Review]) -> bytes:
    rows = (
        (r.row, r.column, r.student, r.cell, f"This {'cell' if r.column else 'row'} {r.reason}.")
        for r in review
    )
    return _for_spreadsheets([("row", "column", "student", "cell", "reason"), *rows])

"""grades.csv, review.csv, and the file that a learning platform takes."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from examgen.grading.model import Result, Review
from examgen.instances.model import whole
from examgen.sheets import csv_bytes, safe_cell

PLATFORMS = ("canvas", "moodle", "blackboard", "brightspace")


def _for_spreadsheets(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel needs a byte-order mark to read accents; other programs are better off without."""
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
    rows = ((r.row, r.column, r.student, r.cell, f"This cell {r.reason}.") for r in review)
    return _for_spreadsheets([("row", "column", "student", "cell", "reason"), *rows])


def upload(
    results: Sequence[Result], title: str, out_of: float, column: str | None
) -> tuple[str, bytes] | None:
    """The platform that the roster came from, and its file. Only complete totals are in it."""
    listed = sorted((r for r in results if r.student.lms in PLATFORMS), key=lambda r: r.student.row)
    if not listed:
        return None
    platform, identity = listed[0].student.lms, listed[0].student.identity
    headers = [header for header, _ in identity]
    rows: list[list[object]] = [[*headers, column or _column(platform, title)]]
    if platform == "canvas":
        rows.append(["    Points Possible", *[""] * (len(headers) - 1), whole(out_of)])
    for result in listed:
        total = whole(result.total or 0) if result.status == "complete" else ""
        cells = dict(result.student.identity)
        rows.append([*(cells.get(header, "") for header in headers), total])
    if platform == "brightspace":
        rows = [[*row, "#" if at else "End-of-Line Indicator"] for at, row in enumerate(rows)]
    if platform != "blackboard":
        return platform, csv_bytes(rows)
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(safe_cell, row) for row in rows)
    return platform, text.getvalue().encode()


def _column(platform: str, title: str) -> str:
    if platform == "canvas":  # which ignores a column that looks like one of its own totals
        return re.sub(r"(Final|Current) (Score|Grade|Points)", r"\1-\2", title)
    return f"{title} Points Grade" if platform == "brightspace" else title

import os
from argparse import ArgumentParser, Namespace
from collections import Counter

from examgen.cli.common import add_exam, plural, print_files
from examgen.commands.grade import Graded, grade
from examgen.grading.sheets.reading import quoted
from examgen.support.errors import short_path

_LISTED = 10  # cells on review
_ABOUT = {
    "grades.csv": "every mark and total",
    "review.csv": "cells for a person to look at",
    "report.html": "scores, parts, common mistakes",
    "feedback/": "a sheet for each student",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_exam(parser)
    about = "a CSV or xlsx file with a row for each student and a column for each part"
    parser.add_argument("responses", metavar="RESPONSES", help=about)
    parser.add_argument("--out", metavar="DIR", help="default: build/<the exam's name>/grades")
    about = "the header of the grades column in the upload file (default: the exam's title)"
    parser.add_argument("--column", metavar="HEADER", help=about)


def run(arguments: Namespace) -> None:
    graded = grade(**vars(arguments))
    statuses = Counter(result.status for result in graded.results)
    counts = [f"{statuses[s]} {s}" for s in ("complete", "incomplete", "absent") if statuses[s]]
    print(f"{graded.title}: {', '.join(counts)}; out of {plural(graded.out_of, 'point')}.")
    print(f"Marked against {graded.source}.")
    paths = {
        os.path.join(graded.folder, name): _ABOUT.get(name, "complete totals, to upload")
        for name in (*graded.files, "feedback/")
        if graded.review or name != "review.csv"
    }
    print_files(paths)
    for note in graded.notes:
        print(note)
    if graded.review:
        _print_review(graded)


def _print_review(graded: Graded) -> None:
    rows = sum(not cell.column for cell in graded.review)
    counts = {"whole row": rows, "cell": len(graded.review) - rows}
    waiting = " and ".join(plural(count, what) for what, count in counts.items() if count)
    print(f"On review, with no points yet: {waiting}.")
    for cell in graded.review[:_LISTED]:
        reason = "".join(filter(str.isprintable, cell.reason))
        what = f", column {cell.column}: {quoted(cell.cell)}" if cell.column else ""
        print(f"  row {cell.row}{what} {reason}")
    if more := len(graded.review[_LISTED:]):
        print(f"  and {more} more in review.csv")
    overrides = f", or mark the cells in {short_path(graded.overrides)}" if counts["cell"] else ""
    print(f"Correct the sheet{overrides}; then grade again.")

"""Finds rows whose responses fit another paper far better than the one that the sheet names."""

import math
from collections.abc import Mapping, Sequence

from examgen.grading.sheets.evidence import Evidence, rows_that_sat_other
from examgen.grading.sheets.reading import Row
from examgen.model.paper import Paper

Papers = Mapping[int, Paper]  # by the number of a row
_ENOUGH = 5.0  # This much evidence sends a row to review; more is needed to stop grading.
_NEARBY = 6  # about how many papers lie near a student's seat


def misfits(
    rows: Sequence[Row], named: Papers, builds: Sequence[Papers], evidence: Evidence
) -> dict[int, Paper]:
    """By row, the paper that fits better. `builds` has the rows' papers in each other build."""
    found: dict[int, Paper] = {}
    numbers = [row.number for row in rows]
    # Responses that were typed one row too high or too low fit the papers of the next rows.
    shifted = [
        {number: named[other] for number, other in zip(own, others, strict=False)}
        for own, others in ((numbers, numbers[1:]), (numbers[1:], numbers))
    ]
    rivals = [(papers, evidence.fit) for papers in builds]
    for papers, fit in rivals + [(papers, evidence.fit_if_better) for papers in shifted]:
        fits = {
            row.number: fit(row, named[row.number], other)
            for row in rows
            if (other := papers.get(row.number)) and other.code != named[row.number].code
        }
        for number in rows_that_sat_other(fits):
            found.setdefault(number, papers[number])
    found |= _single_rows(rows, named, builds, evidence)
    # If one student clearly had another's paper, little evidence is needed that they swapped.
    taken = {other.code: named[number] for number, other in found.items() if other.student}
    for row in rows:
        own = named[row.number]
        if (other := taken.get(own.code)) and evidence.right(row, other) > evidence.right(row, own):
            found.setdefault(row.number, other)
    return found


def _single_rows(
    rows: Sequence[Row], named: Papers, builds: Sequence[Papers], evidence: Evidence
) -> dict[int, Paper]:
    best: dict[int, tuple[float, Paper]] = {}
    for row in rows:
        own = named[row.number]
        versions = {p.code: p for papers in builds if (p := papers.get(row.number))}
        for other in (*versions.values(), *evidence.best_papers(row, own)):
            # The more papers are tried, the likelier it is that one of them fits by chance.
            tried = len(evidence.index.papers)
            if other.code in versions:
                tried = len(versions)
            elif _are_neighbours(own, other):
                tried = min(tried, _NEARBY)
            weight = evidence.fit_if_better(row, own, other).evidence - math.log(tried)
            if row.number not in best or weight > best[row.number][0]:
                best[row.number] = weight, other
    # Two students who each fit the other's paper are evidence for each other.
    pairs = {(named[number].code, other.code): w for number, (w, other) in best.items()}
    return {
        number: other
        for number, (weight, other) in best.items()
        if weight + max(0, pairs.get((other.code, named[number].code), 0)) > _ENOUGH
    }


def _are_neighbours(first: Paper, second: Paper) -> bool:
    if not (first.student and second.student):
        return True  # anyone may have been given a spare or numbered paper
    if (here := first.student.place) and (there := second.student.place):
        return math.dist(here, there) < 2
    return abs(first.student.row - second.student.row) <= 2

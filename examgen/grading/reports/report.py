"""The instructor's report: one HTML file that needs nothing else."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from examgen.grading.reports import analysis
from examgen.grading.reports.analysis import Analysis, PartFigures
from examgen.grading.reports.medium import ReportMedium, template
from examgen.grading.results import Results
from examgen.model.marks import Review
from examgen.model.paper import Cover

HARD, EASY, WEAK = 0.3, 0.95, 0.15  # A part beyond one of these limits gets a remark.
_LISTED = 100  # cells on review; review.csv has them all


class Histogram(NamedTuple):
    step: float
    counts: list[int]
    top: int
    ticks: range


def histogram(totals: Sequence[float], out_of: float) -> Histogram:
    """Each bar includes its lower limit, and the last bar also includes full marks."""
    most = 10 if len(totals) < 60 else 25
    step = _round_step(out_of / most, smallest=0.5 if out_of < 5 else 1)
    counts = [0] * math.ceil(out_of / step - 1e-9)
    for total in totals:
        counts[min(int(total / step + 1e-9), len(counts) - 1)] += 1
    tick = int(_round_step(max(counts) / 5, smallest=1))
    top = tick * math.ceil(max(counts) / tick)
    return Histogram(step, counts, top, range(0, top + 1, tick))


def _round_step(least: float, smallest: float) -> float:
    steps = (first * 10.0**power for power in range(-1, 9) for first in (1, 2, 5))
    return next(step for step in steps if step >= max(least, smallest))


def remark(part: PartFigures) -> str:
    if part.mean_share is None or part.students < analysis.FEWEST:
        return ""
    if part.mean_share == 0:
        return "nobody scored: check the key"
    if part.discrimination is not None and part.discrimination < 0:
        # It must be two standard errors below zero, so that chance seldom causes this warning.
        clear = part.discrimination * math.sqrt(part.students - 1) < -2
        return "stronger students did worse: check the key" if clear else "separates little"
    if not HARD <= part.mean_share <= EASY:
        return "hard" if part.mean_share < HARD else "easy"
    return "separates little" if (part.discrimination or 0) < WEAK else ""


def report_html(
    medium: ReportMedium,
    cover: Cover,
    source: str,
    results: Results,
    figures: Analysis,
    review: Sequence[Review],
    notes: Sequence[str],
) -> str:
    error = None
    if figures.alpha is not None and figures.alpha > 0 and figures.deviation:
        error = figures.deviation * math.sqrt(max(0, 1 - figures.alpha))
    correlations = [p.discrimination for p in figures.parts if p.discrimination is not None]
    return template("report.html.j2").render(
        cover=cover,
        source=source,
        out_of=results.out_of,
        statuses=Counter(result.status for result in results.all),
        figures=figures,
        standard_error=error,
        bars=histogram(figures.totals, results.out_of),
        lowest=math.floor(min([*correlations, -0.1]) * 5),
        review=review[:_LISTED],
        unlisted=len(review[_LISTED:]),
        notes=notes,
        fewest=analysis.FEWEST,
        limits=(HARD, EASY, WEAK),
        remark=remark,
        html=medium.html,
        number=lambda value, places=1: f"{round(value, places) + 0:g}".replace("-", "−"),
        percent=lambda share: f"{share:.0%}",
    )

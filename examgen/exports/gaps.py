"""What an LMS can mark: a part's answers as gaps of one number, word or truth value each."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from examgen.exports.media import Medium
from examgen.instances.model import Mistake, Part
from examgen.rounding import snap
from examgen.text.html import TABLE
from examgen.values.answers import Answer
from examgen.values.data import real, simplest

MAX_GAPS = 64  # in one part
_MAX_DIGITS = 14  # an LMS compares numbers as floats

Entry = Decimal | str | bool


class Gap(NamedTuple):
    key: Entry
    tolerance: Decimal
    share: Fraction  # of the part's points
    exact: str  # as the key writes it, such as 1/3
    wrong: tuple[tuple[Entry, Decimal, Mistake], ...]  # with their tolerances


Box = list[list[Gap]]  # by row


def why_manual(part: Part) -> str:
    """Why no LMS can mark this part; empty if one can."""
    if part.kind == "written":
        return "a written answer"
    if part.manual or part.accept:
        return "several answers are right"
    if part.options:
        if part.kind != "true/false" and (len(part.options) < 2 or not part.letters):
            return "it has only one option, or no right one"
        return ""
    if any(answer.any_order for answer in part.answers):
        return "its entries may come in any order"
    grids = [_grid(answer) for answer in part.answers]
    entries = [_entry(value) for grid in grids for row in grid for value in row]
    if not all(grid and all(grid) for grid in grids) or len(entries) > MAX_GAPS:
        return f"it has no entries, or more than {MAX_GAPS}"
    if any(entry is None for entry in entries):
        return "a symbolic answer"
    if any(
        isinstance(e, Decimal) and len(e.normalize().as_tuple().digits) > _MAX_DIGITS
        for e in entries
    ):
        return f"a number of more than {_MAX_DIGITS} digits"
    return ""


def boxes(part: Part) -> list[Box]:
    """Of a part with values that an LMS can mark. Each box earns an equal share."""
    made = []
    for at, answer in enumerate(part.answers):
        grid, tolerances = _grid(answer), _tolerances(answer)
        share = Fraction(1, len(part.answers) * sum(map(len, grid)))
        others = [
            (other, _tolerances(mistake.answers[at]), mistake)
            for mistake in part.mistakes
            if mistake.answers
            and list(map(len, other := _grid(mistake.answers[at]))) == list(map(len, grid))
        ]
        box: Box = [[] for _ in grid]
        for down, row in enumerate(grid):
            for across, value in enumerate(row):
                key, tolerance = _entry(value), tolerances[down][across]
                assert key is not None
                wrong = tuple(
                    (entry, within[down][across], mistake)
                    for other, within, mistake in others
                    if (entry := _entry(other[down][across])) is not None
                    and type(entry) is type(key)
                    and not _matches(key, entry, tolerance)
                )
                box[down].append(Gap(key, tolerance, share, str(value), wrong))
        made.append(box)
    return made


def all_gaps(made: list[Box]) -> list[Gap]:
    return [gap for box in made for row in box for gap in row]


def boxes_html(part: Part, made: list[Box], medium: Medium, gap: Callable[[Gap], str]) -> str:
    """Each box under its label: a vector's gaps in a line, a matrix's in a table."""
    out, unit = [], f" {medium.inline(part.unit)}" if part.unit else ""
    for answer, box in zip(part.answers, made, strict=True):
        label = medium.inline(answer.label) if answer.label else medium.say("answer")
        if len(box) == 1:
            line = "; ".join(map(gap, box[0]))
            out.append(f"<p>{label}: {f'({line})' if len(box[0]) > 1 else line}{unit}</p>")
        else:
            cells = ("".join(f'<td style="padding:2px">{gap(g)}</td>' for g in row) for row in box)
            rows = "".join(f"<tr>{row}</tr>" for row in cells)
            out.append(
                f"<p>{label}{unit and ','}{unit}:</p>{TABLE.replace('auto', '0')}{rows}</table>"
            )
    return "".join(out)


def plain_number(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


def _matches(key: Entry, entry: Entry, tolerance: Decimal) -> bool:
    if isinstance(key, Decimal) and isinstance(entry, Decimal):
        return abs(key - entry) <= tolerance
    return str(key).casefold() == str(entry).casefold()


def _grid(answer: Answer) -> list[list[Any]]:
    value = simplest(answer.value)
    if not isinstance(value, list | tuple):
        return [[value]]
    if value and all(isinstance(row, list | tuple) for row in value):
        return [list(row) for row in value]
    return [list(value)]


def _tolerances(answer: Answer) -> list[list[Decimal]]:
    own = iter(answer.tolerances)
    return [[snap(next(own, answer.tolerance)) for _ in row] for row in _grid(answer)]


def _entry(value: Any) -> Entry | None:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        return " ".join(value.split()) or None
    number = real(value)
    return None if number is None else snap(number if isinstance(number, int) else float(number))

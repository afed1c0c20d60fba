"""A workbook for whoever marks: the keys, the known mistakes, and a sheet for the responses."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, assert_never

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter

from examgen.exports.answer_tables import known_mistakes
from examgen.exports.xml_text import FORBIDDEN
from examgen.model.key_view import accepts_others, decimals_in_table, tolerances_in_table
from examgen.model.paper import Paper
from examgen.model.parts import (
    Matching,
    Ordering,
    Part,
    SelectAll,
    SingleChoice,
    TrueFalse,
    ValuePart,
    WrittenPart,
    split_column,
    whole,
)
from examgen.text.labels import readable, readable_answers

RESPONSES = "Responses"
_MAX_CELL = 32_767  # characters
_MAX_DIGITS = 15  # that a spreadsheet keeps of a number
_Row = Sequence[object]


def workbook(papers: Sequence[Paper]) -> bytes:
    parts = [{name: part for name, _, part in paper.numbered_parts()} for paper in papers]
    names = sorted({name for own in parts for name in own}, key=split_column)
    named = any(paper.student for paper in papers)
    book = _Book()
    # No header here is one that `grade` reads, so it can never take the key for responses.
    book.sheet(
        "Answers",
        ["Paper", *["For"] * named, "Printed as", *(f"Key {name}" for name in names)],
        (
            [p.variant, *[_name(p)] * named, p.code, *(_answer(own.get(name)) for name in names)]
            for p, own in zip(papers, parts, strict=True)
        ),
        frozen=1 + named,
    )
    book.sheet(
        "Parts",
        [
            "Paper",
            "Part",
            "Question",
            "Points",
            "Key",
            "Tolerance",
            "Unit",
            "Marking",
            "As decimals",
        ],
        (
            [
                *(paper.variant, name, instance.id, whole(part.points), _answer(part)),
                *(_tolerance(part), readable(part.unit), _marking(part), decimals_in_table(part)),
            ]
            for paper in papers
            for name, instance, part in paper.numbered_parts()
        ),
        frozen=2,
    )
    book.sheet(
        "Mistakes",
        ["Paper", "Part", "Question", "Points", "Wrong value", "Note"],
        (
            [paper.variant, name, instance.id, m.points, _number_or(m.plain, m.json), m.note]
            for paper in papers
            for name, instance, part in paper.numbered_parts()
            for m in known_mistakes(part, readable_answers)
        ),
        frozen=2,
    )
    # The code is left for a person to type, since these may not be the papers that were printed.
    book.sheet(
        RESPONSES,
        ["variant", "student_id", "name", "paper code", *names],
        (
            [p.variant, p.student.id if p.student else "", _name(p), "", *[""] * len(names)]
            for p in papers
        ),
        frozen=3,
        typed=True,
    )
    return book.saved()


def _name(paper: Paper) -> str:
    return paper.student.name if paper.student else ""


def _answer(part: Part | None) -> object:
    match part:
        case None:
            return None
        case ValuePart():
            return _number_or(readable_answers(part.answers), part.answer_json)
        case SingleChoice() | SelectAll() | TrueFalse() | Matching() | Ordering():
            return part.answer
        case WrittenPart():
            return "see the key"
        case _:
            assert_never(part)


def _tolerance(part: Part) -> object:
    """The part's tolerance, or a list of them if its boxes or their entries differ."""
    return tolerances_in_table(part) or (whole(part.tolerance) if part.answers else None)


def _number_or(plain: str, value: object) -> object:
    fits = type(value) is float or (type(value) is int and len(plain) <= _MAX_DIGITS)
    return value if fits else plain


def _marking(part: Part) -> str:
    if accepts_others(part):
        return "other answers may be right"
    if any(answer.any_order for answer in part.answers):
        return "any order"
    if part.all_or_nothing:
        return "all or nothing"
    return f"{part.cell_count} boxes, equal shares" if part.cell_count > 1 else part.kind


class _Book:
    def __init__(self) -> None:
        self._book = Workbook(write_only=True)
        left = Alignment(horizontal="left")
        fill, bold = PatternFill("solid", fgColor="E6EDFA"), Font(name="Calibri", bold=True)
        for style in (
            NamedStyle("Header", font=bold, fill=fill, number_format="@"),
            NamedStyle("Typed", font=Font(name="Calibri"), number_format="@"),
            NamedStyle("Figure", font=Font(name="Calibri"), alignment=left),
        ):
            self._book.add_named_style(style)

    def sheet(
        self, title: str, header: _Row, rows: Iterable[_Row], frozen: int, typed: bool = False
    ) -> None:
        """Every column of a `typed` sheet is text, down to rows that are added later."""
        sheet, table = self._book.create_sheet(title), [header, *rows]
        sheet.freeze_panes = f"{get_column_letter(frozen + 1)}2"
        for number, column in enumerate(zip(*table[:200], strict=True), start=1):
            longest = max(len(str(value or "")) for value in column)
            dimension = sheet.column_dimensions[get_column_letter(number)]
            dimension.width = min(max(longest + 3, 14 if typed else 9), 60)
            if typed:
                dimension.number_format = "@"
        if not typed:
            sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(table)}"
        for row in table:
            sheet.append([_cell(sheet, value, row is header) for value in row])

    def saved(self) -> bytes:
        data = io.BytesIO()
        self._book.save(data)
        return data.getvalue()


def _cell(sheet: Any, value: Any, heading: bool) -> Any:
    is_text = isinstance(value, str)
    cell = WriteOnlyCell(sheet, FORBIDDEN.sub(" ", value)[:_MAX_CELL] or None if is_text else value)
    cell.style = "Header" if heading else "Typed" if is_text else "Figure"
    if is_text and value:
        cell.data_type = "s"  # openpyxl would take "=…" for a formula and "#N/A" for an error
    return cell

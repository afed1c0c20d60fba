"""The sheet of responses: a row for each student and a column for each part."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from examgen.exams.rosters.columns import plain, role_of
from examgen.exams.rosters.reading import MAX_CELL
from examgen.records.store import normal_code
from examgen.support import limits, tables
from examgen.support.errors import ExamgenError, clip

SHEET = "Responses"
PAPER_CODE = "paper code"  # examgen never fills in this column, but version 0.1.0 filled in `code`.
_EXPECTED = "head the columns `student_id` or `variant`, then `1a`, `1b` and so on"
_PART = re.compile(
    r"(?i)(?:q|question)?\s*0*([0-9]{1,3})[\s._-]*\(?([a-z]{1,2}?|)\)?"
    r"(?:(?<=[a-z)])[\s._-]*\(?([ivx]{1,5})\)?)?(?:\s+\(.*\))?"
)
_OWN_ROLES = {
    **dict.fromkeys(["variant", "version", "variante"], "variant"),
    "code": "code",
    "papercode": PAPER_CODE,
    **dict.fromkeys(["note", "notes", "comment", "comments"], "ignored"),
}
_ROSTER_ROLES = {
    **dict.fromkeys(["student id", "id"], "student_id"),
    **dict.fromkeys(["name", "some name", "person"], "name"),
    **{role: role for role in ("first name", "last name")},
    **dict.fromkeys(["email", "seat"], "ignored"),
}


class Row(Struct, frozen=True):
    number: int
    variant: str
    student_id: str
    name: str
    code: str
    cells: dict[str, str]  # by part, as in `1a`
    damage: dict[str, str]  # by part, what a spreadsheet turned the cell into, such as a date
    code_is_typed: bool = False  # True if the code is in the column PAPER_CODE.

    @property
    def empty(self) -> bool:
        return not any(self.cells.values())


class Sheet(Struct, frozen=True):
    path: Path
    header_row: int
    headers: dict[str, str]  # by part, its header as typed
    rows: tuple[Row, ...]
    short: tuple[int, ...] = ()  # the filled rows that have fewer cells than the header
    roles: frozenset[str] = frozenset()  # the roles of the columns that are not parts

    def fault(self, row: Row, cause: str, cure: str) -> ExamgenError:
        return ExamgenError(f"row {row.number} {cause}", self.path, row.number, cure)


def part_name(header: str) -> str | None:
    """`1a` for `1a`, `Q1 (a)` or `1`, and `1a.ii` for `1a.ii` or `1(a)(ii)`."""
    found = _PART.fullmatch(header[:MAX_CELL])
    return found and f"{found[1]}{found[2].lower() or 'a'}.{(found[3] or '').lower()}".rstrip(".")


def names_a_question(header: str) -> bool:
    """Whether the header has no letter, as in `1`. That is enough for a question of one part."""
    found = _PART.fullmatch(header)
    return bool(found and not found[2])


def quoted(text: str) -> str:
    return f"`{clip(''.join(filter(str.isprintable, ' '.join(text.split()))), 40)}`"


def _role(header: str) -> str | None:
    return _OWN_ROLES.get(plain(header[:MAX_CELL])) or _ROSTER_ROLES.get(role_of(header) or "")


def _header_score(cells: Sequence[str]) -> int:
    roles = set(map(_role, cells))
    return len(roles) if roles & {"variant", "student_id"} and any(map(part_name, cells)) else 0


def read_responses(path: Path) -> Sheet:
    table = tables.read_table(path, _header_score, _EXPECTED, SHEET)
    header = table.header
    if len(table.rows) > 2 * limits.VARIANTS:
        cause = f"this sheet has more than the limit of {2 * limits.VARIANTS:,} rows"
        raise ExamgenError(cause, path, cure="check that it is the file you meant")
    roles: dict[str, int] = {}
    parts: dict[str, int] = {}
    for at, title in enumerate(header.cells):
        role, part = _role(title), part_name(title)
        if not (role or part):
            cause = f"unknown column {quoted(title)}" if title else "a column has no header"
            cure = f"{_EXPECTED}; keep anything else under `notes`"
            raise ExamgenError(f"row {header.number}: {cause}", path, header.number, cure)
        first = parts.setdefault(part, at) if part else roles.setdefault(role or "", at)
        if first != at and role != "ignored":
            cause = f"the columns {quoted(header.cells[first])} and {quoted(title)} mean the same"
            raise ExamgenError(cause, path, header.number, "rename or remove one of them")
    roles.pop("ignored", None)
    rows = [_row(path, row, roles, parts) for row in table.rows]
    if all(row.empty for row in rows):
        cure = "type each student's answers into their row, and save the file"
        raise ExamgenError("this sheet has no responses yet", path, cure=cure)
    headers = {part: header.cells[at] for part, at in parts.items()}
    named = (row for row in rows if row.variant or row.student_id or row.code or not row.empty)
    short = {row.number for row in rows if not row.empty}.intersection(table.short)
    return Sheet(path, header.number, headers, tuple(named), tuple(sorted(short)), frozenset(roles))


def _row(path: Path, row: tables.Row, roles: dict[str, int], parts: dict[str, int]) -> Row:
    def cell(role: str) -> str:
        if role not in roles:
            return ""
        text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", row.cells[roles[role]]).split())
        fault = row.marks.get(roles[role]) or (len(text) > MAX_CELL and "a text that is too long")
        if fault:
            cause = f"row {row.number} has {fault} as its {role}: {quoted(text)}"
            raise ExamgenError(cause, path, row.number, "format it as text, and type it again")
        return text

    variant, id = (re.sub(r"^([0-9]+)\.0$", r"\1", cell(r)) for r in ("variant", "student_id"))
    return Row(
        row.number,
        variant,
        id,
        cell("name") or f"{cell('first name')} {cell('last name')}".strip(),
        normal_code(cell(PAPER_CODE) or cell("code")),
        {part: row.cells[at] for part, at in parts.items()},
        {part: row.marks[at] for part, at in parts.items() if at in row.marks},
        bool(cell(PAPER_CODE)),
    )

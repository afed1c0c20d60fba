"""The `file` filter, which gives each student a file of their own data."""

import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any

from examgen.support import limits
from examgen.support.errors import ExamgenError, clip
from examgen.support.rounding import Rounded
from examgen.values.data import simplest
from examgen.values.printing import printed
from examgen.values.shown import File, Shown

_NAME = re.compile(
    r"(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)\w[\w-]{0,59}\.[a-z0-9]{1,8}", re.ASCII | re.IGNORECASE
)
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}


def file(value: Any, name: str = "", header: Iterable[Any] = ()) -> Shown:
    """Prints the file's name. A string is written as it is, and anything else as a table."""
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        cause = (
            f"`{clip(str(name), 70)}` cannot name a data file" if name else "the file has no name"
        )
        raise ExamgenError(cause, cure='use letters, digits, - and _, as in file("heights.csv")')
    suffix = PurePosixPath(name).suffix.lower()
    if not isinstance(value, str):
        if suffix not in _SEPARATORS:
            cure = f"end its name in one of {', '.join(_SEPARATORS)}, or give a string"
            raise ExamgenError(f"a table cannot be written as `{name}`", cure=cure)
        text = io.StringIO()
        writer = csv.writer(text, delimiter=_SEPARATORS[suffix], lineterminator="\n")
        writer.writerows(map(_cell, row) for row in _rows(simplest(value), list(header)))
        value = text.getvalue()
    if len(data := value.encode()) > limits.TEXT_BYTES:
        cause = f"`{name}` is larger than the limit of {limits.TEXT_BYTES:,} bytes"
        raise ExamgenError(cause, cure="give each student fewer rows")
    return Shown(name, kind="text", file=File(data, suffix))


def _rows(data: Any, header: list[Any]) -> list[Any]:
    if isinstance(data, dict):
        columns = [c if isinstance(c, list | tuple) else [c] for c in data.values()]
        if len(set(map(len, columns))) > 1:
            raise ExamgenError("the columns of this file differ in length", cure="make them equal")
        header, data = header or list(data), list(zip(*columns, strict=True))
    if not isinstance(data, list | tuple):
        cure = 'give a mapping of columns, such as {"x": xs}, a list of rows, or a string'
        raise ExamgenError("this value is not a table", cure=cure)
    rows = [header] * bool(header) + [r if isinstance(r, list | tuple) else [r] for r in data]
    if len(set(map(len, rows))) > 1:
        cause = "the rows of this file, with its header, differ in length"
        raise ExamgenError(cause, cure="give each row one entry for each column")
    return rows


def _cell(value: Any) -> str:
    """A number keeps its digits, so that students work with the same data as the solver."""
    if isinstance(value, Rounded):
        return f"{value.digits:f}"
    if isinstance(value, float | Fraction):
        return f"{float(value):.15g}"
    return "" if value is None else printed(value).plain

import datetime
import zipfile

import openpyxl
import pytest

from examgen.support import tables
from examgen.support.errors import ExamgenError


def read(folder, data):
    (folder / "table").write_bytes(data)
    return tables.read_table(folder / "table", lambda cells: "id" in cells)


def saved(folder, book):
    book.save(folder / "book.xlsx")
    return (folder / "book.xlsx").read_bytes()


@pytest.mark.parametrize(
    ("data", "number"),
    [
        ('id,name\n007,"Li, Zoë"'.encode("utf-8-sig"), 2),
        ("sep=;\r\nÜbung für Anfänger\r\nid;name\r\n007;Li, Zoë\r\n".encode("cp1252"), 4),
        ('"id"\t"name"\r"007"\t"Li, Zoë"\r'.encode("utf-16"), 2),
        ('Class, spring, 2027\n\n;id;;name;\n;;;;\n;="007";; "Li, Zoë" ;\n'.encode(), 5),
    ],
)
def test_every_way_of_saving_gives_the_same_cells(tmp_path, data, number):
    table = read(tmp_path, data)
    assert table.header.cells == ("id", "name")
    assert table.rows == (tables.Row(number, ("007", "Li, Zoë")),)


def test_a_workbook_keeps_zeros_and_marks_dates_and_formulas(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", *"abcd"])
    book.active.append([123, 0.25, 7.0, datetime.date(2027, 3, 4), "=1+1"])
    book.active["A2"].number_format, book.active["B2"].number_format = "00000", "0%"
    (row,) = read(tmp_path, saved(tmp_path, book)).rows
    assert row.cells == ("00123", "25%", "7", "2027-03-04", "=1+1")
    assert row.marks == {3: tables.DATE, 4: tables.NO_VALUE}
    book.copy_worksheet(book.active)
    with pytest.raises(ExamgenError, match="several sheets"):
        read(tmp_path, saved(tmp_path, book))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "no header"),
        (b"id,name\n1,Li, Bo", "row 2 has more cells"),
        (b'id,name\n1,"Li\n2,Bo\n', "row 2 has a quotation mark"),
        (b"\xd0\xcf\x11\xe0", "old binary"),
        (b"PK\x03\x04", "not a readable"),
        (b"id" + b",x" * tables.MAX_COLUMNS, "limit of 5,000 columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(ExamgenError, match=cause):
        read(tmp_path, data)


def test_a_workbook_that_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_UNZIPPED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "big", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 1001)
    with pytest.raises(ExamgenError, match="unzipped"):
        tables.read_table(tmp_path / "big")


def test_written_text_is_never_a_formula_and_reads_back_unchanged(tmp_path):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(1)", "-x"]
    harmless = ["-3", "-3/4", "-1.5e-7", 'a;=1,"b"', "Zoë"]
    assert [tables.safe_cell(text) for text in formulas] == ["'" + text for text in formulas]
    assert [tables.safe_cell(text) for text in harmless] == harmless
    data = tables.csv_bytes([["id"], *([text] for text in formulas + harmless)])
    (tmp_path / "out.csv").write_bytes(data)
    assert "\n'=1+1\n" in (tmp_path / "out.csv").read_text()
    rows = tables.read_table(tmp_path / "out.csv", lambda cells: "id" in cells).rows
    assert [row.cells[0] for row in rows] == formulas + harmless

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examgen.exams.rosters.reading import read_roster
from examgen.model.student import Student
from examgen.support.errors import ExamgenError

SAMPLES = Path(__file__).parent / "rosters"


def roster(folder, text):
    (folder / "class.csv").write_text(text, encoding="utf-8")
    return read_roster(folder / "class.csv")


@pytest.mark.parametrize(
    ("lms", "identity"),
    [
        ("", []),
        ("canvas", ["Okafor, Ada", "72", "00913", "aokafor", "Sec 1"]),
        ("moodle", ["Ada", "Okafor", "00913", "ada@example.edu"]),
        ("blackboard", ["Okafor", "Ada", "aokafor", "00913"]),
        ("brightspace", ["#00913", "#aokafor"]),
        ("gradescope", ["Ada Okafor", "00913", "ada@example.edu"]),
    ],
)
def test_each_export_gives_the_same_class(lms, identity):
    students = read_roster(SAMPLES / f"{lms or 'typed'}.csv")
    names = {"00913": "Ada Okafor", "00914": "Zoë Müller", "01207": "José Peña"}
    assert {student.id: student.name for student in students} == names
    assert (students[0].lms, [cell for _, cell in students[0].identity]) == (lms, identity)


@pytest.mark.parametrize(
    "text",
    [
        "Email,p@x.edu\nSTUDENT_ID,Name,Seat,Accommodations\n07,Ada Li,C2,large print; 25%",
        "Matr.-Nr.;Name;Vorname;Reihe;Platz;Großdruck;Zusatzzeit\n07;Li;Ada;C;2;ja;1,25x",
        "N° étudiant;Nom;Prénom;Place;Gros caractères;Temps majoré (%)\n07;Li;Ada;c-2;oui;25",
        "Matrícula,Nombre,Apellidos,Asiento,Letra grande,Tiempo extra\n"
        "07,Ada,Li,3-2,sí,25 %\nTotal,1",
    ],
)
def test_headers_in_four_languages(tmp_path, text):
    (ada,) = roster(tmp_path, text)
    assert (ada.id, ada.name, ada.place) == ("07", "Ada Li", (3, 2))
    assert ada.large_print and ada.minutes(90) == 113


def test_emails_serve_as_ids_and_names_are_put_in_order(tmp_path):
    students = roster(tmp_path, 'name,email\n"Lee, Jr., Sam",s@x.edu\n"王, 小明",w@x.edu')
    assert [(s.id, s.name) for s in students] == [
        ("s@x.edu", "Sam Lee, Jr."),
        ("w@x.edu", "王小明"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\nab,A\n\nAB,B", "rows 2 and 4 have the same id"),
        ("id,name,email\n1,A,\n,B,b@x.edu", r"row 3 \(`B`\) has no id"),
        ("id,seat\n1,C12\n2,c-012", "rows 2 and 3 have the same seat"),
        ("id,seat\n1,C12\n2,13C", "two ways"),
        ("id,seat\n1,12-Mar", "row 2 has an unreadable seat"),
        ("id,large print\n1,maybe", "row 2 has an unclear large print"),
        ("id,extra time\n1,30\n2,150%\n3,yes", "(?s)row 2.*row 3.*row 4"),
        ("id,extra tiem\n1,25%", "did you mean `extra time`"),
        ("id\n1.23457E+11", "rounded"),
        ("name\nAda", "no column identifies"),
        ("id,name", "no students"),
    ],
)
def test_a_fault_names_its_rows(tmp_path, text, cause):
    with pytest.raises(ExamgenError, match=cause):
        roster(tmp_path, text)


def test_extra_time_in_each_spelling():
    typed = {"": 60, "25%": 75, "1.5x": 90, "+30": 90, "30 min": 90, "1h": 120, "+100%": 120}
    assert {text: Student("1", extra_time=text).minutes(60) for text in typed} == typed


def test_seats_give_row_and_column():
    seats = {"C12": (3, 12), "AA3": (27, 3), "12C": (12, 3), "3-12": (3, 12), "12": None}
    assert {seat: Student("1", seat=seat).place for seat in seats} == seats


def test_file_stems_are_harmless_and_distinct():
    ids = [
        "00123",
        "../x",
        "..",
        "a/b",
        "a_b",
        "a\\b",
        "NUL",
        "con.x",
        "-rf",
        "a.",
        "王",
        "x" * 300,
    ]
    stems = [Student(text).file_stem for text in ids]
    assert stems[0] == "00123" and len({stem.lower() for stem in stems}) == len(ids)
    assert all(re.fullmatch(r"\w[\w+]{0,63}", stem, re.ASCII) for stem in stems)
    assert "NUL" not in stems


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(sorted(SAMPLES.iterdir())),
    st.lists(st.tuples(st.integers(0, 300), st.text('",;\t\n\0#=%x1é²٣ ', max_size=3)), max_size=5),
)
def test_a_damaged_roster_gives_students_or_a_short_message(tmp_path_factory, sample, edits):
    text = sample.read_text(encoding="utf-8")
    for place, new in edits:
        text = text[: place % len(text)] + new + text[place % len(text) + 1 :]
    try:
        students = roster(tmp_path_factory.getbasetemp(), text)
    except ExamgenError as error:
        assert error.cure and len(str(error).splitlines()) < 15
    else:
        assert all(student.id and student.minutes(60) >= 60 for student in students)


@pytest.mark.parametrize(
    "text", ["name,id\nSum Yee Wong,2023\nSum,7\nTotal:,2 students", "username\nsum.wong\ncount-li"]
)
def test_a_name_is_not_taken_for_a_row_of_totals(tmp_path, text):
    assert len(roster(tmp_path, text)) == 2


@pytest.mark.parametrize(
    "header", ["Accomodations", "Needs large print", "large print 18pt", "Extra time allowed"]
)
def test_a_column_that_may_hold_accommodations_is_never_ignored(tmp_path, header):
    with pytest.raises(ExamgenError, match="unknown column"):
        roster(tmp_path, f"id,{header}\n1,yes")
    assert roster(tmp_path, "id,Quiz with extra time (481)\n1,7")


def test_a_share_is_not_taken_for_a_percentage(tmp_path):
    with pytest.raises(ExamgenError, match="too small"):
        roster(tmp_path, "id,extra time (%)\n1,0.25")

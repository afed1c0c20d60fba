"""The files that a build makes for each room and for each student's data."""

import csv
import re
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest

import examgen
from examgen.exams.rosters.reading import read_roster
from examgen.exams.seating import Examinee, neighbours
from examgen.records.current import papers_of
from examgen.support.errors import ExamgenError
from support import exam, instance, pdf_text, source, write

CLASS = """
id,name,room,seat,extra time
1,Ann,Hall 1,A1,25%
2,Bob,../Lab & 2,A1,
3,Cy,hall1,A2,
4,Di,Hall/1,A1,
5,Ed,large,,
"""
DATA = source(
    """
    Use `@{ {"height": height, "name": ["a,b", None, "c"]} | file("heights.csv") }`.
    ## Part (2 points)
    Find the sum.
    ### Answer: `height.sum()`
    See @{ sorted(height) | file("sorted.txt") }.
    """,
    "height = draw.normal(170, 8, size=3)",
)


@pytest.mark.parametrize("header", ["room", "Hörsaal", "Salle d'examen", "AULA"])
def test_seats_and_neighbours_count_within_a_room(here, header):
    students = read_roster(write(here / "class.csv", CLASS.replace("room", header)))
    near = neighbours([Examinee(student.id, student) for student in students])
    assert near == {"1": [], "2": [], "3": ["1"], "4": [], "5": []}
    with pytest.raises(ExamgenError, match="rows 2 and 4 have the same seat"):
        read_roster(write(here / "class.csv", CLASS.replace("A2", "A1")))


def test_each_room_gets_its_papers_and_its_list(here):
    write(here / "class.csv", CLASS)
    path = exam(here, {"q": source()}, "roster: class.csv\nspares: 1\nminutes: 60")
    folder = Path(examgen.build(path).folder)
    stacks = {"Hall-1": "Ann Cy", "Hall-1-2": "Di", "Lab-2": "Bob", "large-2": "Ed"}
    for room, names in stacks.items():
        for kind in ("print", "sign-in"):
            text = pdf_text(folder / f"{kind}-{room}.pdf")
            assert (
                list(dict.fromkeys(re.findall(r"\b(?:Ann|Bob|Cy|Di|Ed)\b", text))) == names.split()
            )
    assert "Hall 1" in pdf_text(folder / "papers/3.pdf")
    assert "spare-1" in pdf_text(folder / "print-no-room.pdf")
    assert "A1 Ann 1 +25% (75 minutes)" in pdf_text(folder / "sign-in.pdf")
    assert "Sign-in list: ../Lab & 2" in pdf_text(folder / "sign-in-Lab-2.pdf")
    examgen.freeze(path)
    write(here / "class.csv", CLASS.replace("../Lab & 2", "Annex"))
    assert "that were printed on them: 2" in " ".join(examgen.build(path).notes)
    assert "Bob" in pdf_text(folder / "print-Lab-2.pdf")


def test_a_data_file_lies_beside_its_paper_and_travels_with_it(here):
    path = exam(here, {"q": DATA}, "variants: 2\nlayout: homework")
    folder = Path(examgen.build(path).folder)
    examgen.freeze(path)
    papers = papers_of(path).record.papers
    for paper in papers:
        with open(folder / "papers" / paper.variant / "heights.csv") as file:
            rows = list(csv.DictReader(file))
        assert [row["name"] for row in rows] == ["a,b", "", "c"]
        assert (
            paper.items[0]
            .instance.parts[0]
            .answers[0]
            .accepts(sum(float(r["height"]) for r in rows))
        )
    assert "Use heights.csv" in pdf_text(folder / "papers/001.pdf")
    assert [p.parts[-3] for p in folder.rglob("sorted.txt")] == ["keys", "keys"]
    data = (folder / "papers/001/heights.csv").read_bytes()
    site = examgen.practice("q", draws=1).folder
    link = re.search(r'href="([^"]+)" download="heights.csv"', (site / "q.html").read_text())
    assert (site / link[1]).read_text().startswith("height,name\n")
    (here / "questions/q.md").unlink()
    assert (examgen.export(path, "tex").folder / "papers/001/heights.csv").read_bytes() == data
    moodle = (examgen.export(path, "moodle").folder / "moodle.xml").read_text()
    assert data in map(b64decode, re.findall(r'<file name="\w+-heights.csv"[^>]*>([^<]*)', moodle))
    with zipfile.ZipFile(examgen.export(path, "canvas").folder / "canvas.zip") as archive:
        assert data in map(archive.read, archive.namelist())
    assert (examgen.recover(path, papers[0].code) / "data/heights.csv").read_bytes() == data


@pytest.mark.parametrize(
    "tag",
    [
        '[1] | file("../a.csv")',
        "[1] | file",
        '[1] | file("a.xlsx")',
        '[[1], [2, 3]] | file("a.csv")',
    ],
)
def test_a_bad_data_file_is_refused_at_its_line(here, tag):
    with pytest.raises(ExamgenError) as caught:
        instance(here, f"## Part (1 point)\nUse @{{{tag}}}.\n### Answer: `1`")
    assert (caught.value.line, bool(caught.value.cure)) == (2, True)

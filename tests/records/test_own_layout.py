"""An exam that version 0.1.0 froze with its user's own templates. Never make its files anew.

`released/` holds what that version made of it.
"""

import csv
import re
import shutil
from pathlib import Path

import pytest

import examgen
from support import pdf_pages, pdf_text

STORED = Path(__file__).parent / "format-1-own-layout"
RELEASED = STORED / "released"
VARIANTS = ["101", "102", "103", "spare-1"]


@pytest.fixture
def course(here):
    shutil.copytree(STORED, here, dirs_exist_ok=True)
    return here


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def answers(path):
    return [(r["variant"], r["question"], r["part"], r["points"], r["answer"]) for r in rows(path)]


def words_by_page(pages):
    return [page.split() for page in pages]


def released_pages(name):
    return (RELEASED / f"{name}.txt").read_text(encoding="utf-8").split("\f")[:-1]


def test_it_builds_the_same_papers_and_answers(course):
    assert examgen.build("exam.yaml", out="o").frozen
    for variant in VARIANTS:
        built = pdf_pages(course / f"o/papers/{variant}.pdf")
        assert words_by_page(built) == words_by_page(released_pages(f"papers/{variant}"))
    assert answers(course / "o/answers.csv") == answers(RELEASED / "answers.csv")
    # A key may say more than it did, such as a fraction's decimal, but it may lose no word.
    released = set(re.findall(r"[A-Za-z]{4,}", " ".join(released_pages("keys/101"))))
    assert released <= set(re.findall(r"[A-Za-z]{4,}", pdf_text(course / "o/keys/101.pdf")))


def test_a_paper_is_recovered_without_its_questions_and_templates(course):
    shutil.rmtree(course / "questions")
    shutil.rmtree(course / "templates")
    folder = examgen.recover("exam.yaml", "GN3HMQG")
    recovered = pdf_pages(folder / "paper.pdf")
    assert words_by_page(recovered) == words_by_page(released_pages("papers/101"))
    assert "2352" in pdf_text(folder / "key.pdf")


@pytest.mark.parametrize("to", ["csv", "json", "xlsx", "tex", "moodle", "canvas"])
def test_it_exports(course, to):
    exported = examgen.export("exam.yaml", to, out="o")
    assert exported.papers == len(VARIANTS) and "frozen" in exported.source
    assert all((course / "o" / name).stat().st_size for name in exported.files)


def test_it_gives_the_same_marks(course):
    examgen.grade("exam.yaml", "responses.csv", out="o")
    assert rows(course / "o/grades.csv") == rows(RELEASED / "grades.csv")

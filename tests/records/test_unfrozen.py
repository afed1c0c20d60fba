"""Papers may have been printed although nobody froze them."""

import random
import re
import shlex

import pytest
from records.courses import ADD, edit, record, roster

import examgen
from examgen.cli import main
from examgen.exams.paths import ExamPaths
from examgen.records import store
from examgen.records.current import papers_of
from examgen.records.record import read_record
from support import exam, pdf_pages, pdf_text, source, write


def contents(papers):
    return {variant: paper.items for variant, paper in papers.items()}


@pytest.mark.parametrize("seed", range(3))
def test_no_change_of_students_changes_a_paper(here, seed):
    chance = random.Random(seed)
    exam(here, {"q": ADD}, "roster: class.csv")
    everyone, built = [f"s{n}" for n in range(30)], {}
    seats = [f"{row}{n}" for row in "ABCDE" for n in range(1, 7)]
    for _ in range(10):
        ids = chance.sample(everyone, chance.randint(5, 20))
        roster(ids, chance.choice([None, chance.sample(seats, len(ids))]))
        now = contents(record(spares=chance.randint(0, 3)))
        now |= contents(record(variants=chance.randint(1, 9)))
        record(seed=chance.randint(6, 99))
        assert all(built.setdefault(variant, items) == items for variant, items in now.items())


def test_a_newcomer_differs_from_those_on_both_sides(here):
    exam(here, {"q": ADD.replace("10, 13", "10, 19")}, "roster: class.csv")
    ids = [f"s{n}" for n in range(8)]
    roster(ids)
    record()
    for late in range(8):
        ids.insert(4, f"late{late}")
        roster(ids)
        answers = [paper.items[0].instance.parts[0].answer for paper in record().values()]
        assert answers[4] not in answers[1:4] + answers[5:8]


def test_undoing_an_edit_brings_back_the_same_papers(here):
    exam(here, {"q": ADD}, "roster: class.csv")
    roster(range(0, 40, 2))
    record()
    roster(range(40))
    printed = record()
    edit("questions/q.md", "10, 13", "10, 14")
    assert record() != printed
    edit("questions/q.md", "10, 14", "10, 13")
    assert record() == printed


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("questions/q.md", "10, 13", "30, 99", "`q` draws other values"),
        ("questions/q.md", "Take", "Given", "the text of `q` changed"),
        ("questions/q.md", "a, b = draw", "c = 1\nb, a = draw", "`q` draws other values"),
        ("questions/q.md", "sum?\n### Answer: `s`", "product?\n### Answer: `a*b`", "part (a)"),
        ("exam.yaml", "Quiz", "Test", "the `title` has changed"),
        ("exam.yaml", "[q]", "[q, extra]", "the questions or their order"),
        ("exam.yaml", "seed: 5", "seed: 6", "the seed differs"),
        ("macros.tex", "Old", "New", "a file that LaTeX reads"),
        ("class.csv", "N1", "Eve", "name, room, seat or extra time"),
    ],
)
def test_a_build_that_changes_papers_first_says_how_to_keep_them(here, capsys, name, old, new, why):
    write(here / "questions/extra.md", source())
    write(here / "macros.tex", r"\def\word{\text{Old}}")
    roster([1])
    exam(
        here,
        {"q": ADD.replace("Take", r"$\word$ Take")},
        "roster: class.csv\npreamble: \\input{macros}",
    )
    assert not examgen.build("exam.yaml").notes
    folder = here / "build/exam"
    printed = pdf_pages(folder / "print.pdf"), (folder / "answers.csv").read_text()
    edit(name, old, new)
    assert main(["build", "exam.yaml"]) == 0
    said = capsys.readouterr().out
    assert said.startswith("Warning: this build changes 1 paper") and why in said
    assert main(shlex.split(re.search(r"`examgen (freeze .*?)`", said)[1])) == 0
    assert examgen.build("exam.yaml").frozen
    assert (pdf_pages(folder / "print.pdf"), (folder / "answers.csv").read_text()) == printed
    assert (examgen.export("exam.yaml", "csv").folder / "answers.csv").read_text() == printed[1]


def test_a_late_freeze_names_the_builds_that_differ(here):
    exam(here, {"q": ADD})
    printed = record()
    record(variants=3)
    assert "Warning" not in examgen.freeze("exam.yaml")
    examgen.unfreeze("exam.yaml")
    edit("questions/q.md", "10, 13", "30, 99")
    record()
    said = examgen.freeze("exam.yaml")
    assert said.startswith("Warning") and printed["001"].code in said


def test_a_tall_newcomer_moves_no_box_on_the_other_papers(here):
    body = "@{'word ' * n}\n## Part (1 point)\nHow many?\n### Answer: `n`"
    exam(
        here, {"q": source(body, "n = 400 if draw.integer(1, 60) == 1 else 1")}, "roster: class.csv"
    )
    roster(range(400))
    sizes = {
        p.variant: p.items[0].instance.givens["n"] for p in papers_of("exam.yaml").record.papers
    }
    short, tall = min(sizes, key=sizes.get), max(sizes, key=sizes.get)
    roster([short])
    examgen.build("exam.yaml", out="o")
    before = (here / f"o/papers/{short}.pdf").read_bytes()
    roster([short, tall])
    assert examgen.build("exam.yaml", out="o").notes[0].endswith(f"have their own: {tall}")
    assert (here / f"o/papers/{short}.pdf").read_bytes() == before
    code = read_record(store.last(ExamPaths.of("exam.yaml"))).papers[1].code
    recovered = examgen.recover("exam.yaml", code) / "paper.pdf"
    assert pdf_text(recovered) == pdf_text(here / f"o/papers/{tall}.pdf")


def test_a_frozen_paper_keeps_its_seat(here):
    exam(here, {"q": ADD}, "roster: class.csv")
    roster([1, 2], ["A1", "A2"])
    printed = record()
    examgen.freeze("exam.yaml")
    roster([1, 2], ["B2", "A2"])
    assert record() == printed

"""Matching and ordering are marked under an exam's `notation` as they are without it."""

import csv

import pytest

import examgen
from support import exam, source, write

LISTS = {
    "match": "- The rate $\\eta$ :: Scales it\n- Decay :: Subtracts $\\eta w$\n- Bias :: Adds",
    "order": "1. Choose $\\eta$.\n2. Find the gradient.\n3. Subtract $\\eta g$.",
}


@pytest.mark.parametrize("task", LISTS)
def test_an_error_is_carried_in_a_question_whose_list_has_a_renamed_symbol(here, task):
    body = (
        "## Part (1 point)\nDouble @{n}.\n### Answer: `twice`\n"
        "## Part (1 point)\nSquare your answer.\n### Answer: `twice**2`\n"
        f"## Part (3 points, {task})\nArrange these.\n\n{LISTS[task]}"
    )
    question = source(body, draw="n = draw.choice([7])", solve="twice = 2 * n")
    path = exam(here, {"q": question}, "variants: 1\nnotation: {'\\eta': '\\alpha'}")
    examgen.build(path, out="o")
    graded = examgen.grade(path, write(here / "r.csv", "variant,1a,1b,1c\n001,15,225,-\n"), out="g")
    assert "have changed" not in str(graded.notes)
    [row] = csv.DictReader((here / "g/grades.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["1a"], row["1b"], row["status"]) == ("0", "1", "complete")

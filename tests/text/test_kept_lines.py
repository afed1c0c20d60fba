"""Lines that stand above each other in a question's file also do so on the page."""

import pytest
from text.test_as_meant import page, stem

import examgen
from examgen.instances.new_keys import answers_like
from support import instance, pdf_pages, write


@pytest.mark.parametrize(
    "typed",
    [
        "5'-ATG GCC-3'\n3'-TAC CGG-5'",
        "coding 5′ ATG GCC 3′\ntemplate 3′ TAC CGG 5′",
        "    5'-ATG GCC-3'\n    3'-TAC CGG-5'",
        "    Enter a name\n    Hello, Bo\n    Good bye",
        "\tAaBb x aabb\n\tAABb x Aabb",
    ],
)
def test_strands_and_indented_lines_are_kept(tmp_path, typed):
    assert page(stem(tmp_path, f"See this.\n\n{typed}")).count("<br>") == typed.count("\n")


def test_an_indented_sentence_is_joined(tmp_path):
    assert "<br>" not in page(stem(tmp_path, "1. One\n\n    A cell divides\n    every hour."))


def test_a_string_keeps_its_lines_and_spaces(tmp_path):
    assert "a<br>  &lt;b" in page(stem(tmp_path, "See @{out}", r'out = "a\n  <b\n"'))


def test_a_wrapped_string_is_joined(tmp_path):
    assert "<br>" not in page(stem(tmp_path, "See @{out}", r'out = "word " * 14 + "\nend"'))


@pytest.mark.parametrize("output", ["4.0", "(9, 1)", "[1, 2]"])
def test_an_output_that_is_solved_again_has_the_same_key(tmp_path, output):
    (part,) = instance(tmp_path, f"## Part (1 point, code)\nWhat?\n### Answer: `{output}`").parts
    assert answers_like(eval(output), part.answers, part) == part.answers


def test_a_key_prints_each_line_of_an_output_on_its_own_line(here):
    write(here / "questions/q.md", '## Part (1 point, code)\nWhat?\n### Answer: `"up\\n[down]"`\n')
    write(here / "e.yaml", "seed: 451429329703724040\nvariants: 1\nquestions: [q]\n")
    examgen.build("e.yaml")
    pages = pdf_pages(here / "build/e/keys/001.pdf")
    assert "[down]" in map(str.strip, pages[0].splitlines())


def test_a_journal_entry_keeps_its_lines_and_the_indent_of_its_credit(here):
    entry = "Dr. Cash  $980\n    Cr. Sales  $980"
    write(here / "questions/q.md", f"{entry}\n\n## Part (1 point)\nWhat?\n### Answer: `1`\n")
    write(here / "e.yaml", "seed: 451429329703724040\nvariants: 1\nquestions: [q]\n")
    examgen.build("e.yaml")
    lines = "\n".join(pdf_pages(here / "build/e/papers/001.pdf")).splitlines()
    debit, credit = (next(line.index(w) for line in lines if w in line) for w in ("Dr.", "Cr."))
    assert credit > debit and not any("Dr." in line and "Cr." in line for line in lines)

"""What a preamble or a layout of the user's own may do, and how large print is set."""

import pypdfium2
import pytest

import examgen
from support import ROOT, exam, pdf_pages, source, write

PLAIN = {"q": source()}


@pytest.mark.parametrize("hook", ["AtEndDocument", "AtBeginDocument"])
def test_text_from_the_preamble_is_an_error_that_says_how_to_add_a_page(here, hook):
    path = exam(here, PLAIN, rf"preamble: \{hook}{{\newpage Formulas $e^x$}}")
    with pytest.raises(examgen.ExamgenError, match="prints text of its own") as caught:
        examgen.build(path)
    assert (caught.value.file, caught.value.line) == (path, 5)
    assert "{text: " in caught.value.cure


def test_a_hook_that_prints_nothing_is_fine(here):
    preamble = r"preamble: \usepackage{hyperref}\AtEndDocument{\clearpage\typeout{done}}"
    assert examgen.build(exam(here, PLAIN, preamble)).papers == 4


def test_a_page_added_to_the_cover_is_on_every_paper(here):
    cover = (ROOT / "templates/cover.tex.j2").read_text(encoding="utf-8")
    write(here / "templates/cover.tex.j2", cover + "\\newpage Formulas: $e^x$\n")
    examgen.build(exam(here, PLAIN), out="o")
    for name in ("001", "002"):
        assert "Formulas" in pdf_pages(here / f"o/papers/{name}.pdf")[1]


def test_the_small_style_file_changes_the_footer(here):
    style = (ROOT / "templates/layout.tex").read_text(encoding="utf-8")
    write(
        here / "templates/layout.tex", style.replace(r"#1\hfil\egpage", r"#1 Physics\hfil\egpage")
    )
    examgen.build(exam(here, PLAIN), out="o")
    assert all("Physics" in page for page in pdf_pages(here / "o/papers/001.pdf"))


def letter_sizes(path):
    """The size in which each character really appears, with any scaling."""
    with pypdfium2.PdfDocument(path) as pdf:
        for page in pdf:
            for text in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
                yield text.get_font_size() * text.get_matrix().d


def test_large_print_has_no_text_under_14_points(here):
    body = """
        ## Part (1 point)
        Find $x^{2^n} + \\frac{1}{2}$.
        ### Answer: `{"the weight of the first hidden unit": 1, "$b_1$": 2}`
        ## Part (1 point)
        Which?
        - [x] one half
        - [ ] one third
        - [ ] one fifth
        - [ ] one sixth
        ## Part (1 point, true/false)
        Judge.
        - [x] It is so.
    """
    name = "Alexandra Montgomery-Featherstonehaugh"
    write(here / "class.csv", f"id,name,seat,large print\n202700011234,{name},C12,yes\n2,Al,C13,")
    settings = "course: CS 480 Introduction to Machine Learning\nroster: class.csv"
    examgen.build(exam(here, {f"q{n}": source(body) for n in range(9)}, settings), out="o")
    assert min(letter_sizes(here / "o/papers/202700011234.pdf")) >= 14
    assert max(letter_sizes(here / "o/keys/2.pdf")) < 14

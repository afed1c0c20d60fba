"""The manual's examples, through real TeX and as SVG."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest

import examgen.figures
from examgen.figures import Figure, grid
from examgen.figures.latex import to_latex
from examgen.figures.model import Label, Line
from examgen.figures.svg import to_svg

MANUAL = (Path(__file__).parents[2] / "docs" / "figures.md").read_text(encoding="utf-8")
MARGIN = 30
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def examples():
    figures = []
    for code in re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE):
        names = {}
        exec(code, names)
        figures.append(names["figure"] if "figure" in names else names["plot"].to_figure())
    return figures


def ink(typeset, figures):
    """Each figure's darkness, at two pixels a point, with MARGIN points all round."""
    pages = [
        rf"\pdfpagewidth={figure.width + 2 * MARGIN}pt "
        rf"\pdfpageheight={figure.height + 2 * MARGIN}pt "
        rf"\shipout\hbox{{{to_latex(figure)}}}"
        for figure in figures
    ]
    pdf, log = typeset(rf"\pdfhorigin={MARGIN}pt \pdfvorigin={MARGIN}pt " + "\n".join(pages))
    assert "Warning" not in log and "Missing character" not in log
    images = [page.render(2 * 72.27 / 72).to_pil() for page in pypdfium2.PdfDocument(pdf)]
    return [255 - np.asarray(image.convert("L")) for image in images]


def assert_fills_its_box(figure, image):
    rows, columns = np.nonzero(image)
    for pixels, side in ((columns, figure.width), (rows, figure.height)):
        assert -0.5 <= pixels.min() / 2 - MARGIN < 9, figure.alt
        assert -9 < pixels.max() / 2 - MARGIN - side <= 0.5, figure.alt


def test_the_manual_has_an_example_of_every_kind():
    assert all(f"{name}(" in MANUAL for name in examgen.figures.__all__ if name != "Figure")


def test_the_examples_are_tidy_and_hashable(examples, tidy):
    assert len({tidy(figure) for figure in examples}) == len(examples) > 10


def test_the_examples_print_inside_their_boxes(examples, typeset):
    for figure, image in zip(examples, ink(typeset, examples), strict=True):
        assert_fills_its_box(figure, image)


def test_a_label_of_unknown_size_is_shrunk_into_its_room(typeset):
    figure = grid([[r"\rule{200pt}{90pt}"]], alt="A rule.")
    assert figure.width < 200
    assert_fills_its_box(figure, ink(typeset, [figure])[0])


def test_dashes_have_the_lengths_asked_for(typeset):
    figure = Figure(60, 10, "A line.", (Line(((0, 5), (25, 5), (60, 5)), 2, dash=(10, 5)),))
    row = ink(typeset, [figure])[0][2 * (MARGIN + 5)] > 128
    assert (np.flatnonzero(np.diff(row)) / 2 - MARGIN).tolist() == pytest.approx(
        [0, 10, 15, 25, 30, 40, 45, 55], abs=1.01
    )


def test_a_figure_works_anywhere_in_text_and_changes_no_setting(examples, typeset):
    latex = to_latex(examples[0])
    assert "\n\n" not in latex and "%" not in latex
    state = r"\typeout{STATE \the\unitlength\fontname\font\csname current@color\endcsname}"
    places = [r"\begin{tabular}{c}@\end{tabular}", r"\fbox{@}", r"\textbf{@}", r"\[\text{@}\]", "@"]
    body = "\n\n".join(place.replace("@", latex) for place in places)
    size = rf"\sbox0{{{latex}}}\typeout{{SIZE \the\wd0,\the\ht0}}"
    _, log = typeset(rf"\setlength{{\unitlength}}{{1cm}}{state}{body}{state}{size}")
    before, after = re.findall("^STATE (.*)", log, re.MULTILINE)
    assert before == after
    measured = map(float, re.search(r"SIZE (.*)pt,(.*)pt", log).groups())
    assert list(measured) == pytest.approx([examples[0].width, examples[0].height], abs=0.01)


def test_svg_is_a_named_image_with_every_shape_and_label(examples):
    for figure in examples:
        root = ElementTree.fromstring(to_svg(figure, lambda latex: f"<i>{len(latex)}</i>"))
        assert (root.get("role"), root.get("aria-label")) == ("img", figure.alt)
        assert len(root) == len(figure.shapes)
        assert ["".join(label.itertext()) for label in root.iter(f"{SVG}foreignObject")] == [
            str(len(shape.text)) for shape in figure.shapes if isinstance(shape, Label)
        ]


def test_svg_keeps_alt_text_as_text_and_up_as_up():
    figure = Figure(10, 20, '"><script>&', (Line(((0, 0), (10, 15))),))
    root = ElementTree.fromstring(to_svg(figure, str))
    assert root.get("aria-label") == figure.alt
    assert root[0].get("points") == "0,20 10,5"


def test_the_model_and_the_writers_load_without_numpy():
    code = "import sys, examgen.figures.latex, examgen.figures.svg; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

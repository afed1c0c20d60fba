"""What every figure must satisfy, and a way to typeset figures with real TeX."""

import subprocess
from itertools import combinations, pairwise

import msgspec
import pytest

from examgen.figures.geometry import clip_segment, distance_to_segment, holds
from examgen.figures.model import Circle, Figure, Label, Line, Polygon

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb,graphicx,color,pict2e}
\setlength{\textwidth}{470pt}\pagestyle{empty}
"""


def _overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.05 and min(a[3], b[3]) - max(a[1], b[1]) > 0.05


def _blanked(figure, line_index, label):
    """Whether white is painted over the line, behind the whole label."""
    return any(
        isinstance(shape, Polygon)
        and shape.fill == 1
        and holds((*min(shape.points), *max(shape.points)), label.box[:2], 0.05)
        and holds((*min(shape.points), *max(shape.points)), label.box[2:], 0.05)
        for shape in figure.shapes[line_index:]
    )


def _assert_tidy(drawn):
    figure = drawn if isinstance(drawn, Figure) else drawn.to_figure()
    assert figure.width <= 440
    assert msgspec.json.decode(msgspec.json.encode(figure), type=Figure) == figure
    frame = (0, 0, figure.width, figure.height)
    labels = [shape for shape in figure.shapes if isinstance(shape, Label)]
    for a, b in combinations(labels, 2):
        assert not _overlap(a.box, b.box), f"{a.text} overlaps {b.text}"
    for index, shape in enumerate(figure.shapes):
        if isinstance(shape, Label):
            points = [shape.box[:2], shape.box[2:]]
        elif isinstance(shape, Circle):
            points = [(shape.x + s * shape.radius, shape.y + s * shape.radius) for s in (-1, 1)]
            for label in labels:
                left, bottom, right, top = label.box
                xs, ys = (left - shape.x, right - shape.x), (bottom - shape.y, top - shape.y)
                near = complex(max(xs[0], -xs[1], 0), max(ys[0], -ys[1], 0))
                far = complex(max(map(abs, xs)), max(map(abs, ys)))
                assert not abs(near) + 0.05 < shape.radius < abs(far), f"circle cuts {label.text}"
        else:
            points = shape.points
        assert all(holds(frame, point) for point in points), shape
        if isinstance(shape, Line):
            for label in labels:
                box = label.box
                inner = (box[0] + 0.05, box[1] + 0.05, box[2] - 0.05, box[3] - 0.05)
                if any(clip_segment(*leg, inner) for leg in pairwise(points)):
                    assert _blanked(figure, index, label), f"a line crosses {label.text}"
    return figure


@pytest.fixture(scope="session")
def tidy():
    """Asserts that a figure holds all its shapes and that nothing touches a label."""
    return _assert_tidy


@pytest.fixture(scope="session")
def tidy_diagram():
    """As `tidy`; besides, no two circles meet and no edge runs through one."""

    def check(figure):
        _assert_tidy(figure)
        circles = {(s.x, s.y): s.radius for s in figure.shapes if isinstance(s, Circle)}
        for (a, r), (b, s) in combinations(circles.items(), 2):
            assert abs(complex(*a) - complex(*b)) > r + s
        for line in figure.shapes:
            if isinstance(line, Line) and line.thickness > 0.3:
                for centre, radius in circles.items():
                    legs = pairwise(line.points)
                    assert min(distance_to_segment(centre, *leg) for leg in legs) > radius - 0.1
        return figure

    return check


@pytest.fixture(scope="session")
def labels():
    """A figure's labels, by their text."""
    return lambda figure: {s.text: s for s in figure.shapes if isinstance(s, Label)}


@pytest.fixture
def typeset(tmp_path):
    """Runs pdflatex on a document body, and returns the PDF's path and the log."""

    def run(body):
        source = PREAMBLE + "\\begin{document}\n" + body + "\n\\end{document}\n"
        (tmp_path / "figures.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "figures.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
        log = (tmp_path / "figures.log").read_text(encoding="latin-1")
        assert done.returncode == 0, log[-1500:]
        return tmp_path / "figures.pdf", log

    return run

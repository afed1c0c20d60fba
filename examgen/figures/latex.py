"""A figure as LaTeX picture commands. Needs the pict2e, color and graphicx packages."""

import math
from collections.abc import Iterable, Iterator
from itertools import cycle, pairwise

from examgen.figures.model import Circle, Figure, Label, Line, Point, Polygon, decimal

_POSITION = {"left": "[l]", "center": "", "right": "[r]"}
_POINTS_PER_LINE = 40


def to_latex(figure: Figure) -> str:
    """One `picture` in a group of its own, so it neither needs nor changes any setting."""
    pen = _Pen()
    commands = [
        r"{\setlength{\unitlength}{1pt}"
        rf"\begin{{picture}}({decimal(figure.width)},{decimal(figure.height)})"
        r"\normalfont\roundjoin"
    ]
    for shape in figure.shapes:
        if isinstance(shape, Line):
            commands.append(pen.line(shape))
        elif isinstance(shape, Label):
            commands.append(pen.label(shape))
        else:
            commands.append(pen.area(shape))
    # \relax swallows the line end, which as a space would shift all that follows.
    return "\\relax\n".join([*commands, r"\end{picture}}"])


class _Pen:
    """Writes shapes, and repeats no setting that is already in force."""

    def __init__(self) -> None:
        self._settings: dict[str, float] = {}

    def _set(self, template: str, value: float) -> str:
        if self._settings.get(template) == value:
            return ""
        self._settings[template] = value
        return template.replace("?", decimal(value))

    def _gray(self, gray: float) -> str:
        return self._set(r"\color[gray]{?}", gray)

    def _stroke(self, gray: float, thickness: float) -> str:
        return self._gray(gray) + self._set(r"\linethickness{?pt}", thickness)

    def line(self, line: Line) -> str:
        runs = _dashes(line.points, line.dash) if line.dash else [line.points]
        return self._stroke(line.gray, line.thickness) + _path(runs) + r"\strokepath"

    def area(self, shape: Polygon | Circle) -> str:
        if isinstance(shape, Circle):
            place, size = rf"\put{_pair((shape.x, shape.y))}", decimal(2 * shape.radius)
            fill, outline = (rf"{place}{{\circle{star}{{{size}}}}}" for star in ("*", ""))
        else:
            path = _path([shape.points]) + r"\closepath"
            fill, outline = path + r"\fillpath", path + r"\strokepath"
        commands = "" if shape.fill is None else self._gray(shape.fill) + fill
        if shape.thickness:
            commands += self._stroke(0.0, shape.thickness) + outline
        return commands

    def label(self, label: Label) -> str:
        text = _shrunk_to_fit(label) if label.guessed else label.text
        box = rf"\makebox[0pt]{_POSITION[label.align]}{{{text}}}"
        if label.turned:
            box = rf"\rotatebox{{90}}{{\smash{{{box}}}}}"
        font = self._set(r"\fontsize{?}{?}\selectfont", label.size)
        return rf"{self._gray(0.0)}{font}\put{_pair((label.x, label.y))}{{{box}}}"


def _shrunk_to_fit(label: Label) -> str:
    width, height = f"{decimal(label.width)}pt", f"{decimal(label.height + label.depth)}pt"
    return (
        rf"\sbox0{{{label.text}}}"
        rf"\ifdim\wd0>{width}\sbox0{{\resizebox{{{width}}}{{!}}{{\box0}}}}\fi"
        rf"\ifdim\dimexpr\ht0+\dp0>{height}\sbox0{{\resizebox*{{!}}{{{height}}}{{\box0}}}}\fi"
        rf"\raisebox{{\dimexpr({decimal(label.height - label.depth)}pt+\depth-\height)/2}}{{\box0}}"
    )


def _pair(point: Point) -> str:
    return f"({decimal(point[0])},{decimal(point[1])})"


def _path(runs: Iterable[Iterable[Point]]) -> str:
    steps = [
        (r"\lineto" if index else r"\moveto") + _pair(point)
        for run in runs
        for index, point in enumerate(run)
    ]
    starts = range(0, len(steps), _POINTS_PER_LINE)
    return "\\relax\n".join("".join(steps[at : at + _POINTS_PER_LINE]) for at in starts)


def _dashes(points: tuple[Point, ...], dash: tuple[float, ...]) -> Iterator[list[Point]]:
    """The drawn pieces of a dashed path, since pict2e has no dash patterns."""
    lengths = cycle(dash)
    left, drawing, run = next(lengths), True, [points[0]]
    for start, end in pairwise(points):
        length, done = math.dist(start, end), 0.0
        while length - done > left:
            done += left
            share = done / length
            cut = (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))
            if drawing:
                yield [*run, cut]
            left, drawing, run = next(lengths), not drawing, [cut]
        left -= length - done
        run.append(end)
    if drawing:
        yield run

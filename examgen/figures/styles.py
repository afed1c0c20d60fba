"""Line styles and markers that stay distinct in black and white."""

import math
from typing import NamedTuple

from examgen.figures.geometry import step
from examgen.figures.model import Circle, Line, Point, Polygon, Shape


class Stroke(NamedTuple):
    thickness: float = 0.6
    gray: float = 0.0
    dash: tuple[float, ...] = ()


THIN = Stroke()
STYLES = {
    "solid": Stroke(1.0),
    "dashed": Stroke(1.0, dash=(4.5, 2.5)),
    "dotted": Stroke(1.1, dash=(1.1, 2.0)),
    "dashdot": Stroke(1.0, dash=(6.0, 2.0, 1.0, 2.0)),
    "gray": Stroke(1.6, 0.6),
    "thick": Stroke(1.8),
    "thin": Stroke(0.45),
}
MARKERS = (
    "dot", "open square", "triangle", "circle", "diamond", "open triangle", "square",
    "open diamond", "cross", "plus", "star",
)  # fmt: skip
SHADE = 0.86
MARKER_RADIUS = 4.0

# Corners, radius and the angle of the first corner.
_POLYGONS = {"square": (4, 3.5, 45), "triangle": (3, 3.9, 90), "diamond": (4, 3.7, 90)}


def marker(name: str, at: Point) -> list[Shape]:
    """The shapes of one marker."""
    fill, thickness = (1.0, 0.7) if name.startswith("open") or name == "circle" else (0.0, 0.0)
    if name in ("dot", "circle"):
        return [Circle(*at, 2.6 if thickness else 2.3, fill, thickness)]
    if name in ("cross", "plus"):
        tips = _ring(at, [4.2] * 4, 45 if name == "cross" else 0)
        return [Line(tips[::2], 1.2), Line(tips[1::2], 1.2)]
    if name == "star":
        return [Polygon(_ring(at, [4.8, 2.0] * 5, 90), fill)]
    count, radius, first = _POLYGONS[name.removeprefix("open ")]
    return [Polygon(_ring(at, [radius] * count, first), fill, thickness)]


def _ring(centre: Point, radii: list[float], first: float) -> tuple[Point, ...]:
    return tuple(
        step(centre, math.radians(first) + math.tau * index / len(radii), radius)
        for index, radius in enumerate(radii)
    )

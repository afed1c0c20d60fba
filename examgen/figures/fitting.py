"""Fits shapes to the page by cropping them, shrinking them and rounding their coordinates."""

from collections.abc import Sequence

import msgspec

from examgen.figures.geometry import bounds, box_at
from examgen.figures.model import Box, Circle, Figure, Label, Shape
from examgen.support.errors import ExamgenError

MAX_WIDTH, MAX_HEIGHT = 440.0, 560.0
MIN_SCALE = 0.65  # Labels are hard to read in a figure that is shrunk more than this.
MARGIN = 1.0


def extent(shapes: Sequence[Shape]) -> Box:
    """The smallest box that holds all the shapes, and the thickness of their lines."""
    points = []
    for shape in shapes:
        if isinstance(shape, Label):
            box = shape.box
        elif isinstance(shape, Circle):
            box = box_at((shape.x, shape.y), 2 * shape.radius, 2 * shape.radius)
        else:
            box = bounds(shape.points)
        points += [box[:2], box[2:]]
    left, bottom, right, top = bounds(points)
    return left - MARGIN, bottom - MARGIN, right + MARGIN, top + MARGIN


def width_of(shapes: Sequence[Shape]) -> float:
    left, _, right, _ = extent(shapes)
    return right - left


def framed(shapes: Sequence[Shape], alt: str, middle: float | None = None) -> Figure:
    """The figure that these shapes make, shrunk if the page needs it."""
    left, bottom, right, top = extent(shapes)
    width, height = right - left, top - bottom
    scale = min(1.0, MAX_WIDTH / width, MAX_HEIGHT / height)
    if scale < MIN_SCALE:
        raise ExamgenError(
            f"the figure would be {width:.0f} by {height:.0f} pt, too large to shrink to the "
            f"{MAX_WIDTH:.0f} by {MAX_HEIGHT:.0f} pt that a page allows",
            cure="shorten its labels or break them with \\n, or split it into two figures",
        )
    return Figure(
        _round(width * scale),
        _round(height * scale),
        alt,
        tuple(moved(shape, -left, -bottom, scale) for shape in shapes),
        None if middle is None else _round((middle - bottom) * scale),
    )


def moved(shape: Shape, dx: float, dy: float, scale: float = 1.0) -> Shape:
    """The shape shifted, then scaled about the origin."""
    replace = msgspec.structs.replace
    if not isinstance(shape, Label | Circle):
        points = [(_round((x + dx) * scale), _round((y + dy) * scale)) for x, y in shape.points]
        return replace(shape, points=tuple(points))
    sizes = ("radius",) if isinstance(shape, Circle) else ("width", "height", "depth", "size")
    return replace(
        shape,
        x=_round((shape.x + dx) * scale),
        y=_round((shape.y + dy) * scale),
        **{name: _round(getattr(shape, name) * scale) for name in sizes},
    )


def _round(value: float) -> float:
    # Layouts often land exactly halfway between two rounded values, where a tiny difference between
    # computers could change the result. The small offset avoids that.
    return (value * 100 + 0.50001) // 1 / 100

"""Boxes of an object detector. A box is (x1, y1, x2, y2), with continuous coordinates."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from examgen.solvers.exact import fraction

Box = Sequence[Any]


def area(box: Box) -> Fraction:
    """Width times height, or 0 if either is negative."""
    x1, y1, x2, y2 = box
    return fraction(max(x2 - x1, 0) * max(y2 - y1, 0))


def intersection(a: Box, b: Box) -> Box:
    """The box that two boxes share. Its area is 0 if they do not overlap."""
    return [max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])]


def iou(a: Box, b: Box) -> Fraction:
    """The area of the intersection divided by the area of the union."""
    shared = area(intersection(a, b))
    return shared / (area(a) + area(b) - shared)


def outline(box: Box) -> list[tuple[Any, Any]]:
    """The corners as a closed line, for `Plot.curve`."""
    x1, y1, x2, y2 = box
    return [(x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1)]

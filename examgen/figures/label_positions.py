"""The possible positions of a label, and their distances from what is already drawn."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from examgen.figures import geometry
from examgen.figures.geometry import Path, step
from examgen.figures.model import Point
from examgen.figures.text import Text

Floats = NDArray[np.float64]

_TURNS = [math.radians(turn) for turn in (0, -45, 45, -90, 90, -135, 135, 180)]
_TURNS += [turn + math.pi / 8 for turn in _TURNS]


def around(text: Text, at: Point, distance: float, angle: float) -> list[Point]:
    """Positions for a label's centre around a point, starting with the direction `angle`."""
    positions = []
    for turn in _TURNS:
        dx, dy = math.cos(angle + turn), math.sin(angle + turn)
        scale = 1 / max(abs(dx), abs(dy))
        x = at[0] + dx * (distance + scale * text.width / 2)
        positions.append((x, at[1] + dy * (distance + scale * text.height / 2)))
    return positions


def beside(text: Text, path: Path, shares: Sequence[float], side: int = 1) -> list[Point]:
    """Positions for a label's centre beside a path, starting with the preferred side."""
    places, positions = geometry.along(path, shares), []
    for gap, turn in ((2.5, side), (2.5, -side), (4.5, side), (4.5, -side)):
        for point, heading in places:
            reach = abs(math.sin(heading)) * text.width + abs(math.cos(heading)) * text.height
            positions.append(step(point, heading + turn * math.pi / 2, gap + reach / 2))
    return positions


def nearby(things: Floats, centres: Floats, reach: Floats) -> Floats:
    """The boxes or segments that may be within `reach` of one of the centres."""
    low, high = centres.min(0) - reach, centres.max(0) + reach
    first, second = things[:, :2], things[:, 2:4]
    near: Floats = things[
        ((np.maximum(first, second) >= low) & (np.minimum(first, second) <= high)).all(1)
    ]
    return near


def _offsets(centres: Floats, half: Floats, things: Floats) -> tuple[Floats, Floats]:
    """The x and y distances from a box at each centre (rows) to each box or segment (columns)."""
    x0, y0, x1, y1 = things[:, :4].T
    return (
        abs(centres[:, :1] - (x0 + x1) / 2) - (abs(x1 - x0) / 2 + half[0]),
        abs(centres[:, 1:] - (y0 + y1) / 2) - (abs(y1 - y0) / 2 + half[1]),
    )


def solid_gaps(centres: Floats, half: Floats, solids: Floats) -> Floats:
    dx, dy = _offsets(centres, half, solids)
    gaps: Floats = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) - solids[:, 5]
    return gaps.round(6)


def line_gaps(centres: Floats, half: Floats, lines: Floats) -> Floats:
    x0, y0, x1, y1 = lines[:, :4].T
    run, rise = x1 - x0, y1 - y0
    across = abs((centres[:, :1] - x0) * rise - (centres[:, 1:] - y0) * run)
    across -= half[0] * abs(rise) + half[1] * abs(run)
    across /= np.maximum(np.hypot(run, rise), 1e-9)
    gaps: Floats = np.maximum(np.maximum(*_offsets(centres, half, lines)), across)
    return gaps.round(6)

"""A legend of line styles, markers and shades, placed where it hides nothing."""

from typing import NamedTuple

from examgen.figures import fitting
from examgen.figures.geometry import box_at, corners
from examgen.figures.model import Box, Point, Polygon
from examgen.figures.styles import Stroke
from examgen.figures.surface import Surface
from examgen.figures.text import Text

_PAD, _GAP = 4.0, 2.0


class Entry(NamedTuple):
    label: Text
    stroke: Stroke | None = None
    marker: str | None = None
    gray: float | None = None


def draw_legend(surface: Surface, entries: list[Entry], frame: Box | None, room: float) -> None:
    """Put the legend in a free corner of `frame`. If there is none, put it to the right of the
    figure, or below if the figure would then be wider than `room`."""
    if not entries:
        return
    sample = 20.0 if any(entry.stroke for entry in entries) else 9.0
    width = sample + max(entry.label.width for entry in entries) + 3 * _PAD
    height = sum(entry.label.height + _GAP for entry in entries) - _GAP + 2 * _PAD
    centre = _inside(surface, (width, height), frame) if frame else None
    if centre is None:
        left, bottom, right, top = fitting.extent(surface.shapes)
        if right - left + width + 8 <= room:
            centre = (right + 8 + width / 2, (frame[3] if frame else top) - height / 2)
        else:
            centre = ((left + right) / 2, bottom - 4 - height / 2)
    box = box_at(centre, width, height)
    surface.shapes.append(Polygon(tuple(corners(box)), 1.0, 0.3))
    left, top = box[0] + _PAD, box[3] - _PAD
    for label, stroke, marker, gray in entries:
        y = top - label.height / 2
        if gray is not None:
            surface.shapes.append(
                Polygon(tuple(corners((left, y - 4, left + sample, y + 4))), gray)
            )
        if stroke:
            surface.line([(left, y), (left + sample, y)], stroke)
        if marker:
            surface.marker(marker, (left + sample / 2, y))
        surface.write(label, (left + sample + _PAD + label.width / 2, y), "left")
        top -= label.height + _GAP


def _inside(surface: Surface, size: Point, frame: Box) -> Point | None:
    left, right = frame[0] + 6 + size[0] / 2, frame[2] - 6 - size[0] / 2
    bottom, top = frame[1] + 6 + size[1] / 2, frame[3] - 6 - size[1] / 2
    positions = [(x, y) for y in (top, bottom) for x in (right, left)] + [((left + right) / 2, top)]
    room = surface.find_room(size, positions, inside=frame, unmistakable=True)
    return room[0][0] if room else None

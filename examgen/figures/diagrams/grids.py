"""Grids of numbers: images, kernels and feature maps."""

from collections.abc import Iterable
from typing import Any

from examgen.figures import arguments
from examgen.figures.geometry import corners
from examgen.figures.model import Box, Figure, Line, Polygon
from examgen.figures.styles import SHADE
from examgen.figures.surface import Surface
from examgen.figures.text import SMALL, text
from examgen.support.errors import ExamgenError

MAX_CELLS_A_SIDE = 24
_CELL, _CELL_TO_WRITE_IN = 20.0, 26.0


def grid(
    values: Iterable[Any],
    *,
    alt: str = "",
    title: object = None,
    windows: Iterable[Iterable[int]] = (),
    shade: Iterable[Iterable[int]] = (),
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
) -> Figure:
    """A grid of values; None is a blank cell, and a flat list is one row.

    Each window (row, column, height, width) is shaded and outlined; each (row, column) in
    `shade` is shaded. Both count from 0 at the top left.
    """
    alt = arguments.alt_text(alt)
    table = arguments.listed(values, "values")
    table = table if any(map(arguments.is_list, table)) else [table]
    table = [arguments.listed(row, "a row") for row in table]
    if len({len(row) for row in table}) > 1:
        raise ExamgenError("the grid's rows differ in length", cure="write None for a blank cell")
    height = arguments.whole(len(table), "the number of rows", 1, MAX_CELLS_A_SIDE)
    width = arguments.whole(len(table[0]), "the number of columns", 1, MAX_CELLS_A_SIDE)
    cells = [[text(value) for value in row] for row in table]
    left = [text(name, SMALL) for name in arguments.optional_list(rows, "rows", height)]
    above = [text(name, SMALL) for name in arguments.optional_list(columns, "columns", width)]
    labels = [cell for row in cells for cell in row]
    least = _CELL if all(labels) or max(width, height) > 8 else _CELL_TO_WRITE_IN
    across = max(least, *(label.width + 6 for label in labels + above))
    down = max(least, across if across <= 32 else 0, *(t.height + 6 for t in labels + left))

    def area(where: Any, what: str, length: int) -> Box:
        row, column, *size = arguments.listed(where, what, length)
        row = arguments.whole(row, f"the row of {what}", 0, height - 1)
        column = arguments.whole(column, f"the column of {what}", 0, width - 1)
        tall = arguments.whole(size[0], f"the height of {what}", 1, height - row) if size else 1
        wide = arguments.whole(size[1], f"the width of {what}", 1, width - column) if size else 1
        return column * across, -(row + tall) * down, (column + wide) * across, -row * down

    outlined = [area(window, "a window", 4) for window in arguments.listed(windows, "windows")]
    shaded = [area(cell, "a shaded cell", 2) for cell in arguments.listed(shade, "shade")]
    surface, right, bottom = Surface(), width * across, -height * down
    surface.shapes += [Polygon(tuple(corners(box)), SHADE) for box in shaded + outlined]
    surface.shapes += [Line(((0, -i * down), (right, -i * down)), 0.4) for i in range(1, height)]
    surface.shapes += [Line(((j * across, 0), (j * across, bottom)), 0.4) for j in range(1, width)]
    surface.shapes.append(Polygon(tuple(corners((0, bottom, right, 0))), None, 0.7))
    surface.shapes += [Polygon(tuple(corners(box)), None, 1.6) for box in outlined]
    for i, (row, name) in enumerate(zip(cells, left, strict=True)):
        surface.write(name, (-4 - name.width / 2, -(i + 0.5) * down), "right")
        for j, cell in enumerate(row):
            surface.write(cell, ((j + 0.5) * across, -(i + 0.5) * down - 0.6))
    for j, name in enumerate(above):
        surface.write(name, ((j + 0.5) * across, 3 + name.height / 2))
    heading, top = text(title), max(name.height + 3 if name else 0 for name in above)
    surface.write(heading, (right / 2, top + 4 + heading.height / 2))
    return surface.finish(alt, bottom / 2)

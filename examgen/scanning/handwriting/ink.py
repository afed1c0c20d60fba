"""Separates the writing in a cut-out from the paper, the printed border and dust."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

# Darkness for each pixel: 0 is paper and 1 is black.
Ink = NDArray[np.float32]

MARGIN_MM = 2.0
"""How much of the page a cut-out should show around the border of its box."""

_FINEST_DPI = 200
_BORDER_ZONE_MM = MARGIN_MM + 1.5
_BORDER_SLOPES = np.array(sorted(np.linspace(-0.024, 0.024, 17), key=abs))
# Writing that shows through from the back of the sheet is lighter than this.
_FAINTEST_INK = 0.11
_SHORTEST_STROKE_MM = 1.1


def find_writing(box: NDArray[np.uint8], dpi: float) -> Ink | None:
    """The writing alone, cropped and at full contrast. A blank box gives None."""
    if dpi > _FINEST_DPI:
        size = [max(1, round(side * _FINEST_DPI / dpi)) for side in box.shape[::-1]]
        box = np.asarray(cv2.resize(box, size, interpolation=cv2.INTER_AREA))
    per_mm = min(dpi, _FINEST_DPI) / 25.4
    ink, faintest = _darkness(box, per_mm)
    height, width = ink.shape
    # Each view has one side of the box at its top, and writes through to `ink`.
    top, bottom, left, right = (
        _erase_border(view, faintest, per_mm) for view in (ink, ink[::-1], ink.T, ink.T[::-1])
    )
    bottom, right = height - bottom, width - right
    if top and bottom < height:
        _erase_cell_walls(ink, top, bottom, left, right, faintest)

    inside = ink[top:bottom, left:right]
    dark = inside[inside > faintest]
    if not dark.size:
        return None
    strength = float(np.partition(dark, rank := int(0.85 * dark.size))[rank])
    marked = ink > max(faintest, 0.3 * strength)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked.view(np.uint8))
    x, y, w, h, area = np.asarray(stats, dtype=np.int64)[1:].T
    # Writing may spill over the sides and the bottom. What stands above the box is its label.
    near = (y + h > top) & (y < bottom + per_mm) & (x + w > left - per_mm) & (x < right + per_mm)
    strokes = near & (np.maximum(w, h) >= _SHORTEST_STROKE_MM * per_mm)
    strokes &= (y < bottom - 2) & (y + h > top + 2) & (x < right - 2) & (x + w > left + 2)
    if not strokes.any():
        return None
    # A small mark is a point or a short sign when it is near a stroke, and dust when it is not.
    reach = max(h[strokes].max(), 2 * per_mm)
    gap_x = np.maximum(x[:, None] - (x + w)[strokes], x[strokes] - (x + w)[:, None])
    gap_y = np.maximum(y[:, None] - (y + h)[strokes], y[strokes] - (y + h)[:, None])
    kept = near & (area > 1) & ((gap_x < 0.8 * reach) & (gap_y < 0.3 * reach)).any(axis=1)
    crop = np.s_[y[kept].min() : (y + h)[kept].max(), x[kept].min() : (x + w)[kept].max()]
    writing: Ink = np.minimum(ink[crop] / strength, 1) * np.append(False, kept)[labels[crop]]
    return writing


def _darkness(box: NDArray[np.uint8], per_mm: float) -> tuple[Ink, float]:
    """Each pixel's darkness against the paper near it, and the least darkness that is not noise."""
    step = max(1, round(per_mm / 2))
    coarse = cv2.blur(box, (3, 3))[::step, ::step]
    paper = cv2.blur(cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((13, 13))), (5, 5))
    # Without a lower limit, a box that is scribbled black would pass for dark paper.
    lit = np.maximum(paper, max(40, int(paper.max()) // 2)).astype(np.float32)
    ink = 1 - box / cv2.resize(lit, box.shape[::-1])
    sample = np.sort(ink[::3, ::3], axis=None)
    low, middle = sample[int(0.08 * sample.size)], sample[int(0.4 * sample.size)]
    ink -= min(middle, 0.2)
    return ink.astype(np.float32, copy=False), min(0.4, max(_FAINTEST_INK, 3.5 * (middle - low)))


def _erase_border(ink: Ink, faintest: float, per_mm: float) -> int:
    """Erases a printed line along the top edge, if there is one. Returns the first row below it."""
    height, width = ink.shape
    zone = min(round(_BORDER_ZONE_MM * per_mm), height // 3)
    rows, columns = np.nonzero(ink[:zone] > faintest)
    # The line is as long as the box, which is the cut-out without its margins.
    length = max(0.6 * width, width - 2 * (MARGIN_MM + 0.5) * per_mm)
    if rows.size < 0.7 * length:
        return 0
    span = zone + width // 20 + 4
    offsets = rows + np.rint((span - zone) // 2 - np.outer(_BORDER_SLOPES, columns - width / 2))
    offsets += span * np.arange(len(_BORDER_SLOPES))[:, None]
    votes = np.bincount(
        offsets.astype(np.intp).ravel(),
        np.tile(ink[rows, columns], len(_BORDER_SLOPES)),
        span * len(_BORDER_SLOPES),
    ).reshape(-1, span)
    slope = _BORDER_SLOPES[(votes**2).sum(axis=1).argmax()]

    # In `strip`, the line is level. A side may show the border of the next box as well.
    across = np.arange(width)
    down = np.arange(-3, zone + 4)[:, None] + np.rint(slope * (across - width / 2)).astype(np.intp)
    on_page = (down >= 0) & (down < height)
    down = down.clip(0, height - 1)
    strip = ink[down, across] * on_page
    cover = (strip > faintest).sum(axis=1) / length
    lines = np.flatnonzero(cover[2:-3] > 0.7) + 2
    if not lines.size:
        return 0
    below = 0
    for line in np.split(lines, np.flatnonzero(np.diff(lines) > 3) + 1):
        above, below = line[0] - 2, line[-1] + 2
        above -= bool(above > 0 and cover[above] > 0.25)
        below += bool(cover[below] > 0.25)
        band = strip[above + 1 : below]
        # A stroke that crosses the line shows on both sides of it.
        sides = cv2.dilate(strip[[above, below]], np.ones((1, 3)))
        crossing = np.minimum(sides.min(axis=0), strip[[above, below]].max(axis=0))
        # A stroke that runs along the line makes it thicker or darker than it is elsewhere.
        usual = np.sort(band, axis=1)[:, int(0.7 * width), None]
        extra = band - usual
        along = (extra.sum(axis=0) > 0.6) & (sides.max(axis=0) > faintest)
        band[:] = np.maximum(crossing, extra * along)
        ink[down[above + 1 : below], across] = band
    return max(1, int(below) - 3)


def _erase_cell_walls(
    ink: Ink, top: int, bottom: int, left: int, right: int, faintest: float
) -> None:
    """Erases the lines that divide a box into equal cells, as the box for a student id has."""
    marked = (ink[top + 1 : bottom - 1, left:right] > faintest).view(np.uint8)
    if not marked.size:
        return
    full = np.flatnonzero(cv2.dilate(marked, np.ones((1, 3))).mean(axis=0) > 0.96)
    if full.size < 6:
        return
    groups = np.split(full, np.flatnonzero(np.diff(full) > 1) + 1)
    walls = [g for g in groups if g[0] > 3 and g[-1] < right - left - 4]
    places = [0, *(wall.mean() for wall in walls), right - left]
    cells = [after - before for before, after in pairwise(places)]
    if len(walls) >= 2 and max(cells) < 1.2 * min(cells):
        for wall in walls:
            before, after = left + wall[0] - 1, left + wall[-1] + 1
            ink[:, before + 1 : after] = np.minimum(ink[:, before], ink[:, after])[:, None]

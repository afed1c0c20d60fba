"""Puts writing on paper, in a printed box, and scans it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from examgen.scanning.handwriting.frame import MARGIN_MM, Ink
from handwriting.shapes import Path

_BORDER_MM = 0.21


def inked(path: Path, height: float, pen: float) -> Ink:
    """The path as a picture, where a digit is `height` pixels high and the pen `pen` wide."""
    points = np.rint(2 * ((path - path.min(axis=0)) * height + pen + 1)).astype(int)
    columns, rows = (points.max(axis=0) + int(2 * pen) + 4) // 2
    fine = np.zeros((2 * rows, 2 * columns), np.uint8)
    fine[points[:, 1], points[:, 0]] = 255
    tip = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(3, round(2 * pen)),) * 2)
    picture = cv2.resize(cv2.dilate(fine, tip), (columns, rows), interpolation=cv2.INTER_AREA)
    return np.asarray(picture / 255, np.float32)


def in_box(
    writing: Ink,
    rng: np.random.Generator,
    dpi: float,
    size_mm: tuple[float, float],
    pencil: bool = False,
    cells: int = 1,
) -> Ink:
    """A cut-out of a box of this width and height. The writing may cross the border."""
    per_mm = dpi / 25.4
    width, height = (round((side + 2 * MARGIN_MM) * per_mm) for side in size_mm)
    rows, columns = writing.shape
    width, height = max(width, columns), max(height, rows)
    if pencil:
        grain = rng.random(writing.shape, np.float32)
        writing = writing * rng.uniform(0.45, 0.7) * (0.7 + 0.5 * grain)
    page = np.zeros((height, width), np.float32)
    top, left = (round(rng.beta(3, 3) * spare) for spare in (height - rows, width - columns))
    page[top : top + rows, left : left + columns] = writing

    # The border is drawn at twice the resolution, a little turned and a little off centre.
    half = (np.array([width, height]) - 2 * MARGIN_MM * per_mm) / 2
    turn = rng.normal(0, 0.003)
    centre = np.array([width, height]) / 2 + rng.normal(0, 0.2 * per_mm, 2)
    border = np.zeros((2 * height, 2 * width), np.uint8)
    thickness = max(1, round(2 * _BORDER_MM * per_mm * rng.uniform(0.6, 1.2)))
    for right in np.linspace(-1, 1, cells + 1)[1:]:
        corners = np.array([[-1, -1], [right, -1], [right, 1], [-1, 1]]) * half
        corners = corners @ np.array([[1, turn], [-turn, 1]]) + centre
        cv2.polylines(border, [(32 * corners).astype(np.int32)], True, 255, thickness, shift=4)
    printed = cv2.resize(border, (width, height), interpolation=cv2.INTER_AREA)
    return np.maximum(page, np.asarray(printed * (0.93 / 255), np.float32))


def scanned(page: Ink, rng: np.random.Generator, kind: str) -> NDArray[np.uint8]:
    """What a scanner makes of the page. `kind` is `grey`, `jpeg` or `1-bit`."""
    dark = np.array(cv2.GaussianBlur(page, (5, 5), rng.uniform(0.3, 0.8)))
    for _ in range(rng.poisson(page.size / 40_000)):
        y, x = rng.integers(page.shape)
        dark[y : y + rng.integers(1, 3), x : x + rng.integers(1, 3)] = rng.uniform(0.2, 0.8)
    dark += (rng.random(page.shape, np.float32) - 0.5) * rng.uniform(0.01, 0.09)
    if kind == "1-bit":
        # Copiers set their threshold from the page, so that pencil survives, though in pieces.
        return np.where(dark > rng.uniform(0.25, 0.36), np.uint8(0), np.uint8(255))
    light = np.linspace(rng.uniform(200, 255), rng.uniform(200, 255), page.shape[1])
    grey: NDArray[np.uint8] = ((1 - dark) * light).clip(0, 255).astype(np.uint8)
    if kind == "jpeg":
        _, data = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 85))])
        return np.asarray(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), np.uint8)
    return grey

"""Makes the labelled examples from which the network learns."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from examgen.scanning.handwriting.ink import find_writing
from examgen.scanning.handwriting.network import fit
from handwriting.scanner import in_box, inked, scanned
from handwriting.shapes import Path
from handwriting.writer import Writer


class Example(NamedTuple):
    picture: NDArray[np.uint8]
    line: str
    denominator: str
    crossed_out: bool


def example(rng: np.random.Generator, samples: Sequence[Sequence[Path]]) -> Example | None:
    """One scanned answer, cleaned as a real one would be. None if the scan lost too much."""
    writer, denominator = Writer(rng, samples), ""
    if (layout := rng.random()) < 0.015:
        upper, lower = _digits(rng, 0.7), _digits(rng, 0.7)
        path, line = writer.diagonal(upper, lower), f"{upper}/{lower}"
    elif layout < 0.25:
        sign = "-" * (rng.random() < 0.3)
        upper, lower = (
            _number(rng) if rng.random() < 0.15 else _digits(rng, 0.55) for _ in range(2)
        )
        path, line, denominator = writer.stacked(upper, lower, sign), sign + upper, "/" + lower
    else:
        line = _answer(rng)
        path = writer.line(line)
    if crossed_out := bool(rng.random() < 0.12):
        low, high = path.min(axis=0), path.max(axis=0)
        parts = [path, writer.crossing_out(low, high)]
        if rng.random() < 0.3:
            again = writer.line(_number(rng))
            shift = high[0] + 0.9 if rng.random() < 0.8 else low[0] - 0.9 - again[:, 0].max()
            parts.append(again + np.array([shift, (low[1] + high[1]) / 2 - rng.uniform(0.2, 1)]))
        path = np.concatenate(parts)
    elif rng.random() < 0.025:
        path = writer.underline(path)

    dpi = 200 if rng.random() < 0.6 else 150
    per_mm = dpi / 25.4
    height = rng.uniform(2.6, 5) if denominator else rng.uniform(3, 6.5)
    writing = inked(path, height * per_mm, rng.uniform(0.22, 0.45 + 0.04 * height) * per_mm)
    pencil = rng.random() < 0.25
    if rng.random() < 0.3:
        # The box is tight, so that the writing often crosses its border.
        rows, columns = np.array(writing.shape) / per_mm
        size = max(14, columns + rng.uniform(-1, 6)), max(8, rows + rng.uniform(-3, 3))
        page = in_box(writing, rng, dpi, size, pencil)
    else:
        grain = 0.6 * (0.7 + 0.5 * rng.random(writing.shape, np.float32)) if pencil else 0.9
        page = np.pad(writing * grain, round(3.3 * per_mm))
    found = find_writing(scanned(page, rng, rng.choice(["grey", "jpeg", "1-bit"])), dpi)
    if found is None or (found.ink > 0).sum() < 0.4 * writing.sum():
        return None
    line = line.translate(str.maketrans("[];", "(),"))
    made = Example((fit(found.ink) * 255).astype(np.uint8), line, denominator, crossed_out)
    # Too many points that merge into a digit teach the network to see points that are not there.
    return made if crossed_out or _shows_its_points(made) or rng.random() < 0.1 else None


def _shows_its_points(made: Example) -> bool:
    _, _, stats, _ = cv2.connectedComponentsWithStats((made.picture > 90).view(np.uint8))
    _, _, width, height, _ = stats[1:].T
    tallest = 6 if made.denominator else 18
    marks = int(((height <= tallest) & (width <= np.minimum(13, height + 4))).sum())
    return marks >= sum(sign in ".," for sign in made.line + made.denominator)


def _digits(rng: np.random.Generator, chance_to_stop: float) -> str:
    # Digits with many shapes come more often.
    count = min(rng.geometric(chance_to_stop), 7)
    return "".join("001112234567899"[i] for i in rng.integers(15, size=count))


def _number(rng: np.random.Generator) -> str:
    sign = "-" if (chance := rng.random()) < 0.3 else "+" if chance < 0.315 else ""
    if rng.random() < 0.55:
        return sign + _digits(rng, 0.42)
    whole = "" if rng.random() < 0.05 else _digits(rng, 0.7)
    return sign + whole + ("." if rng.random() < 0.72 else ",") + _digits(rng, 0.5)


def _answer(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.74:
        return _number(rng)
    if kind < 0.88:
        return "-" * (rng.random() < 0.25) + _digits(rng, 0.55) + "/" + _digits(rng, 0.55)
    if kind < 0.95:
        entries = [
            _number(rng).replace(",", ".")
            if rng.random() < 0.2
            else "-" * (rng.random() < 0.2) + _digits(rng, 0.85)
            for _ in range(rng.integers(2, 5))
        ]
        opening, closing = "()" if rng.random() < 0.8 else "[]"
        return opening + ("," if rng.random() < 0.9 else ";").join(entries) + closing
    signs = [*_digits(rng, 0.6)[: rng.integers(4)], *"?" * rng.integers(1, 4)]
    return "".join(rng.permutation(signs))

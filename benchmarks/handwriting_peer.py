"""A PP-OCR recognition model as a reader of answer boxes, for comparison. It needs onnxruntime.

It gets the same cleaned writing as examgen's network and is scored in the same way. Letters that
look like digits count as those digits, and stacked fractions are cut at the bar.
"""

import cv2
import numpy as np
import onnxruntime

from examgen.scanning.handwriting import Reading, spelling
from examgen.scanning.handwriting.ink import find_writing
from examgen.scanning.handwriting.network import SIGNS

LOOK_ALIKES = {
    "_": " ",
    "0": "OoD〇°",
    "1": "lI|i丨",
    "2": "Zz",
    "5": "Ss",
    "6": "bG",
    "7": "T>",
    "8": "B",
    "9": "gq",
    "-": "—–−_一~－",
    ".": "·。•",
    ",": "，、;",
    "(": "（[",
    ")": "）]",
}


class Peer:
    def __init__(self, path):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options)
        characters = self.session.get_modelmeta().custom_metadata_map["character"].splitlines()
        characters = np.array(["", *characters, " "])
        self.columns = [
            np.flatnonzero(np.isin(characters, [sign.strip("_"), *LOOK_ALIKES.get(sign, "")]))
            for sign in SIGNS
        ]

    def read(self, boxes, dpi):
        return [self._reading(find_writing(box, dpi)) for box in boxes]

    def _reading(self, writing):
        pieces = [] if writing is None else _pieces(writing.ink)
        steps = [_certain("_")]
        steps += [_certain(p) if isinstance(p, str) else self._steps(p) for p in pieces]
        steps = spelling.without_idle_steps(np.concatenate(steps))
        if spelling.likeliest(steps).startswith("("):
            # The model seldom tells the commas of a vector from points.
            steps[:, SIGNS.index(",")] += steps[:, SIGNS.index(".")]
            steps[:, SIGNS.index(".")] = 0
        return Reading(spelling.likeliest(steps), writing is None, False, steps)

    def _steps(self, writing):
        x, y, width, height = cv2.boundingRect((writing > 0).view(np.uint8))
        padded = np.pad(writing[y : y + height, x : x + width], height // 4 + 1)
        picture = cv2.resize(padded, (max(16, round(48 * padded.shape[1] / len(padded))), 48))
        batch = np.repeat((1 - 2 * picture)[None, None], 3, axis=1).astype(np.float32)
        output = self.session.run(None, {self.session.get_inputs()[0].name: batch})[0][0]
        steps = np.column_stack([output[:, columns].sum(axis=1) for columns in self.columns])
        return (steps + 1e-12) / (steps + 1e-12).sum(axis=1, keepdims=True)


def _certain(sign):
    return np.eye(len(SIGNS), dtype=np.float32)[[SIGNS.index(sign)]]


def _pieces(writing):
    """The writing whole, or the sign, numerator, slash and denominator of a stacked fraction."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats((writing > 0).view(np.uint8))
    flat = [n for n in range(1, len(stats)) if stats[n, 2] > 2.5 * stats[n, 3]]
    if not flat:
        return [writing]
    for bar in sorted(flat, key=lambda n: -stats[n, 2]):
        others = [n for n in range(1, len(stats)) if n != bar and stats[n, 4] > 5]
        sign = [n for n in others if n in flat and stats[n, 0] + stats[n, 2] <= stats[bar, 0]]
        above = [n for n in others if n not in sign and centres[n, 1] < centres[bar, 1]]
        below = [n for n in others if n not in sign and n not in above]
        if all(stats[part, 3].max(initial=0) > 0.15 * len(writing) for part in (above, below)):
            overlap = max(stats[above, 1] + stats[above, 3]) - min(stats[below, 1])
            if overlap < 0.1 * len(writing):
                upper, lower = (writing * np.isin(labels, part) for part in (above, below))
                return [*"-" * bool(sign), upper, "/", lower]
    return [writing]

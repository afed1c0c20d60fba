"""Measures the reader of handwritten numbers on a labelled set, pasted into boxes and scanned.

    PYTHONPATH=tools python benchmarks/handwriting_accuracy.py FOLDER [--peer MODEL.onnx]

FOLDER holds greyscale images at 200 dpi and `labels.tsv`, with the columns `file`, `label` and
`kind`. Rows 1, 3, 5... are for setting thresholds, and the other rows are for reporting.
"""

import argparse
import csv
import re
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from examgen.scanning.handwriting import read_boxes, spelling
from handwriting.scanner import in_box, inked, scanned
from handwriting.writer import Writer

BOX_MM = (50, 12)
# Each is the resolution, the kind of scan, and whether the student used a pencil.
SCANS = [(200, "grey", False), (300, "1-bit", False), (150, "jpeg", False), (200, "jpeg", True)]


def load(folder):
    with open(folder / "labels.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        grey = cv2.imread(str(folder / row["file"]), cv2.IMREAD_GRAYSCALE).astype(np.float32)
        ink = (grey.max() - grey) / np.ptp(grey)
        x, y, width, height = cv2.boundingRect((ink > 0.1).view(np.uint8))
        row["ink"] = ink[y : y + height, x : x + width]
    return rows


def struck(ink, rng):
    """The writing under a line, a cross or a scribble from a pen of the same width."""
    height, width = ink.shape
    outline = cv2.morphologyEx((ink > 0.5).view(np.uint8), cv2.MORPH_GRADIENT, np.ones((2, 2)))
    pen = 2 * ink.sum() / outline.sum()
    path = Writer(rng).crossing_out(np.zeros(2), np.array([width, height]) / 40)
    strokes = inked(path, 40, pen)
    both = np.zeros((height + 200, width + 200), np.float32)
    left, top = np.rint(100 + 40 * path.min(axis=0) - pen - 1).astype(int).clip(0)
    area = both[top : top + strokes.shape[0], left : left + strokes.shape[1]]
    area[:] = strokes[: area.shape[0], : area.shape[1]]
    both[100:-100, 100:-100] = np.maximum(both[100:-100, 100:-100], ink)
    x, y, width, height = cv2.boundingRect((both > 0.1).view(np.uint8))
    return both[y : y + height, x : x + width]


def cut_out(ink, rng, dpi, kind, pencil):
    # People make tall answers smaller to fit the box, though not always small enough.
    scale = dpi / 200 * min(1, (BOX_MM[1] + 1.5) * 200 / 25.4 / len(ink))
    ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return scanned(in_box(ink, rng, dpi, BOX_MM, pencil), rng, kind)


def near_misses(label):
    """Keys that differ from the writing in one digit, in the sign or in the point."""
    places = [i for i, sign in enumerate(label) if sign.isdigit()]
    digit = {label[:i] + other + label[i + 1 :] for i in places for other in "0123456789"}
    sign, point = set(), set()
    if not label.startswith("("):
        sign = {label[1:] if label.startswith("-") else "-" + label}
    if re.fullmatch(r"[-\d.]+", label):
        bare = label.replace(".", "")
        point = {bare} | {f"{bare[:i]}.{bare[i:]}" for i in range(1 + ("-" in bare), len(bare))}
    return {"digit": digit - {label}, "sign": sign, "point": point - {label}}


def trials(rows, read, seed, strike=True):
    """Each row's reading on every kind of scan, whole and struck through, and the time a box."""
    rng, results, seconds = np.random.default_rng(seed), [], 0.0
    for scan in SCANS:
        whole = [cut_out(row["ink"], rng, *scan) for row in rows]
        start = time.process_time()
        readings = read(whole, scan[0])
        seconds += time.process_time() - start
        crossed = (cut_out(struck(row["ink"], rng), rng, *scan) for row in rows)
        others = read(crossed, scan[0]) if strike else [None] * len(rows)
        results += zip(rows, [scan] * len(rows), readings, others, strict=True)
    return results, 1000 * seconds / len(results)


def near_miss_trials(results):
    """For each kind of near miss, the readings, keys, scores and weights."""
    found = {"digit": [], "sign": [], "point": []}
    for row, _, reading, _ in results:
        for kind, keys in near_misses(row["label"]).items():
            scores = zip(sorted(keys), spelling.chances(reading.steps, sorted(keys)), strict=True)
            # Every box counts alike, however many near misses it has.
            found[kind] += [(reading, key, score, 1 / len(keys)) for key, score in scores]
    return {"all": [miss for misses in found.values() for miss in misses], **found}


def report(name, results, milliseconds, is_right):
    def line(what, values, weights=None):
        print(f"  {what:42}{100 * np.average(values, weights=weights):6.2f}%")

    print(f"{name}: {len(results)} boxes, {milliseconds:.2f} ms a box")
    line("read exactly", [reading.text == row["label"] for row, _, reading, _ in results])
    right = np.array([is_right(reading, row["label"]) for row, _, reading, _ in results])
    line("right answers recognised", right)
    for scan in SCANS:
        what = f"  {scan[0]} dpi, {scan[1]}, {'pencil' if scan[2] else 'pen'}"
        line(what, right[[each == scan for _, each, _, _ in results]])
    for kind in sorted({row["kind"] for row, *_ in results}):
        line(f"  {kind}", right[[row["kind"] == kind for row, *_ in results]])
    for kind, misses in near_miss_trials(results).items():
        taken = [score > 1e-5 and is_right(reading, key) for reading, key, score, _ in misses]
        line(f"near misses taken for right: {kind}", taken, [weight for *_, weight in misses])
    line("struck through, taken for right", [is_right(r, row["label"]) for row, *_, r in results])


def report_ids(rows, rng):
    """Ids made of the set's whole numbers, against a class whose ids follow one another."""
    numbers = [row for row in rows if row["label"].isdigit()]
    outcomes = Counter()
    for trial in range(400):
        parts = []
        while sum(len(part["label"]) for part in parts) < 7:
            parts.append(numbers[rng.integers(len(numbers))])
        inks = [cv2.resize(p["ink"], None, fx=(f := 40 / len(p["ink"])), fy=f) for p in parts]
        scan = SCANS[trial % len(SCANS)]
        box = cut_out(np.hstack([np.pad(ink, 4) for ink in inks]), rng, *scan)
        written = "".join(part["label"] for part in parts)
        first = max(0, int(written) - int(rng.integers(220)))
        ids = [str(first + n).zfill(len(written)) for n in range(220)]
        found = read_boxes([box], scan[0])[0].identify(ids)
        outcomes["nobody" if found is None else "right" if found == written else "wrong"] += 1
    print(f"  ids among 220 consecutive ones: {dict(outcomes)}")


def main():
    parser = argparse.ArgumentParser(description="Measure the reader of handwritten numbers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", type=Path, help="a PP-OCR recognition model, to measure as well")
    parser.add_argument("--tuning", action="store_true", help="report on the half for thresholds")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rows = load(options.folder)
    tuning, reporting = rows[::2], rows[::2] if options.tuning else rows[1::2]

    results, milliseconds = trials(reporting, read_boxes, seed=1)
    report("examgen", results, milliseconds, lambda r, key: r.sort([key]).group == "right")
    groups = Counter(reading.sort([row["label"]]).group for row, _, reading, _ in results)
    print(f"  groups of right answers: {dict(groups)}")
    print(f"  taken for crossed out: {sum(reading.crossed_out for *_, reading, _ in results)}")
    rng, nothing = np.random.default_rng(2), np.zeros((20, 20), np.float32)
    blanks = [read_boxes([cut_out(nothing, rng, *s)], s[0])[0].blank for s in SCANS * 250]
    print(f"  empty boxes found blank: {sum(blanks)} of {len(blanks)}")
    report_ids(reporting, rng)

    if options.peer:
        from handwriting_peer import Peer

        peer = Peer(options.peer)
        # The peer gets the lowest threshold that lets 0.5% of all near misses through.
        misses = near_miss_trials(trials(tuning, peer.read, 0, strike=False)[0])["all"]
        _, _, scores, weights = zip(*misses, strict=True)
        limit = max(1e-5, np.quantile(scores, 0.995, weights=weights, method="inverted_cdf"))
        results, milliseconds = trials(reporting, peer.read, seed=1)
        report(f"peer, above {limit:.3g}", results, milliseconds, lambda r, k: r.score(k) > limit)


if __name__ == "__main__":
    main()

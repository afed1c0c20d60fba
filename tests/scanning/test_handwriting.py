"""The reader of handwritten numbers, on simulated writing that it has not seen."""

import pickle
from itertools import groupby, product

import numpy as np
import pytest

cv2 = pytest.importorskip("cv2", reason="the extra `scan` is not installed")

from examgen.scanning.handwriting import Reading, read_boxes, spelling  # noqa: E402
from examgen.scanning.handwriting.network import SIGNS  # noqa: E402
from handwriting.scanner import in_box, inked, scanned  # noqa: E402
from handwriting.writer import Writer  # noqa: E402

KINDS = ["grey", "jpeg", "1-bit"]
NOTHING = np.zeros((9, 9), np.float32)


def tidy_writer(seed):
    writer = Writer(np.random.default_rng(seed))
    writer.unsteadiness, writer.gap, writer.slant = 0.4, 0.2, 0.1
    return writer


def cut_out(path, seed, dpi=200, kind="grey", height_mm=4.5, size=(50, 12), pencil=False):
    rng, per_mm = np.random.default_rng(seed), dpi / 25.4
    ink = NOTHING if path is None else inked(path, height_mm * per_mm, 0.45 * per_mm)
    return scanned(in_box(ink, rng, dpi, size, pencil), rng, kind)


def read(path, seed, dpi=200, **options):
    return read_boxes([cut_out(path, seed, dpi, **options)], dpi)[0]


def showing(*steps):
    """A reading from given steps. Each is a sign, or the probabilities of several signs."""
    rows = [{step: 1} if isinstance(step, str) else step for step in steps]
    table = np.array([[row.get(sign, 0) for sign in SIGNS] for row in rows], np.float32)
    return Reading(spelling.likeliest(table), False, False, table)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("7", "7"),
        ("1100", "1100"),
        ("-36", "-36"),
        ("+48", "48"),
        ("2.95", "2.95"),
        ("-0,25", "-0.25"),
        ("3/4", "3/4"),
        ("(1,-2)", "(1,-2)"),
        ("[3;5]", "(3,5)"),
    ],
)
def test_a_line_is_read(written, expected):
    texts = [read(tidy_writer(n).line(written), n, kind=KINDS[n % 3]).text for n in range(12)]
    assert texts.count(expected) >= 10, texts


@pytest.mark.parametrize("parts", [("3", "4", ""), ("25", "108", ""), ("1", "6", "-")])
def test_a_stacked_fraction_is_read(parts):
    texts = [read(tidy_writer(n).stacked(*parts), n, height_mm=3.8).text for n in range(12)]
    assert texts.count("{2}{0}/{1}".format(*parts)) >= 10, texts


@pytest.mark.parametrize(("dpi", "kind"), list(product([150, 300, 600], KINDS)))
def test_pencil_is_read_and_empty_boxes_are_blank(dpi, kind):
    written = [read(tidy_writer(n).line("58"), n, dpi, kind=kind, pencil=True) for n in range(6)]
    assert not any(reading.blank for reading in written)
    assert sum(reading.sort(["58"]).group == "right" for reading in written) >= 5
    assert {read(None, n, dpi, kind=kind).sort(["1"]) for n in range(6)} == {("blank", "")}


def test_writing_may_cross_the_border():
    tall = [read(tidy_writer(n).line("308"), n, height_mm=9, size=(40, 8)) for n in range(12)]
    assert sum(reading.text == "308" for reading in tall) >= 10


@pytest.mark.parametrize(("height", "away"), [(30, 5), (40, 5), (40, 7), (50, 6), (50, 7)])
def test_a_1_beside_the_border_is_not_erased_with_it(height, away):
    box = cv2.rectangle(np.full((102, 198), 245, np.uint8), (16, 16), (181, 85), 30, 2)
    cv2.line(box, (16 + away, 28), (16 + away, 28 + height), 50, 2)
    box = cv2.GaussianBlur(box, (0, 0), 0.7)
    assert not any(reading.blank for reading in read_boxes([box, box[:, ::-1].copy()], 200))


def with_gaps_in_the_border(box):
    box[:22, ::7] = box[:22, 1::7] = box[:22, 2::7] = np.median(box)
    box[::7, :22] = box[1::7, :22] = box[2::7, :22] = np.median(box)
    return box


def turned(box):
    turn = cv2.getRotationMatrix2D((box.shape[1] / 2, box.shape[0] / 2), 0.8, 1)
    return cv2.warpAffine(box, turn, box.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def below_another_box(box):
    box[3:5] = 30
    return box


@pytest.mark.parametrize(
    "change", [with_gaps_in_the_border, turned, below_another_box, lambda box: box[12:, 12:]]
)
def test_an_imperfect_border_is_not_writing(change):
    boxes = [cut_out(path, n) for n in range(5) for path in (None, tidy_writer(n).line("60"))]
    assert [r.text for r in read_boxes(map(change, boxes), 200)] == ["", "60"] * 5


def test_pencil_that_the_scan_broke_into_dots_is_not_blank():
    box = cut_out(tidy_writer(0).line("60"), 0, kind="1-bit")
    box[22:-22:3, 22:-22] = box[22:-22, 22:-22:3] = 255
    assert not read_boxes([box], 200)[0].blank


def test_a_few_dots_are_writing_when_they_lie_together_and_dust_when_they_do_not():
    boxes = [cut_out(None, 0, kind="1-bit") for _ in range(2)]
    for box, step in zip(boxes, (12, 60), strict=True):
        box[60, 50 : 50 + 6 * step : step] = 0
    assert [reading.blank for reading in read_boxes(boxes, 200)] == [False, True]


def test_a_shadow_a_label_and_writing_on_the_back_leave_a_box_blank():
    box = cut_out(None, 1)
    cv2.putText(box, "gradient", (20, 9), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0)
    back = cv2.putText(np.zeros_like(box), "1234", (90, 80), cv2.FONT_HERSHEY_SIMPLEX, 1.5, 255, 3)
    light = np.linspace(1, 0.55, box.shape[1]) * (1 - 0.07 * back / 255)
    assert read_boxes([(box * light).astype(np.uint8)], 200)[0].blank


@pytest.mark.parametrize("shape", [(1, 1), (3, 200), (126, 425)])
def test_odd_images_are_never_right(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    readings = read_boxes([noise, noise * 0, noise | 255], 200)
    assert {reading.sort(["1", "0"]).group for reading in readings} <= {"blank", "unsure"}


def test_a_colour_image_is_refused():
    with pytest.raises(ValueError, match="greyscale"):
        read_boxes([np.zeros((50, 90, 3), np.uint8)], 200)


def test_crossed_out_work_is_unsure():
    groups = []
    for seed in range(40):
        writer = tidy_writer(seed)
        path = writer.line("6.25")
        struck = np.concatenate([path, writer.crossing_out(path.min(axis=0), path.max(axis=0))])
        groups.append(read(struck, seed).sort(["6.25"]).group)
    assert groups.count("unsure") >= 39


def test_near_misses_and_letters_are_not_right():
    near = ["-42.5", "425", "4.25", "42.6", "47.5", "2.5", "42"]
    groups = [read(tidy_writer(n).line("42.5"), n).sort(near).group for n in range(20)]
    groups += [read(tidy_writer(n).line("2?"), n).sort(["2"]).group for n in range(20)]
    assert "right" not in groups


def test_a_reading_can_go_to_another_process():
    reading = pickle.loads(pickle.dumps(read(tidy_writer(0).line("35"), 0)))
    assert reading.sort(["53"], ["35"]) == ("mistake", "35")


@pytest.mark.parametrize(
    ("steps", "right", "mistakes", "verdict"),
    [
        ("12", ["12"], ["21"], ("right", "12")),
        ("12", ["12"], ["12"], ("right", "12")),
        ("12", ["21"], ["12"], ("mistake", "12")),
        ("12", ["21", "x", ""], [], ("wrong", "12")),
        (",5", ["1/2", "0.5"], [], ("right", "0.5")),
        ("-3.", ["−3"], [], ("right", "−3")),
        ("(1,2)", ["[1, 2]"], [], ("right", "[1, 2]")),
        ("(1.2,3)", ["(1,2,3)"], [], ("wrong", "(1.2,3)")),
        ("2?", ["2"], [], ("unsure", "2?")),
        ("1/", ["1"], [], ("unsure", "1/")),
        ([{"1": 0.55, "7": 0.45}], ["1"], ["7"], ("unsure", "1")),
        ([{"1": 0.95, "7": 0.05}], ["7"], [], ("unsure", "1")),
    ],
)
def test_groups(steps, right, mistakes, verdict):
    assert showing(*steps).sort(right, mistakes) == verdict


def test_a_score_is_the_sum_over_all_ways_to_see_the_spelling():
    chances = np.random.default_rng(0).dirichlet(np.ones(3), 5)
    reading = showing(*(dict(zip("_12", row, strict=True)) for row in chances))
    totals = {}
    for path in product(range(3), repeat=5):
        text = "".join(str(sign) for sign, _ in groupby(path) if sign)
        totals[text] = totals.get(text, 0) + chances[range(5), path].prod()
    del totals[""]
    assert {text: reading.score(text) for text in totals} == pytest.approx(totals, rel=1e-4)


def test_an_id_is_proposed_only_when_one_fits():
    assert showing(*"?0412").identify(["s0412", "s0413", "staff"]) == "s0412"
    assert showing(*"0412").identify(["0413", "412"]) is None
    assert showing(*"0412").identify(["a0412", "b0412"]) is None
    assert showing(*"041", {"1": 0.6, "7": 0.4}).identify(["0412", "0417", "041"]) is None
    assert showing(*"0412").identify([]) is None
    assert showing(*"041", {"6": 0.9, "5": 0.1}).identify(["0415"]) is None


@pytest.mark.parametrize("cells", [1, 7])
def test_an_id_is_read_from_a_box_or_a_row_of_cells(cells):
    ids, found = [str(2041500 + n) for n in range(220)], []
    for seed in range(12):
        writer, rng = tidy_writer(seed), np.random.default_rng(seed)
        digits = [writer.line(digit) for digit in ids[17 * seed]]
        spaced = [d + np.array([1.4 * n - d[:, 0].max() / 2, 0]) for n, d in enumerate(digits)]
        ink = inked(np.concatenate(spaced), 39.4, 3.5)
        # The writing fills the cut-out's width, so that each digit lands in its cell.
        ink = np.pad(ink, ((0, 0), ((417 - ink.shape[1]) // 2,) * 2))
        box = scanned(in_box(ink, rng, 200, (49, 9), cells=cells), rng, KINDS[seed % 3])
        found.append(read_boxes([box], 200)[0].identify(ids))
    assert all(each in (None, ids[17 * seed]) for seed, each in enumerate(found))
    assert found.count(None) <= 2

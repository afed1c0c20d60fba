"""The page codes and boxes.csv, compared with the printed pages by other libraries."""

import random

import numpy as np
import pytest
import zxingcpp

import examgen
from examgen.latex.qr import SIZE, as_hex, qr_code
from simulated_scans import PER_MM, boxes_by_part, printed_pages
from support import exam, source, write

PARTS = """
    ## Part (1 point)
    Pick.
    - [x] one
    - [ ] two
    ## Part (1 point, unit kg)
    Weigh.
    ### Answer: `3`
    ## Part (2 points, space 14cm)
    Both.
    ### Answer: `{"a": 1, "b": 2}`
    ## Part (1 point, space 8cm)
    Why?
    ### Answer
    So.
"""


def test_any_page_code_reads_back():
    rng = random.Random(1)
    for _ in range(100):
        code = "".join(rng.choices("23456789ABCDEFGHJKLMNPQRSTUVWXYZ", k=7))
        text = f"{code}-{rng.randrange(999):03}"
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(as_hex(qr_code(text))), np.uint8))
        modules = np.pad(bits.reshape(SIZE, -1)[:, :SIZE], 4)
        (found,) = zxingcpp.read_barcodes(np.kron(255 - 255 * modules, np.ones((3, 3), np.uint8)))
        assert found.text == text


@pytest.mark.parametrize("settings", ["paper: a4", "paper: letter", "course: Μάθηση Обучение"])
def test_each_page_names_its_paper_twice_and_has_its_boxes_where_the_table_says(here, settings):
    write(here / "class.csv", "id,name,large_print\n1,Ada,\n2,Bo,yes\n")
    examgen.build(exam(here, {"q": source(PARTS)}, f"roster: class.csv\n{settings}"))
    boxes, codes = boxes_by_part(here / "build/exam"), set()
    for variant in "12":
        (paper,) = here.glob(f"build/exam/papers/{variant}*.pdf")
        pages = printed_pages(paper)
        texts = [[code.text for code in zxingcpp.read_barcodes(page)] for page in pages]
        code = texts[0][0][:7]
        assert texts == [[f"{code}-{number:03}"] * 2 for number in range(1, len(pages) + 1)]
        codes.add(code)
        own = [box for part in "abcd" for box in boxes[variant, f"1{part}"]]
        assert [(box["box"], box["kind"]) for box in own] == [
            *[("A", "bubble"), ("B", "bubble"), ("", "value")],
            *[("a", "value"), ("b", "value"), ("", "written")],
        ]
        for box in own:
            x, y, w, h = (float(box[name]) * PER_MM for name in ("x", "y", "width", "height"))
            page = pages[int(box["page"]) - 1]
            for u, v in ((x, y + h / 2), (x + w, y + h / 2), (x + w / 2, y), (x + w / 2, y + h)):
                assert page[round(v) - 3 : round(v) + 3, round(u) - 3 : round(u) + 3].min() < 200
    assert len(codes) == 2


def test_keys_have_no_codes_and_an_exam_can_do_without_them(here):
    examgen.build(exam(here, {"q": source(PARTS)}, "variants: 1"))
    assert not zxingcpp.read_barcodes(printed_pages(here / "build/exam/keys/001.pdf")[0])
    examgen.build(exam(here, {"q": source(PARTS)}, "variants: 1\nscan: false"))
    assert not zxingcpp.read_barcodes(printed_pages(here / "build/exam/papers/001.pdf")[1])
    assert not (here / "build/exam/boxes.csv").exists()

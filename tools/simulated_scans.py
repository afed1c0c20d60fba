"""Fills in printed papers as students would, and scans them. For the tests and the benchmark."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from handwriting.scanner import inked
from handwriting.writer import Writer

DPI = 200
PER_MM = DPI / 25.4
KINDS = ["grey", "colour", "1-bit", "150 dpi", "600 dpi", "upside down", "sideways", "skewed"]
KINDS += ["shrunk", "torn", "photo"]
Grey = NDArray[np.uint8]
Box = dict[str, str]  # a row of boxes.csv


def boxes_by_part(build: Path) -> dict[tuple[str, str], list[Box]]:
    boxes = defaultdict(list)
    for row in csv.DictReader((build / "boxes.csv").read_text(encoding="utf-8").splitlines()):
        boxes[row["variant"], row["part"]].append(row)
    return boxes


def printed_pages(pdf: Path, numbers: Iterable[int] | None = None) -> list[Grey]:
    with pypdfium2.PdfDocument(pdf) as pages:
        chosen = (pages[at] for at in (range(len(pages)) if numbers is None else numbers))
        return [np.array(page.render(DPI / 72, grayscale=True).to_pil()) for page in chosen]


def middle(box: Box) -> NDArray[np.float64]:
    x, y, width, height = (float(box[name]) for name in ("x", "y", "width", "height"))
    return np.array([(x + width / 2) * PER_MM, (y + height / 2) * PER_MM])


def put(page: Grey, ink: NDArray[np.float32], at: NDArray[np.float64]) -> None:
    left, top = np.rint(at - np.array(ink.shape[::-1]) / 2).astype(int)
    under = page[top : top + ink.shape[0], left : left + ink.shape[1]]
    under[:] = under * (1 - ink[: under.shape[0], : under.shape[1]])


def write(page: Grey, box: Box, text: str, rng: Generator) -> None:
    ink = inked(Writer(rng).line(text), rng.uniform(3.5, 4.8) * PER_MM, rng.uniform(2.5, 4))
    put(page, ink * np.float32(rng.uniform(0.6, 0.95)), middle(box) + rng.normal(0, 3, 2))


def write_neatly(page: Grey, box: Box, text: str, _: Generator) -> None:
    """For tests of everything but the reader of handwriting."""
    ink = np.zeros((60, 26 * len(text) + 20), np.uint8)
    cv2.putText(ink, text, (10, 45), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 255, 2, cv2.LINE_AA)
    put(page, (ink / 300).astype(np.float32), middle(box))


def mark(page: Grey, box: Box, style: str, rng: Generator, pencil: bool = False) -> None:
    """`style` is filled, crossed, ticked, erased, faint, cancelled or circled."""
    radius, side = float(box["width"]) * PER_MM / 2, 200
    ink = np.zeros((side, side), np.uint8)

    def stroke(*points: tuple[float, float]) -> None:
        path = (np.array(points) + rng.normal(0, 0.07, (len(points), 2))) * radius + side / 2
        cv2.polylines(ink, [path.astype(np.int32)], False, 255, 2 + pencil, cv2.LINE_AA)

    if style in ("filled", "erased", "faint", "cancelled"):
        heights = np.linspace(-0.9, 0.9, 16)
        stroke(*((np.sqrt(1 - y * y) * (-1) ** at, y) for at, y in enumerate(heights)))
    if style in ("crossed", "cancelled"):
        reach = 1.6 if style == "cancelled" else rng.uniform(0.7, 1.1)
        stroke((-reach, -reach), (reach, reach))
        stroke((-reach, reach), (reach, -reach))
    if style == "ticked":
        stroke((-0.7, -0.1), (-0.2, 0.55), (1.1, -1.2))
    if style == "circled":
        stroke(*((1.6 * np.cos(turn), 1.6 * np.sin(turn)) for turn in np.linspace(0, 6.5, 14)))
    darkness = {"erased": 0.2, "faint": 0.28}.get(style, 0.65 if pencil else 0.88)
    grain = 1 - rng.random(ink.shape) * (0.3 if pencil or style == "erased" else 0.05)
    put(page, (ink / 255 * darkness * grain).astype(np.float32), middle(box))


def scanned(page: Grey, kind: str, rng: Generator) -> Image.Image:
    """The page as a copier or a phone gives it. Every kind is a little skewed and shifted."""
    height, width = page.shape
    if kind == "torn":
        x, y = rng.integers(2, size=2)
        reach = np.array([(0, 0), (50, 0), (0, 48)]) * PER_MM
        corner = np.array([x * width, y * height]) + reach * [1 - 2 * x, 1 - 2 * y]
        page = cv2.fillPoly(page.copy(), [corner.astype(np.int32)], int(rng.choice([40, 255])))
    scale = {"150 dpi": 0.75, "600 dpi": 3, "1-bit": 1.5, "colour": 1.5, "photo": 1.25}.get(kind, 1)
    size = np.array([215.9, 279.4]) * PER_MM if kind == "shrunk" else np.array([width, height])
    size = np.rint(size * scale * (1.2 if kind == "photo" else 1)).astype(int)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * [width / 2, height / 2]
    angle = np.radians(rng.choice([-1, 1]) * rng.uniform(1, 2) if kind == "skewed" else 0)
    angle += rng.normal(0, 0.004)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    moved = corners @ turn * scale * (0.93 if kind == "shrunk" else 1) + rng.normal(0, 6, 2)
    moved += rng.uniform(-0.07, 0.07, (4, 2)) * size * (kind == "photo") + size / 2
    start = (corners + np.array([width, height]) / 2).astype(np.float32)
    transform = cv2.getPerspectiveTransform(start, moved.astype(np.float32))
    blurred = cv2.GaussianBlur(page, (0, 0), rng.uniform(0.4, 0.8))
    table = 70 if kind == "photo" else 250
    image = cv2.warpPerspective(blurred, transform, tuple(size), borderValue=table)
    if kind == "1-bit":
        return Image.fromarray(image > rng.uniform(150, 185))
    left, right = rng.uniform(0.6 if kind == "photo" else 0.9, 1, 2)
    light = np.linspace(left, right, size[0], dtype=np.float32)
    noise = rng.integers(0, 9, (97, size[0]), np.uint8)
    image = cv2.subtract((image * light).astype(np.uint8), np.resize(noise, image.shape))
    turns = {"upside down": 2, "sideways": int(rng.choice([1, 3]))}.get(kind, 0)
    picture = Image.fromarray(np.ascontiguousarray(np.rot90(image, turns)))
    return picture.convert("RGB") if kind in ("colour", "photo") else picture


def as_pdf(image: Image.Image) -> bytes:
    """As a copier writes a page: one JPEG or 1-bit image."""
    image.save(data := io.BytesIO(), "PDF", resolution=max(image.size) / 11.7)
    return data.getvalue()


def save_pdf(pages: Iterable[bytes], path: Path) -> None:
    with pypdfium2.PdfDocument.new() as pile:
        for page in pages:
            with pypdfium2.PdfDocument(page) as one:
                pile.import_pages(one)
        pile.save(path)


def answer(
    page_of: Mapping[int, Grey], boxes: list[Box], text: str, rng: Generator, neat: bool = False
) -> str:
    """Enters a response that is spelt as in answers.csv. Returns how: `bubble`, `number` or ``."""
    pages = [page_of[int(box["page"])] for box in boxes]
    if boxes[0]["kind"] == "bubble":
        style, pencil = rng.choice(["filled", "crossed", "ticked"]), bool(rng.random() < 0.3)
        rows = dict.fromkeys(box["box"].partition("=")[0] for box in boxes if "=" in box["box"])
        chosen = text.split(",")
        chosen = list(map("=".join, zip(rows, chosen, strict=True))) if rows else chosen
        for page, box in zip(pages, boxes, strict=True):
            if box["box"] in chosen:
                mark(page, box, style, rng, pencil)
        return "bubble"
    numbers = re.findall(r"-?[\d./]+", values := re.sub(r"(^|; )[^;=]*=", " ", text))
    if boxes[0]["kind"] != "value" or len(numbers) != len(boxes) or re.search("[a-z^]", values):
        return ""
    for page, box, number in zip(pages, boxes, numbers, strict=True):
        (write_neatly if neat else write)(page, box, number, rng)
    return "number"


def right_answers(build: Path) -> dict[tuple[str, str], str]:
    """By variant and part."""
    answers, asked = {}, defaultdict[str, dict[str, int]](dict)
    for row in csv.DictReader((build / "answers.csv").read_text("utf-8-sig").splitlines()):
        questions = asked[row["variant"]]
        number = questions.setdefault(row["question"], len(questions) + 1)
        answers[row["variant"], f"{number}{row['part']}"] = row["answer"]
    return answers

"""The images of an imported question, as files that LaTeX can show."""

import hashlib
import io
import re
from pathlib import PurePosixPath

from PIL import Image

from examgen.imports import markup
from examgen.imports.model import Question
from examgen.support import limits
from examgen.support.errors import clip

CM_PER_PIXEL = 2.54 / 96
_WIDEST, _TALLEST = 15.0, 13.0  # in cm
_PIXELS = 50_000_000


def picture(
    question: Question,
    name: str,
    data: bytes | None,
    description: str = "",
    cm: float | None = None,
) -> str:
    """The markup for an image. One that is missing or unreadable leaves a visible mark."""
    name = clip(name, 80)
    if data is None:
        return missing(question, f"the image `{name}` is not among the files that may be read")
    try:
        data, suffix, cm = _printable(data, cm)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return missing(
            question, f"the image `{name}` is too large, damaged or of a kind such as SVG"
        )
    stem = "-".join(re.findall(r"[a-z\d]+", PurePosixPath(name).stem.lower()))[:30] or "image"
    path = f"images/{stem}-{hashlib.sha256(data).hexdigest()[:8]}.{suffix}"
    question.pictures[path] = data
    return markup.image(path, description, cm)


def missing(question: Question, reason: str) -> str:
    question.doubt(reason)
    return markup.emphasis("(missing figure)", bold=True)


def _printable(data: bytes, cm: float | None) -> tuple[bytes, str, float | None]:
    if len(data) > limits.IMAGE_BYTES:
        raise ValueError
    if data.startswith(b"%PDF"):
        return data, "pdf", cm and min(cm, _WIDEST)
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as image:
        if image.width * image.height > _PIXELS:
            raise ValueError
        image.load()
        cm = min(cm or image.width * CM_PER_PIXEL, _WIDEST, _TALLEST * image.width / image.height)
        if image.format not in ("PNG", "JPEG", "MPO"):
            image.convert("RGBA").save(converted := io.BytesIO(), "PNG")
            data = converted.getvalue()
    return data, "png" if data.startswith(b"\x89PNG") else "jpg", max(cm, 0.1)

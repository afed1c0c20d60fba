"""The image files that a question's text names."""

import io
import re
from functools import lru_cache
from pathlib import Path

from examgen.questions.filters import NUMBERED_SLOT, Printer
from examgen.questions.headings import LENGTH, length
from examgen.questions.template import LINE_NUMBER
from examgen.support import limits
from examgen.support.errors import ExamgenError, clip
from examgen.support.files import read_bytes
from examgen.text.syntax import CODE
from examgen.values.shown import File, Image, Shown

_IMAGE = re.compile(
    rf"(?P<command>\\includegraphics(?:\[[^]]*\])?\{{)(?P<raw>[^}}]+)\}}|"
    rf"!\[(?P<alt>[^]]*)\]\(\s*<?(?P<path>[^)>\"]+?)>?(?:\s+\"[^\"]*\")?\s*\)"
    rf"(?:\{{\s*width\s*=\s*(?P<width>{LENGTH})\s*\}})?"
)
_OTHER_SIZE = re.compile(r"\{\s*(?:width|height)\s*=")


def with_images(filled: str, printer: Printer, folder: Path, printed: set[File]) -> str:
    """Turn images into values, so that a paper stores its own copy of each.

    The files in `printed` are on a paper that must not change, so they are used as they are.
    """
    unnumbered = LINE_NUMBER.sub(lambda number: " " * len(number[0]), filled)
    listings = [
        found.span()
        for found in re.finditer(CODE, unnumbered, re.S | re.M)
        if "{=latex}" not in found[0].partition("\n")[0]
    ]

    def plain(text: str) -> str:
        text = LINE_NUMBER.sub("", text)
        return NUMBERED_SLOT.sub(lambda slot: printer.values[int(slot[1])].plain, text)

    def place(found: re.Match[str]) -> str:
        if any(start <= found.start() < end for start, end in listings):
            return found[0]
        path = folder / plain(found["raw"] or found["path"])
        try:
            file = _read(path)
            if file not in printed and _OTHER_SIZE.match(filled, found.end()):
                cure = "give only a width, in cm, mm, in or pt, as in {width=6cm}"
                raise ExamgenError("cannot read the size of this image", cure=cure)
            file = file if file in printed else _upright(file)
        except ExamgenError as error:
            line = int(LINE_NUMBER.findall(filled, 0, found.start())[-1])
            cause = f"{clip(path.name)}: {error.cause}"
            raise ExamgenError(cause, line=line, cure=error.cure) from None
        width = length(*found.groups()[-2:]) if found["width"] else None
        slot = printer.put(Shown(plain(found["alt"] or ""), "", "image", image=Image(file, width)))
        return f"{found['command']}{slot}}}" if found["raw"] else slot

    return _IMAGE.sub(place, filled)


def _read(path: Path) -> File:
    path = next((p for p in (path, *path.parent.glob(f"{path.name}.*")) if p.is_file()), path)
    data = read_bytes(path, limits.IMAGE_BYTES)
    for start, suffix in ((b"\x89PNG", ".png"), (b"\xff\xd8", ".jpg"), (b"%PDF", ".pdf")):
        if data.startswith(start):
            return File(data, suffix)
    raise ExamgenError("LaTeX cannot show this kind of image", path, cure="use PNG, JPEG or PDF")


@lru_cache(maxsize=256)
def _upright(file: File) -> File:
    """A phone stores a photo sideways with a tag that says how to turn it. TeX ignores the tag.

    The cache also lets all variants share one copy of the bytes.
    """
    if b"Exif" not in file.data and b"eXIf" not in file.data:
        return file
    from PIL import ExifTags, ImageOps
    from PIL.Image import DecompressionBombError
    from PIL.Image import open as open_image

    suffix, turned = Path(file.name).suffix, io.BytesIO()
    if suffix == ".pdf":
        return file
    try:
        with open_image(io.BytesIO(file.data)) as photo:
            if photo.getexif().get(ExifTags.Base.Orientation, 1) not in range(2, 9):
                return file
            kept = {name: photo.info[name] for name in ("dpi", "icc_profile") if name in photo.info}
            ImageOps.exif_transpose(photo, in_place=True)
            photo.save(turned, "PNG" if suffix == ".png" else "JPEG", quality=90, **kept)
    except (OSError, DecompressionBombError):
        cure = "save it again from an image viewer"
        raise ExamgenError("this photo is damaged or too large to read", cure=cure) from None
    return File(turned.getvalue(), suffix)

"""Reading users' files and writing ours."""

import os
import unicodedata
from pathlib import Path

from examgen import limits
from examgen.errors import ExamgenError

_PACKAGE = Path(__file__).parent
# A wheel carries these two folders inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
TEMPLATES = _BUNDLED / "templates"
BANK = _BUNDLED / "banks" / "ml"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        cause = f"cannot read this file: {error.strerror}"
        raise ExamgenError(cause, path, cure="check the path and its permissions") from None
    if len(data) > limit:
        cause = f"this file is larger than the limit of {limit // 1_000_000} MB"
        raise ExamgenError(cause, path, cure="check that it is the file you meant")
    return data


def read_text(path: Path, limit: int = limits.TEXT_BYTES) -> str:
    """A file as any editor or spreadsheet saved it, with plain line ends."""
    data = read_bytes(path, limit)
    text = data.decode("utf-8-sig", errors="replace")
    # Valid UTF-8 is never guessed at: a short Chinese name can pass for Windows-1252.
    if "\ufffd" in text or "\0" in text:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
        if best is None:
            raise ExamgenError("this is not a text file", path, cure="save it as UTF-8 text")
        text = str(best)
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file so that a crash leaves either the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

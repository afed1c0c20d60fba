"""Cutting and joining PDFs."""

import io
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby
from pathlib import Path
from threading import RLock, current_thread, main_thread
from typing import Any, NamedTuple

_PDFIUM = RLock()  # pdfium may be used by only one thread at a time, even for different files.


class Extract(NamedTuple):
    """A run of pages in a PDF, counted from 0."""

    file: Path
    start: int
    pages: int


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Delay Ctrl-C. Inside pdfium's callback it would be ignored, and would damage the file."""
    came: list[int] = []
    signals = (signal.SIGINT, signal.SIGTERM) if current_thread() is main_thread() else ()
    before = {one: signal.signal(one, lambda number, _: came.append(number)) for one in signals}
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)
        for number in came:
            signal.raise_signal(number)


class PdfWriter:
    """Use this in a `with` block. It keeps the last few files that it read open."""

    def __init__(self) -> None:
        self._open: dict[Path, Any] = {}

    def __enter__(self) -> "PdfWriter":
        _PDFIUM.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._close(keep=0)
        finally:
            _PDFIUM.release()

    def _close(self, keep: int) -> None:
        """Close all but the latest files, since an open file keeps its copied pages in memory."""
        while len(self._open) > keep:
            self._open.pop(next(iter(self._open))).close()

    def write(self, target: Path, extracts: Sequence[Extract], both_sides: bool = False) -> None:
        """Only what the pages use is copied, so nothing from other pages can leak.

        With `both_sides`, a blank page follows each extract with an odd number of pages.
        """
        import pypdfium2  # This is imported late, when TeX is already working.

        bound = pypdfium2.PdfDocument.new()
        try:
            # Pages copied in one call share one copy of their fonts.
            for file, run in groupby(extracts, key=lambda extract: extract.file):
                if file not in self._open:
                    self._close(keep=1)
                    self._open[file] = pypdfium2.PdfDocument(file)
                pages = [page for e in run for page in range(e.start, e.start + e.pages)]
                bound.import_pages(self._open[file], pages)
            ends = zip(accumulate(extract.pages for extract in extracts), extracts, strict=True)
            for end, extract in reversed(list(ends)):
                if both_sides and extract.pages % 2:
                    bound.new_page(*bound.get_page_size(end - 1), index=end).close()
            # We save to memory first, because pdfium cannot report an error such as a full disk.
            data = io.BytesIO()
            with _uninterrupted():
                bound.save(data)
            target.write_bytes(data.getbuffer())
        finally:
            bound.close()


@contextmanager
def opened_pdf(source: Path | bytes) -> Iterator[Any]:
    """A pdfium document. Whatever is taken from it must be used or copied inside the `with`."""
    import pypdfium2

    with _PDFIUM, pypdfium2.PdfDocument(source) as pdf:
        yield pdf

"""Cutting and joining PDFs."""

import io
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple


class Extract(NamedTuple):
    """A run of pages in a PDF, counted from 0."""

    file: Path
    start: int
    pages: int


class Binder:
    """Keeps the last files that it read open. Use it in a `with`."""

    def __init__(self) -> None:
        self._open: dict[Path, Any] = {}

    def __enter__(self) -> "Binder":
        return self

    def __exit__(self, *_: object) -> None:
        self._close(keep=0)

    def _close(self, keep: int) -> None:
        """An open file holds on to every page that was copied from it."""
        while len(self._open) > keep:
            self._open.pop(next(iter(self._open))).close()

    def write(self, target: Path, extracts: Iterable[Extract]) -> None:
        """Only what the pages use is copied, so nothing else of their file comes along."""
        import pypdfium2  # late, when TeX is already at work

        bound = pypdfium2.PdfDocument.new()
        try:
            # Pages copied in one call share one copy of their fonts.
            for file, run in groupby(extracts, key=lambda extract: extract.file):
                if file not in self._open:
                    self._close(keep=1)
                    self._open[file] = pypdfium2.PdfDocument(file)
                pages = [page for e in run for page in range(e.start, e.start + e.pages)]
                bound.import_pages(self._open[file], pages)
            # Through memory, since pdfium cannot pass on an error such as a full disk.
            data = io.BytesIO()
            bound.save(data)
            target.write_bytes(data.getbuffer())
        finally:
            bound.close()

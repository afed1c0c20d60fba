"""What an exam file puts among its questions: texts, PDFs and pages for rough work."""

import re
from typing import Any, Literal

from msgspec import Struct

from examgen.text.model import Text
from examgen.values.shown import File

_LINE_TO_WRITE_ON = re.compile(r"(?:\\?_){4}")


class Passage(Struct, frozen=True):
    """A heading of a text, with what follows it. Level 0 is the text before any heading."""

    level: int
    heading: str
    text: Text


class Insert(Struct, frozen=True):
    kind: Literal["text", "pdf", "scratch"]
    place: int  # how many questions come before it
    section: int
    name: str = ""  # of its file, as the exam file gives it
    passages: tuple[Passage, ...] = ()
    pdf: File | None = None
    scratch_pages: int = 0

    @property
    def printed(self) -> tuple[Any, ...]:
        """All that a student sees of it."""
        passages = tuple((p.level, p.heading, p.text.content) for p in self.passages)
        return self.place, self.section, passages, self.pdf and self.pdf.name, self.scratch_pages

    @property
    def is_signed(self) -> bool:
        return any(_LINE_TO_WRITE_ON.search(p.text.wording.source) for p in self.passages)

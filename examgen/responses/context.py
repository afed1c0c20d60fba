"""What the reader of a box needs to know about its exam, question and part."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from examgen.text.model import EMPTY, Text
from examgen.text.plain import to_plain


class Context(NamedTuple):
    comma: bool = False  # the exam is printed with decimal commas
    unit: str = ""
    # returns the symbols of all the question's answers
    symbols: Callable[[], Mapping[str, Any]] = dict
    stem: Text = EMPTY  # the question's text above its parts
    prompt: Text = EMPTY
    judged: bool = False  # an `accept` function decides about responses that are not the key

    @property
    def question(self) -> str:
        """What the student was asked, as Markdown."""
        return f"{to_plain(self.stem)}\n\n{to_plain(self.prompt)}"

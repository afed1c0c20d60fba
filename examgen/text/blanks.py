"""Blanks in a text, and the figure that a student draws on."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from examgen.escaping.escape import escape
from examgen.text.labels import readable
from examgen.text.model import SLOT, Text, wording
from examgen.values.shown import Shown

_RAW_FENCE = re.compile(r"(?ms)^(`{3,}|~{3,}) *\{=latex\}[^\n]*\n.*?^\1[^\n]*")


def blank(label: object = "") -> Shown:
    """A line to write on, with the label of its box. A writer may put the box itself there."""
    name = escape(readable(str(label)))
    return Shown(str(label), rf"\underline{{\quad\text{{{name or '?'}}}\quad}}", "blank")


def blanks_in(text: Text) -> list[str]:
    """The labels of its blanks, in reading order."""
    return [value.plain for value in text.values if value.kind == "blank"]


def with_blanks_filled(text: Text, latex: Callable[[str], str | None]) -> Text:
    """`latex` gives what to print for a blank's label, or None to leave the blank as it is."""
    values = (
        replace(value, tex=latex(value.plain) or value.tex) if value.kind == "blank" else value
        for value in text.values
    )
    return Text(text.wording, tuple(values))


def last_figure(text: Text) -> tuple[Text, Text] | None:
    """The text without its last figure, image or block of raw LaTeX, and that piece alone."""
    source, lines = text.wording.source, text.wording.lines
    spans = [fence.span() for fence in _RAW_FENCE.finditer(source)]
    spans += [
        slot.span()
        for slot, value in zip(re.finditer(SLOT, source), text.values, strict=True)
        if (value.figure or value.image) and not any(a <= slot.start() < b for a, b in spans)
    ]
    if not spans:
        return None
    start, end = max(spans)
    first, last = source.count(SLOT, 0, start), source.count(SLOT, 0, end)
    rest = source[:start] + "\n" * source.count("\n", start, end) + source[end:]
    figure = wording(source[start:end], lines[source.count("\n", 0, start) :])
    return (
        Text(wording(rest.rstrip(), lines), text.values[:first] + text.values[last:]),
        Text(figure, text.values[first:last]),
    )

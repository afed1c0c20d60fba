"""Text for a terminal or a table cell: its Markdown with the values written in."""

from examgen.text.model import SLOT, Text


def to_plain(text: Text) -> str:
    first, *rest = text.wording.source.split(SLOT)
    filled = (
        (f"[{value.plain}]" if value.kind in ("figure", "image") else value.plain) + after
        for value, after in zip(text.values, rest, strict=True)
    )
    return first + "".join(filled)

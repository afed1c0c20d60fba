"""Writing XML by hand, which is several times as fast as building a tree of it."""

import re
from collections.abc import Iterable
from html import escape
from itertools import chain

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
BODY = "<body-goes-here/>"
# XML 1.0 cannot hold these characters at all, and a single one makes the whole import fail.
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, /, *children: str, **attributes: object) -> str:
    """An element whose children are XML already, so they are not escaped."""
    opening = tag + "".join(f' {name}="{escape(str(v))}"' for name, v in attributes.items())
    return f"<{opening}>{''.join(children)}</{tag}>"


def leaf(tag: str, text: object, /, **attributes: object) -> str:
    return element(tag, escape(str(text), quote=False), **attributes)


def document(root: str, body: Iterable[str] = ()) -> bytes:
    """A whole XML file. `body` replaces BODY in the root, which avoids copying a large text."""
    head, _, tail = root.partition(BODY)
    pieces = chain([DECLARATION, head], body, [tail, "\n"])
    return b"".join([FORBIDDEN.sub(" ", piece).encode() for piece in pieces])

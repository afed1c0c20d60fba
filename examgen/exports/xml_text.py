"""Writing XML by hand, which is several times as fast as building a tree of it."""

import re
from collections.abc import Iterable
from html import escape
from itertools import chain

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
BODY = "<body-goes-here/>"
# XML 1.0 cannot hold these even as references, and one of them makes an import fail whole.
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, /, *children: str, **attributes: object) -> str:
    """The children are XML already."""
    opening = tag + "".join(f' {name}="{escape(str(v))}"' for name, v in attributes.items())
    return f"<{opening}>{''.join(children)}</{tag}>"


def leaf(tag: str, text: object, /, **attributes: object) -> str:
    return element(tag, escape(str(text), quote=False), **attributes)


def document(root: str, body: Iterable[str] = ()) -> bytes:
    """`body` takes the place of BODY in the root, so that each level around it makes no copy."""
    head, _, tail = root.partition(BODY)
    pieces = chain([DECLARATION, head], body, [tail, "\n"])
    return b"".join([FORBIDDEN.sub(" ", piece).encode() for piece in pieces])

"""Writing XML by hand, which is several times as fast as building a tree of it."""

import re
from html import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
# XML 1.0 cannot hold these even as references, and one of them makes an import fail whole.
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, /, *children: str, **attributes: object) -> str:
    """The children are XML already."""
    opening = tag + "".join(f' {name}="{escape(str(v))}"' for name, v in attributes.items())
    return f"<{opening}>{''.join(children)}</{tag}>"


def leaf(tag: str, text: object, /, **attributes: object) -> str:
    return element(tag, escape(str(text), quote=False), **attributes)


def document(root: str) -> bytes:
    return (DECLARATION + FORBIDDEN.sub(" ", root) + "\n").encode()

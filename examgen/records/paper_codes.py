"""The code that is printed on every page of a paper.

A paper that prints the same must keep its code. So never change what goes into the digest of a
paper that an earlier version could make. Add a new field only for the papers that use it.
"""

import hashlib
from typing import Any

import msgspec

from examgen.model.paper import Cover, Paper

# Characters that look alike in handwriting are left out.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
# These settings of the cover go into the digest in this order, unless they have the value here.
_COVER = {
    "title": None,
    "course": "",
    "date": "",
    "time": "",
    "minutes": 0,
    "instructions": "",
    "paper": "a4",
    "language": "en",
    "shuffle": False,
    "preamble": "",
    "layout": "",
    "page_layout": "exam",
    "pages": 0,
}


def with_code(paper: Paper) -> Paper:
    """The code depends only on what the student sees, so it tells nothing about the key."""
    questions = [(item.section, item.instance.printed) for item in paper.items]
    content = msgspec.json.encode((paper.printed_name, _cover(paper.cover), questions))
    number = int.from_bytes(hashlib.sha256(content).digest(), "big")
    rest = "".join(_LETTERS[number // len(_LETTERS) ** at % len(_LETTERS)] for at in range(1, 7))
    # The code starts with a letter, because a spreadsheet would read 23456E7 as a number.
    return msgspec.structs.replace(paper, code=_LETTERS[8 + number % 529 // 23] + rest)


def _cover(cover: Cover) -> dict[str, Any]:
    sections = [_set(section, {"title": "", "instructions": ""}) for section in cover.sections]
    inserts = {"inserts": [insert.printed for insert in cover.inserts]} if cover.inserts else {}
    return _set(cover, _COVER) | {"sections": sections} | inserts


def _set(struct: object, usual: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name in usual if (value := getattr(struct, name)) != usual[name]}

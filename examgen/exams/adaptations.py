"""Reads an exam file's `parts`, `where` and `notation`."""

import json
import re
from collections.abc import Callable, Mapping

from examgen.exams import schema
from examgen.model.adaptation import Adaptation
from examgen.model.parts import NUMERALS
from examgen.support.errors import ExamgenError, clip
from examgen.support.yaml_files import Place
from examgen.text.symbols import read_symbol

Fault = Callable[[str, Place, str | None], ExamgenError]


def adaptation_of(
    file: schema.ExamFile, entry: schema.Entry, place: Place, fault: Fault
) -> Adaptation | None:
    for key in ("parts", "where", "notation"):
        if getattr(entry, key) and not entry.id:
            cure = "give it to a question that is listed by its `id`"
            cure += ", or move it to the top of the file" * (key == "notation")
            raise fault(f"`{key}` adapts one question, not a pool", (*place, key), cure)
    symbols = _notation(file.notation, ("notation",), fault)
    symbols |= _notation(entry.notation, (*place, "notation"), fault)
    parts = {".".join(re.findall(r"\w+", label.lower())) for label in entry.parts}
    adaptation = Adaptation(
        tuple(sorted(parts, key=_in_order)),
        tuple((name, json.dumps(values)) for name, values in sorted(entry.where.items())),
        tuple(sorted((old, new) for old, new in symbols.items() if old != new)),
    )
    return None if adaptation == Adaptation() else adaptation


def _in_order(label: str) -> tuple[str, int, str]:
    letter, _, numeral = label.partition(".")
    return letter, (*NUMERALS, numeral).index(numeral), numeral


def _notation(typed: Mapping[str, str], place: Place, fault: Fault) -> dict[str, str]:
    def symbol(text: str) -> str:
        if tex := read_symbol(text):
            return tex
        if not text.isprintable():
            cure = r"put a symbol in single quotes, as in '\eta'"
            raise fault("YAML has read a backslash in `notation` as an escape", place, cure)
        cure = r"write a letter or a command, as in w, '\eta', '\hat y' or '\theta_0'"
        raise fault(f"`{clip(text, 40)}` is not one symbol", place, cure)

    pairs = {symbol(old): symbol(new) for old, new in typed.items()}
    if len(pairs) < len(typed):
        raise fault("`notation` renames one symbol twice", place, "keep one of them")
    return pairs

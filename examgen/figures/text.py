"""Converts labels (LaTeX, numbers or vectors) to safe LaTeX, and measures them."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Any

import msgspec

from examgen.escaping.escape import escape, escape_maths
from examgen.escaping.symbols import GREEK
from examgen.figures import arguments
from examgen.figures.metrics import measure
from examgen.figures.model import Align, Label
from examgen.support.errors import ExamgenError, clip
from examgen.support.rounding import to_default, written

NORMAL, SMALL = 10.0, 9.0
MAX_CHARACTERS = 400
_LINE_GAP = 1.5
# Latin Modern's smaller sizes are relatively wider than the 10 pt that was measured.
_SAFETY, _WIDER_PER_POINT = 1.02, 0.03
# A command, a run of letters beyond ASCII, a letter with combining accents, or one character.
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[^\0-\x7f]+|.[\u0300-\u036f]*", re.DOTALL)
_GREEK_COMMANDS = set(GREEK.values())


class Text(msgspec.Struct, frozen=True):
    """The lines of a label that has not been placed yet. An empty label counts as false."""

    lines: tuple[Label, ...] = ()
    width: float = 0.0
    height: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.lines)

    def at(self, x: float, y: float, align: Align = "center") -> list[Label]:
        """The lines, in a block centred on (x, y)."""
        x += self.width * {"left": -0.5, "center": 0.0, "right": 0.5}[align]
        top, placed = y + self.height / 2, []
        for line in self.lines:
            placed.append(msgspec.structs.replace(line, x=x, y=top - line.height, align=align))
            top -= line.height + line.depth + _LINE_GAP
        return placed


def text(value: object, size: float = NORMAL) -> Text:
    """Measure a label. None and "" give an empty one."""
    if value is None:
        return Text()
    return _measured(value if isinstance(value, str) else f"${maths(value)}$", size)


@lru_cache(maxsize=4096)
def _measured(source: str, size: float) -> Text:
    lines, safety = [], _SAFETY + _WIDER_PER_POINT * max(NORMAL - size, 0)
    for line in _lines(source):
        (width, height, depth), guessed = measure(line)
        room = (width * size * safety, height * size, depth * size)
        lines.append(Label(0, 0, line, *room, size=size, guessed=guessed))
    return stacked(lines)


def stacked(lines: list[Label]) -> Text:
    """Lines set one above the other."""
    if not lines:
        return Text()
    height = sum(line.height + line.depth + _LINE_GAP for line in lines) - _LINE_GAP
    return Text(tuple(lines), max(line.width for line in lines), height)


def maths(value: Any) -> str:
    """A number, vector or sympy expression as maths-mode LaTeX."""
    if isinstance(value, str):
        return rf"\text{{{value}}}"
    if arguments.is_list(value):
        return f"({', '.join(maths(item) for item in arguments.listed(value, 'a label'))})"
    if isinstance(value, int | Fraction):
        return str(value + 0)
    if hasattr(value, "free_symbols"):
        import sympy

        return str(value if value.is_Rational else sympy.latex(value))
    return written(to_default(arguments.number(value, "a label that is not text")))[1]


def _lines(source: str) -> list[str]:
    """Split a label into lines, and correct or refuse anything that would make TeX fail."""

    def fault(problem: str, cure: str) -> ExamgenError:
        return ExamgenError(f"the label {clip(repr(source), 60)} {problem}", cure=cure)

    arguments.at_most(len(source), MAX_CHARACTERS, "characters in a label")
    lines, in_maths, depth = [""], False, 0
    for token in _TOKEN.findall(unicodedata.normalize("NFC", source)):
        if token == "$":
            in_maths = not in_maths
        depth += (token == "{") - (token == "}")
        if depth < 0 or token == "\\":
            raise fault(f"has a stray {token}", "labels are LaTeX: match every brace")
        if token < " " and (token != "\n" or in_maths):
            raise fault("has a control character", r'write it as a raw string: r"$\theta$"')
        if token in ("\n", "\\\\") and not in_maths and not depth:
            lines.append("")
            continue
        if not in_maths and (token in ("^", "_") or token in _GREEK_COMMANDS):
            raise fault(f"has {token} outside maths", r"put maths in $…$, as in $x_1$")
        if token in ("%", "#") or (token == "&" and not in_maths):
            token = "\\" + token
        elif not token.isascii():
            token = _commands(token, in_maths)
            if not token.isascii() and "\\" in token:
                raise fault("has a letter that figures cannot set", "use Latin or Greek letters")
        lines[-1] += token
    if in_maths or depth:
        raise fault(f"has an unclosed {'$' if in_maths else '{'}", r"close it, or write \$ or \{")
    return [" ".join(line.split()).removesuffix("\\") for line in lines if line.strip()]


def _commands(letters: str, in_maths: bool) -> str:
    """Convert Unicode to LaTeX. Accented Latin letters are kept, since web pages show them too."""
    if in_maths:
        return escape_maths(letters)
    latex = escape(letters)
    if latex.isascii() and r"\ensuremath" not in latex:
        return letters if max(letters) < "ƀ" or letters in "–—‘’“”" else latex
    return f"${escape_maths(letters)}$"

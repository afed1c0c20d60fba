"""Estimates the size of a line of LaTeX in Latin Modern, in ems. Estimates are generous."""

import re
from functools import lru_cache
from typing import NamedTuple

LINE_HEIGHT, LINE_DEPTH = 0.76, 0.25


class Extent(NamedTuple):
    width: float = 0.0
    height: float = LINE_HEIGHT
    depth: float = LINE_DEPTH


def _by_letter(widths: dict[float, str]) -> dict[str, float]:
    return {letter: width for width, letters in widths.items() for letter in letters}


def _by_command(widths: dict[float, str]) -> dict[str, float]:
    return {f"\\{name}": width for width, names in widths.items() for name in names.split()}


# fmt: off
_UPRIGHT = _by_letter({
    0.28: "!',.:;[]`il|", 0.34: " ~-fj", 0.4: '"()Irst', 0.45: "cez",
    0.5: "*/0123456789?ago–", 0.56: "JSbdhknpquvxy", 0.66: "FLZ", 0.7: "EP",
    0.75: "ABCHNRTUVXYw", 0.79: "+<=>@DGKOQ", 0.85: "m", 0.95: "M", 1.05: "W—",
})
_ITALIC = _UPRIGHT | _by_letter({
    0.0: " ", 0.35: "il", 0.4: "t", 0.45: "bc,;", 0.5: "ejopqrs", 0.55: "Iadgkvyz",
    0.6: "fhnux", 0.65: "J", 0.7: "LS", 0.75: "ATZw", 0.81: "-CEFGOPQRUVY", 0.85: "BD",
    0.92: "Xm", 0.95: "HKN", 1.1: "MW",
})
_BINARY = {"+", "-", "*", *_by_command({0: "times cdot pm mp odot otimes oplus circ ast div"})}
_RELATIONS = {"=", "<", ">", ":", *_by_command({
    0: "le ge leq geq ne neq approx sim in mid to gets leftarrow rightarrow propto ll gg",
})}
_SYMBOLS = _by_command({
    0.0: "! displaystyle",
    0.3: ", ; : prime mid vdots", 0.34: "cdot", 0.45: "iota epsilon ell",
    0.5: "delta varepsilon theta xi { } | $ circ ast star langle rangle lVert rVert",
    0.56: "zeta eta rho tau",
    0.61: "gamma kappa lambda mu nu pi sigma upsilon phi partial",
    0.68: "alpha beta varphi chi Gamma in", 0.72: "psi omega Lambda Xi",
    0.8: "Pi Sigma Phi Omega Theta Psi top times pm mp odot otimes oplus div le ge leq geq ne neq "
         "approx sim propto & _",
    0.85: "Delta nabla % #", 1.0: "infty quad to gets leftarrow rightarrow ll gg",
    1.35: "dots cdots ldots",
}) | {"\\ ": 0.34}
_OPERATORS = _by_command({0: "log ln exp max min arg sin cos tan tanh det"})
_ACCENTS = _by_command({0: "hat bar tilde vec dot overline widehat widetilde"})
_TEXT_FONTS = _by_command({
    1.0: "text textrm mathrm operatorname", 1.15: "textit emph textsf mathsf",
    1.25: "textbf mathbf",
})
_MATH_FONTS = _by_command({1.15: "mathcal mathbb", 1.25: "boldsymbol"})
# fmt: on

_TOKEN = re.compile(r"\\(?:begin|end)\{\w*\*?\}|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SCRIPT = 0.84  # small type is set wider than its nominal 70%
_UNKNOWN_WIDTH = 0.9


@lru_cache(maxsize=4096)
def measure(latex: str) -> tuple[Extent, bool]:
    """The room that a label needs, and whether any of it had to be guessed."""
    reader = _Reader(latex)
    return reader.run(maths=False), reader.guessed


class _Reader:
    def __init__(self, latex: str) -> None:
        self._tokens = _TOKEN.findall(latex)[::-1]
        self._script_level = 0
        self.guessed = False

    def _next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def run(self, maths: bool, until: tuple[str, ...] = ()) -> Extent:
        width, height, depth = Extent()
        previous, script = "(", 0.0
        while self._tokens and self._tokens[-1] not in until:
            token = self._next()
            if token == "$":
                maths, previous = not maths, "("
                continue
            if maths and token == " ":
                continue
            if maths and token in "^_":
                self._script_level += 1
                part = self._argument(maths)
                self._script_level -= 1
                # A subscript and a superscript share their width.
                wide = part.width * _SCRIPT + 0.06
                width, script = width + max(wide - script, 0), wide
                if token == "^":
                    height = max(height, 0.4 + 0.7 * part.height)
                else:
                    depth = max(depth, 0.14 + 0.9 * part.depth)
                continue
            part = self._atom(token, maths)
            width += part.width + (self._spacing(previous, token) if maths else 0)
            height, depth = max(height, part.height), max(depth, part.depth)
            previous, script = token, 0.0
        return Extent(width, height, depth)

    def _spacing(self, previous: str, token: str) -> float:
        if self._script_level:
            return 0.0
        if token in _BINARY:
            return 0.0 if previous in _RELATIONS or previous in ("(", "[", ",") else 0.45
        return 0.56 if token in _RELATIONS else 0.0

    def _argument(self, maths: bool) -> Extent:
        while (token := self._next()) == " ":
            pass
        return self._atom(token, maths)

    def _atom(self, token: str, maths: bool) -> Extent:
        if token == "{":
            group = self.run(maths, ("}",))
            self._next()
            return group
        if maths and token == "'":
            return Extent(0.35, 0.82)
        if (width := (_ITALIC if maths else _UPRIGHT).get(token, _SYMBOLS.get(token))) is not None:
            return Extent(width)
        if token in _OPERATORS:
            return Extent(sum(_UPRIGHT[letter] for letter in token[1:]) + 0.34)
        if token in _TEXT_FONTS or token in _MATH_FONTS:
            part = self._argument(token in _MATH_FONTS)
            return part._replace(width=part.width * (_TEXT_FONTS | _MATH_FONTS)[token])
        if token in _ACCENTS:
            low = "".join(self._tokens[:-3:-1]).lstrip("{ ")[:1] in "acegmnopqrsuvwxyz"
            part = self._argument(maths)
            return part if low else part._replace(height=part.height + 0.22)
        if token in (r"\frac", r"\tfrac"):
            top, bottom = self._argument(maths), self._argument(maths)
            width = max(top.width, bottom.width) * _SCRIPT + 0.25
            return Extent(width, 0.5 + 0.7 * top.height, 0.36 + 0.7 * bottom.depth)
        self.guessed = True
        if token.startswith(r"\begin"):
            return self._matrix()
        if token == r"\sqrt":
            part = self._argument(maths)
            return Extent(part.width + 0.85, part.height + 0.2, part.depth)
        return Extent(0.1 if token in (r"\left", r"\right") else _UNKNOWN_WIDTH)

    def _matrix(self) -> Extent:
        ends = tuple(token for token in self._tokens if token.startswith(r"\end"))
        rows, columns, column, widest = 1, 1, 1, 0.0
        while True:
            widest = max(widest, self.run(True, ("&", "\\\\", *ends)).width)
            if (token := self._next()) == "&":
                column += 1
            elif token == "\\\\":
                rows, column = rows + 1, 1
            else:
                return Extent(columns * (widest + 1) + 0.6, 0.6 * rows + 0.3, 0.6 * rows - 0.2)
            columns = max(columns, column)

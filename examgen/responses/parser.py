"""Parses one number or formula as people type it. The text is never run as code."""

import math
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from examgen.responses import arithmetic
from examgen.responses.arithmetic import Unreadable, call, checked, combine, power
from examgen.support.errors import clip
from examgen.values.exact import as_exact
from examgen.values.functions import FUNCTIONS

MAX_LENGTH = 400
MAX_DEPTH = 24
MAX_DECIMAL_EXPONENT = 300

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_PLAIN = re.compile(f"(-?)({_NUMBER})")
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ⊤", "0123456789-+TT")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("×·⋅∙∗", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        "√": " sqrt ",
        "∛": " cbrt ",
        "’": "'",
        "$": "",
    }
)
_LATEX = (
    (r"\\(?:left|right)\b|\\[,;! ]", ""),
    (r"\\(?:cdot|times)\b", "*"),
    (r"\\approx\b", "≈"),
    (r"\\([%{}])", r"\1"),
    (r"\{,\}", ","),
    (r"\^\{?\\circ\}?", "°"),
    (r"\\angle", "∠"),
    (r"(\\[dt]?frac)\s*([0-9])", r"\1{\2}"),
    (r"(\\[dt]?frac\{[^{}]*\})\s*([0-9])", r"\1{\2}"),
)
_ALIASES = {
    **{
        spelling: name
        for name, function in FUNCTIONS.items()
        for spelling in (name.lower(), *function.spellings)
    },
    # These are written in terms of the others.
    **{name: name for name in ("sigmoid", "relu", "log2", "log10", "frac", "cis")},
    "dfrac": "frac",
    "tfrac": "frac",
}
_CONSTANTS = {"pi": math.pi, "e": math.e, "E": math.e}
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>{_NUMBER})|(?P<word>[A-Za-z\\](?:_\{{\w+\}}|\w)*)|(?P<sign>\*\*|\S))",
    re.ASCII,
)

_REPEATING = re.compile(r"(\d+[.,]\d*)\\(?:overline|bar)\{(\d{1,20})\}")
_ROUNDED = re.compile(r"[.,%]|[0-9][eE][-+]?[0-9]|10\s*(?:\^|\*\*)")

Token = tuple[str, Any]  # a kind (number, value, function, or the sign itself) and its meaning


def tidy(text: str) -> str:
    """Rewrites typographic signs, raised digits, Greek letters and common LaTeX as plain text."""
    if not text.isascii():
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ⊤]+", lambda m: f"^({m[0].translate(_RAISED)})", text)
        text = re.sub(r"(?<![0-9])[¼-¾⅐-⅞](?=\s*[√(]|[^\W\d])", r"(\g<0>)", text)
        text = re.sub(r"((?:[\^/÷]|\*\*)\s*[-−]?)([¼-¾⅐-⅞])", r"\1(\2)", text)
        text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
        text = re.sub("[Α-Ωα-ω]", _greek, unicodedata.normalize("NFKC", text.replace("º", "°")))
    for pattern, plain in _LATEX if "\\" in text or "{," in text else ():
        text = re.sub(pattern, plain, text)
    return text.translate(_SIGNS).strip()


def _greek(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0], "?").split()[-1].replace("LAMDA", "LAMBDA")
    return name.title() if letter[0].isupper() else name.lower()


def bare(name: str) -> str:
    """Removes markup from a name, so that `w_1`, `w1` and `$w_{1}$` are the same."""
    return re.sub(r"\\(?:text|math)[a-z]*|[\s\\{}_`*]", "", tidy(name))


def is_function(word: str) -> bool:
    return word.lower() in _ALIASES


def repeating(found: re.Match[str]) -> str:
    """The exact value of a decimal, from its first digits and those that repeat after them."""
    start, period = found[1].replace(",", "."), found[2]
    return f"({start}+{period}/{'9' * len(period)}{'0' * len(start.partition('.')[2])})"


def formula(text: str, symbols: Mapping[str, Any] | None = None) -> Any:
    """The value of tidy text: a number, or a sympy expression in these symbols."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"has a formula longer than the limit of {MAX_LENGTH} characters")
    if plain := _PLAIN.fullmatch(text):
        return -_number(plain[2]) if plain[1] else _number(plain[2])
    if re.search(r"\+/?-|-/?\+|[±∓]", text):
        raise Unreadable("gives both signs")
    is_exact = not _ROUNDED.search(text)
    text = re.sub(r"(\d+[.,])\((\d{1,20})\)", repeating, _REPEATING.sub(repeating, text))
    if mixed := re.fullmatch(r"(-?)([0-9]+) ([0-9]+/[0-9]+)", text):
        text = f"{mixed[1]}({mixed[2]}+{mixed[3]})"
    names = {bare(name): symbol for name, symbol in (symbols or {}).items()}
    for name in sorted(symbols or (), key=len, reverse=True):
        if not name.isidentifier():  # such as \hat{y}
            text = text.replace(tidy(name), f" {bare(name)} ")
    text = re.sub(r"!\s*(?=[0-9])", "!*", text)  # as in 3!7!
    text = re.sub(r"(\.[0-9]+) ?\. ?(?=10\^)", r"\1*", text)  # as in 2.5.10^3
    if "x" not in names:
        text = re.sub(r"(?<=[0-9)])\s*[xX]\s*(?=[0-9(])", "*", text)
    if "j" in names and names["j"].is_number:  # engineers write 3 + j4
        text = re.sub(r"\b([ij])(?=[0-9.])", r"\1*", text)
    value = _Parser(_tokens(text, names)).whole()
    return as_exact(value) if is_exact else value


@lru_cache(maxsize=20_000)
def _number(digits: str) -> Any:
    if abs(int(digits.lower().partition("e")[2] or 0)) > MAX_DECIMAL_EXPONENT:
        raise arithmetic.too_large()
    return checked(Fraction(digits))


def _tokens(text: str, names: Mapping[str, Any]) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        if found["number"]:
            tokens.append(("number", _number(found["number"])))
        elif based := re.fullmatch(r"\\?log_\{?(?:e|([0-9]+))\}?", found["word"] or ""):
            tokens.append(("function", f"log{based[1] or ''}"))
        elif found["word"]:
            tokens += _words(bare(found["word"]), names)
        else:
            tokens.append((found["sign"].replace("**", "^"), None))
    return tokens


def _words(word: str, names: Mapping[str, Any]) -> list[Token]:
    """Splits letters such as `wx` or `xlnx` into names, taking the longest known name first."""
    tokens: list[Token] = []
    rest = word
    while rest:
        for end in range(min(len(rest), 40), 0, -1):
            start = rest[:end]
            if start in names or start in _CONSTANTS:
                tokens.append(("value", names.get(start, _CONSTANTS.get(start))))
            # `log2` is read as a function. If ln 2 was meant, the missing argument is refused.
            elif start.lower() in _ALIASES:
                tokens.append(("function", _ALIASES[start.lower()]))
            elif start.isdigit() and tokens and tokens[-1][0] == "function":
                tokens.append(("number", _number(start)))
            else:
                continue
            rest = rest[end:]
            break
        else:
            raise Unreadable(f"has the unknown name `{clip(word, 30)}`")
    return tokens


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens: list[Token] = [("end", None), *reversed(tokens)]
        self.depth = self.bars = self.angles = 0

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    def take(self, *kinds: str) -> str:
        return self.tokens.pop()[0] if self.next in kinds else ""

    def expect(self, kind: str) -> None:
        if not self.take(kind):
            raise Unreadable("is not a number or formula")

    def whole(self) -> Any:
        value = self.sum()
        if self.take("∠"):
            self.angles += 1
            value = combine("*", value, _applied("cis", [self.product()]))
        self.expect("end")
        return value

    def sum(self) -> Any:
        value = self.product()
        while sign := self.take("+", "-"):
            value = combine(sign, value, self.product())
        return value

    def product(self) -> Any:
        value, sign = self.signed(), "*"
        while True:
            if self.next in ("*", "/"):
                sign = self.take("*", "/")
            elif not self.side_by_side():
                return value
            elif sign == "/":
                raise Unreadable("needs brackets, as 1/2x could be (1/2)x or 1/(2x)")
            value = combine(sign, value, self.signed())

    def side_by_side(self) -> bool:
        """Whether a factor follows with no sign, as in 2x."""
        opens = self.next == "|" and not self.bars
        opens = opens or [kind for kind, _ in self.tokens[-2:]] == ["^", "number"]  # as in n 2^n
        return opens or self.next in ("value", "function", "(", "[", "{")

    def signed(self) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"is nested deeper than the limit of {MAX_DEPTH} levels")
        sign = self.take("+", "-")
        value = combine(sign, 0, self.signed()) if sign else self.raised()
        self.depth -= 1
        return value

    def raised(self) -> Any:
        euler = self.tokens[-1][1] is math.e
        value = self.atom()
        if self.angles and self.take("°"):
            value = combine("*", value, math.pi / 180)
        if mark := self.take("%", "!"):
            value = combine("/", value, 100) if mark == "%" else call("factorial", value)
        if not self.take("^"):
            return value
        bracketed = self.next in _CLOSING
        self.angles += euler
        exponent = self.signed()
        self.angles -= euler
        if euler and not bracketed and self.next == "value":
            raise Unreadable("needs brackets, as e^2x could be e^(2x) or (e^2)x")
        return call("exp", exponent) if euler and not mark else power(value, exponent)

    def atom(self) -> Any:
        if self.next in ("number", "value"):
            return self.tokens.pop()[1]
        if self.next == "function":
            return self.function(self.tokens.pop()[1])
        opening = self.take(*_CLOSING)
        if not opening:
            raise Unreadable("is not a number or formula")
        bars, self.bars = self.bars, opening == "|"
        value = self.sum()
        self.expect(_CLOSING[opening])
        self.bars = bars
        return call("Abs", value) if opening == "|" else value

    def function(self, name: str) -> Any:
        if name == "frac":
            return combine("/", self.braced(), self.braced())
        if name == "sqrt" and [kind for kind, _ in self.tokens[-4:]] == ["{", "]", "number", "["]:
            degree = self.atom()  # LaTeX writes a cube root as \sqrt[3]{x}.
            return power(self.braced(), combine("/", 1, degree))
        if self.take("^"):
            exponent = self.atom()
            if type(exponent) is not int or exponent < 2:  # sin^(-1) may be the inverse
                raise Unreadable("has a power on a function's name")
            return power(self.function(name), exponent)
        is_angle = name in ("sin", "cos", "tan", "sec", "csc", "cot", "cis", "exp")
        self.angles += is_angle
        if self.take("("):
            arguments = [self.sum()]
            while self.take(","):
                arguments.append(self.sum())
            self.expect(")")
        elif self.next == "{":
            arguments = [self.braced()]
        else:
            arguments = [self.signed()]
            if self.next in ("value", "("):
                raise Unreadable("needs brackets around a function's argument")
        self.angles -= is_angle
        if len(arguments) > 1 and name not in ("Max", "Min", "log"):
            raise Unreadable("gives a function too many arguments")
        return _applied(name, arguments)

    def braced(self) -> Any:
        self.expect("{")
        value = self.sum()
        self.expect("}")
        return value


def _applied(name: str, arguments: list[Any]) -> Any:
    first = arguments[0]
    if re.fullmatch("log[0-9]+", name):
        name, arguments = "log", [first, int(name[3:])]
    if name == "log" and len(arguments) == 2:
        return combine("/", call("log", first), call("log", arguments[1]))
    if name == "cis":
        from examgen.responses.algebra import IMAGINARY

        return combine("+", call("cos", first), combine("*", IMAGINARY, call("sin", first)))
    if name == "sigmoid":
        return combine("/", 1, combine("+", 1, call("exp", combine("-", 0, first))))
    return call("Max", first, 0) if name == "relu" else call(name, *arguments)

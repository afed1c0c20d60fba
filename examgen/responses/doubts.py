"""Responses that are not right as they stand, but not certainly wrong either."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from examgen.responses.arithmetic import Unreadable, is_number
from examgen.responses.context import Style
from examgen.responses.parser import repeating, tidy
from examgen.responses.spellings import RAISED_DOT, TWO_WAYS
from examgen.responses.words import ONLY_CASE
from examgen.values.answers import Answer
from examgen.values.comparing import matches
from examgen.values.data import is_symbolic, leaves, real
from examgen.values.words import demands_case

WAS_A_DATE = "looks like a date that a spreadsheet made of a fraction; type it again as text"

_DAY_NUMBERS = range(43_000, 52_000)  # a spreadsheet stores today's dates as these numbers
_ANGLE = re.compile(r"((?:(?:sin|cos|tan|sec|csc|cot|cis)(?:\^\(?\d\)?)?|∠)[\s(]*-?[0-9.]+)")
_ROUNDED_EXPONENT = re.compile(r"(?:(?<=\^)|(?<=\^[(-])|(?<=\^\(-))[0-9]{1,3}\.[0-9]{2,12}")
_POLAR = re.compile(r"∠|cis|cos|exp|e\s*\^")
_POLAR_ROUNDING = 0.02  # of the modulus: about one degree


def refuse_doubtful(
    typed: str, value: Any, key: Answer, read: Callable[[str], Any], style: Style
) -> None:
    """Raises `Unreadable` if a person might give this wrong response its marks."""
    text = tidy(typed)
    for how, other in _other_readings(typed, style):
        right = False
        with suppress(Unreadable):
            right = other != text and key.accepts(read(other))
        if right:
            raise Unreadable(f"is right only if it is read {how}")
    entries = list(leaves(key.value))
    if words := [entry for entry in entries if isinstance(entry, str)]:
        certain = any(demands_case(word, key.spelling) for word in words)
        if not certain and matches(key, value, loosely=True):
            raise Unreadable(ONLY_CASE)
        _refuse_synonyms(entries, list(leaves(value)), style.question)
    elif any(is_symbolic(entry) and real(entry) is None for entry in entries):
        _refuse_formula(text, value, key)
    elif is_number(value) and (wanted := real(key.centre)):
        if type(value) is int and value in _DAY_NUMBERS and 0 < wanted < 32:
            raise Unreadable(WAS_A_DATE)
        converted = math.degrees(value), math.radians(value)
        if any(math.isclose(angle, wanted, rel_tol=2e-3) for angle in converted):
            raise Unreadable("is right only if it is converted between degrees and radians")


def _other_readings(typed: str, style: Style) -> Iterator[tuple[str, str]]:
    text = tidy(typed)
    yield "without its percent sign", text.removesuffix("%")
    if "%" in style.unit and "%" not in text:
        yield "as a share of 1, not as a percentage", f"100*({text})"
    yield "with a mark between thousands", TWO_WAYS.sub(r"\1\3", text)
    yield "with logs to base 2", re.sub(r"log(?![_0-9])", "log2", text)
    yield "with logs to base 10", re.sub(r"log(?![_0-9])", "log10", text)
    yield "with a raised decimal point", tidy(RAISED_DOT.sub(".", typed))
    yield "with its angles in degrees", _ANGLE.sub(r"\1°", text)
    yield "as a repeating decimal", re.sub(r"(\d+[.,]\d+)\((\d{1,20})\)", repeating, text)
    yield "with its exponents as fractions", _ROUNDED_EXPONENT.sub(_as_fraction, text)
    yield "with a whole fraction as its exponent", re.sub(r"\^(-?\d+/\d+)", r"^(\1)", text)
    yield "as a complex number", re.sub(r"^\(([^,;]+)[,;]([^,;]+)\)$", r"\1+(\2)i", text)
    yield "without the bracket at its end", re.sub(r"(?<=[0-9%])\s*\([0-9.,/% ]+\)$", "", text)


def _as_fraction(found: re.Match[str]) -> str:
    return f"({Fraction(found[0]).limit_denominator(20)})"


def _refuse_synonyms(wanted: list[Any], given: list[Any], question: str) -> None:
    """Raise `Unreadable` if a list is wrong only in words that the key and question lack."""
    known = f"{question} {wanted}".casefold()
    other = [str(b) for a, b in zip(wanted, given, strict=False) if a != b]
    new = [
        word
        for word in other
        if re.fullmatch(r"[^\W\d]{3,}", word) and word.casefold() not in known
    ]
    if len(wanted) == len(given) and new and new == other:
        raise Unreadable("has words that are not the key's, but may mean the same")


def _refuse_formula(text: str, value: Any, key: Answer) -> None:
    from examgen.responses import algebra

    if matches(key, value, loosely=True):
        raise Unreadable(
            "equals the key where it has a value, but the key has values elsewhere too"
        )
    if key.kind == "expression" and key.value.is_number:
        near = key.widened(_POLAR_ROUNDING * abs(complex(key.value)))
        if _POLAR.search(text) and "." in text and near.accepts(value):
            raise Unreadable("is in polar form, and may differ from the key only by rounding")
    elif algebra.right_if_positive(key, value):
        raise Unreadable("equals the key only if its symbols are positive")

"""What was written in one answer box, read in the light of the kind of answer asked for."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from examgen.exams.roster_columns import plain
from examgen.grading.arithmetic import Unreadable
from examgen.grading.arrays import read_array
from examgen.grading.equations import stated
from examgen.grading.formulas import bare, formula, tidy
from examgen.grading.spellings import DECIMAL_COMMA, TWO_WAYS, refuse_thousands, truth
from examgen.text.model import EMPTY, Text
from examgen.values.answers import Answer
from examgen.values.data import is_symbolic, leaves, real

WAS_A_DATE = "looks like a date that a spreadsheet made of a fraction; type it again as text"

_MONTH = (
    r"(?:jan|ene|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[yi]|jun|jui|jul|aug|ao[uû]|ago|sep|o[ck]t|nov"
    r"|d[eéi][cz])[^\W\d]{0,6}\.?"
)
_DATE = re.compile(
    rf"(?:\d{{1,2}}([/.])\d{{1,2}}\1(?:19|20)?\d\d|\d\d?-\d\d?-\d{{4}}|\d{{4}}([-/])\d\d?\2\d\d?"
    rf"|\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./]\d+)(?:[ T]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
_DAY_NUMBERS = range(43_000, 52_000)  # what the dates of our time are once their format is cleared
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2}([,.' _])[0-9]{3}(?:\2[0-9]{3})*)(?:([.,])([0-9]+))?")
_RAISED_DOT = re.compile(r"(?<=[0-9])[·⋅∙](?=[0-9])")  # a product, or a British decimal point


class Style(NamedTuple):
    """What bears on reading a box, beside its key."""

    comma: bool = False  # the exam is printed with decimal commas
    unit: str = ""
    symbols: Callable[[], Mapping[str, Any]] = dict  # all that the question's answers use
    stem: Text = EMPTY  # the question's text above its parts


def read_box(text: str, key: Answer, others: Sequence[Answer], style: Style) -> Any:
    """The value in the box. `others` are wrong values that the question foresees."""
    for answer in (key, *others):
        if text in (answer.shown.plain, f"({answer.shown.plain})"):
            return answer.value
    if key.kind == "text":
        return _words(text, key, others)
    if key.kind == "boolean":
        return truth(text)
    if _DATE.fullmatch(text):
        raise Unreadable(WAS_A_DATE)
    symbols = _symbols(list(leaves(key.value)), style)

    def read(side: str) -> Any:
        side = _without_unit(side, style.unit)
        if key.kind == "array":
            return read_array(side, (key, *others), symbols, style.comma)
        return _single(side, symbols, style.comma)

    if re.fullmatch(r"[-−]?0[·⋅∙][0-9]+", text):  # nobody's answer is a product with 0
        text = _RAISED_DOT.sub(".", text)
    value = stated(tidy(text), read, key)
    if not any(answer.accepts(value) for answer in (key, *others)):
        _refuse_doubtful(text, value, key, read)
    return value


def _words(text: str, key: Answer, others: Sequence[Answer]) -> str:
    for answer in (key, *others):
        if answer.accepts(text) or answer.accepts(text.strip("\"'“”‘’.")):
            return str(answer.value)
    typed, wanted = plain(re.sub("[×*]", "x", text)), plain(key.value)
    within = wanted and f" {key.value.casefold()} " in f" {text.casefold()} "
    if within or SequenceMatcher(None, typed[:200], wanted).ratio() > 0.8:
        raise Unreadable("is close to the key's words, but not the same")
    return text


def _symbols(entries: list[Any], style: Style) -> Mapping[str, Any]:
    formulas = [entry for entry in entries if is_symbolic(entry) and real(entry) is None]
    if not formulas:
        return {}
    from examgen.grading import algebra

    if not all(map(algebra.comparable, formulas)):
        raise Unreadable("differs from a key of a kind that only a person can compare")
    return {**style.symbols(), **algebra.symbols(formulas)}


def _without_unit(text: str, unit: str) -> str:
    if not (letters := bare(unit)):
        return text
    # A word may be singular or plural, as bit and bits are; m and ms are two units.
    is_word = re.fullmatch("[A-Za-z]{3,}", letters.removesuffix("s"))
    letters, plural = (letters.removesuffix("s"), "s?") if is_word else (letters, "")
    pattern = r"[\s*]*".join(rf"[({{]?{re.escape(letter)}" for letter in letters)
    return re.sub(rf"(?<=[0-9)\] ]){pattern}{plural}(?:(?<=\^[({{].)[)}}])?$", "", text).strip()


def _single(text: str, symbols: Mapping[str, Any], comma: bool) -> Any:
    refuse_thousands(text, comma)
    grouped = _GROUPED.fullmatch(text)
    if grouped and grouped[2] != grouped[3] and not TWO_WAYS.fullmatch(text.lstrip("+-")):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or 0}"
    if re.search(r"(?i)max|min|log\(", text):  # their commas part arguments
        with suppress(Unreadable):
            if "log(" not in text or not DECIMAL_COMMA.search(text):
                return formula(text, symbols)
    return formula(DECIMAL_COMMA.sub(r"\1.\2", text), symbols)


def _refuse_doubtful(typed: str, value: Any, key: Answer, read: Callable[[str], Any]) -> None:
    """A wrong answer that another fair reading would make right is for a person."""
    text = tidy(typed)
    readings = {
        "without its percent sign": text.removesuffix("%"),
        "with a mark between thousands": TWO_WAYS.sub(r"\1\3", text),
        "with logs to base 2": re.sub(r"log(?![_0-9])", "log2", text),
        "with logs to base 10": re.sub(r"log(?![_0-9])", "log10", text),
        "with a raised decimal point": tidy(_RAISED_DOT.sub(".", typed)),
    }
    for how, other in readings.items():
        try:
            right = other != text and key.accepts(stated(other, read, key))
        except Unreadable:
            continue
        if right:
            raise Unreadable(f"is right only if it is read {how}")
    if type(value) is int and value in _DAY_NUMBERS and 0 < (real(key.value) or 0) < 32:
        raise Unreadable(WAS_A_DATE)

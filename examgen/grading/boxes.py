"""What was written in one answer box, read in the light of the kind of answer asked for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from examgen.exams.roster_columns import plain
from examgen.grading import lists
from examgen.grading.arithmetic import Unreadable
from examgen.grading.formulas import bare, formula, tidy
from examgen.values.answers import Answer, real
from examgen.values.data import is_symbolic, leaves

TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "w", "richtig", "r", "ja"], True),
    **dict.fromkeys(["vrai", "v", "oui", "verdadero", "si"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "nein", "faux", "non"], False),
    "falso": False,
}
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
_DECIMAL_COMMA = re.compile(r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9.]|,[0-9])")
_TWO_WAYS = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})([.,])([0-9]{3})(?![0-9.,])")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2}([,.' _])[0-9]{3}(?:\2[0-9]{3})*)(?:([.,])([0-9]+))?")
_NOTHING = ("none", "empty", "emptyset", "keine", "aucun", "ninguno")


class Style(NamedTuple):
    """What bears on reading a box, beside its key."""

    comma: bool = False  # the exam is printed with decimal commas
    unit: str = ""
    symbols: Callable[[], Mapping[str, Any]] = dict  # all that the question's answers use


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
    entries = list(leaves(key.value))
    symbols = _symbols(entries, style)
    text = _without_unit(_after_equals(tidy(text)), style.unit)
    if key.kind == "array":
        return _array(text, (key, *others), entries, symbols, style.comma)
    value = _single(text, symbols, style.comma)
    if not any(answer.accepts(value) for answer in (key, *others)):
        _refuse_doubtful(text, value, key, symbols)
    return value


def truth(text: str) -> bool:
    if (value := TRUTHS.get(plain(text))) is None or text.startswith("-"):
        raise Unreadable("is neither true nor false")
    return value


def _words(text: str, key: Answer, others: Sequence[Answer]) -> str:
    for answer in (key, *others):
        if answer.accepts(text) or answer.accepts(text.strip("\"'“”‘’.")):
            return str(answer.value)
    typed, wanted = plain(text), plain(key.value)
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


def _after_equals(text: str) -> str:
    """Of `w = 3/4 ≈ 0.75`, the last; `x = 1, y = 2` stays, as its order is not known."""
    *before, last = lists.split(text, re.compile("(?<![<>!])[=≈~]"))
    if any(len(lists.split(side, re.compile(r";|,(?![0-9])|\bor\b"))) > 1 for side in before):
        return text
    return last


def _without_unit(text: str, unit: str) -> str:
    if not (letters := bare(unit)):
        return text
    pattern = r"[\s*]*".join(rf"[({{]?{re.escape(letter)}" for letter in letters.removesuffix("s"))
    return re.sub(rf"(?<=[0-9)\] ]){pattern}s?(?:(?<=\^[({{].)[)}}])?$", "", text).strip()


def _refuse_thousands(text: str, comma: bool) -> None:
    for both in () if comma else _TWO_WAYS.finditer(text):
        if both[2] == ",":
            raise Unreadable(f"could mean {both[1]}.{both[3]} or {both[1]}{both[3]}")


def _single(text: str, symbols: Mapping[str, Any], comma: bool) -> Any:
    _refuse_thousands(text, comma)
    grouped = _GROUPED.fullmatch(text)
    if grouped and grouped[2] != grouped[3] and not _TWO_WAYS.fullmatch(text.lstrip("+-")):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or 0}"
    if re.search(r"(?i)max|min|log\(", text):  # their commas part arguments
        with suppress(Unreadable):
            if "log(" not in text or not _DECIMAL_COMMA.search(text):
                return formula(text, symbols)
    return formula(_DECIMAL_COMMA.sub(r"\1.\2", text), symbols)


def _refuse_doubtful(text: str, value: Any, key: Answer, symbols: Mapping[str, Any]) -> None:
    """A wrong answer that another fair reading would make right is for a person."""
    readings = {
        "without its percent sign": text.removesuffix("%"),
        "with a mark between thousands": _TWO_WAYS.sub(r"\1\3", text),
        "with logs to base 2": re.sub(r"log(?![_0-9])", "log2", text),
        "with logs to base 10": re.sub(r"log(?![_0-9])", "log10", text),
    }
    for how, other in readings.items():
        try:
            right = other != text and key.accepts(_single(other, symbols, True))
        except Unreadable:
            continue
        if right:
            raise Unreadable(f"is right only if it is read {how}")
    if type(value) is int and value in _DAY_NUMBERS and 0 < (real(key.value) or 0) < 32:
        raise Unreadable(WAS_A_DATE)


def _array(
    text: str,
    answers: Sequence[Answer],
    entries: list[Any],
    symbols: Mapping[str, Any],
    comma: bool,
) -> Any:
    if text == "∅" or plain(text) in _NOTHING:
        return []
    readings, with_commas, fault = [], [], None
    for written, separators in _ways(text, entries):
        try:
            rows = lists.nested(written, separators)
            value = lists.each(lambda entry: _entry(entry, entries, symbols), rows)
        except Unreadable as error:
            fault = fault or error
            continue
        if (value := value if isinstance(value, list) else [value]) not in readings:
            readings.append(value)
            with_commas += [value] if written != text else []
    for answer in answers:
        fitting = [r for r in readings if lists.shape(r) == lists.shape(answer.value)]
        if len(fitting) > 1 and lists.shape(answer.value) is not None:
            raise Unreadable("can be read in two ways; put semicolons between its entries")
        if fitting:
            _refuse_thousands(text, comma or fitting[0] not in with_commas)
            return fitting[0]
    if not readings:
        raise fault or Unreadable("is not a list")
    count, size = len(list(leaves(readings[0]))), lists.shape(readings[0])
    if size is None or (count == len(entries) and len(size) < 2):
        raise Unreadable("does not show its rows; write them as [[1, 2], [3, 4]]")
    decimals = not all(isinstance(entry, int | str) for entry in entries)
    if decimals and count > len(entries) and re.search("[0-9],[0-9]", text):
        raise Unreadable("has commas that may be decimal marks; put semicolons between its entries")
    return readings[0]


def _ways(text: str, entries: list[Any]) -> Iterator[tuple[str, tuple[re.Pattern[str], ...]]]:
    """Each way to take the commas and spaces: the key's shape then picks one."""
    if any(isinstance(entry, str | bool) for entry in entries):
        letters = all(isinstance(entry, bool) or len(str(entry)) == 1 for entry in entries)
        if letters and re.fullmatch(r"[A-Za-z](?:-?[A-Za-z])+", text) and plain(text) not in TRUTHS:
            text = " ".join(text.replace("-", ""))
        spaces = () if any(" " in str(entry) for entry in entries) else (lists.SPACE,)
        yield text, (lists.SEMICOLON, lists.ARROW, *spaces)
        return
    for written in dict.fromkeys([text, _DECIMAL_COMMA.sub(r"\1.\2", text)]):
        yield written, (lists.SEMICOLON, lists.ARROW)
        if re.search(r"[^,;\s]\s", text):
            yield written, (lists.SEMICOLON, lists.ARROW, lists.SPACE)


def _entry(text: str, entries: list[Any], symbols: Mapping[str, Any]) -> Any:
    if entries and all(isinstance(entry, bool) for entry in entries):
        return truth(text)
    words = {bare(entry).casefold(): entry for entry in entries if isinstance(entry, str)}
    text = text.strip("\"'")
    if words and bare(text).casefold() in words:
        return words[bare(text).casefold()]
    if text.lower() in ("true", "false"):
        return truth(text)
    try:
        if words and text.isalpha():
            return text
        return formula(text, symbols)
    except Unreadable:
        if not words:
            raise
        return text

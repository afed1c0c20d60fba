"""One answer box: the value that belongs in it, and what else counts as that value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from examgen import rounding
from examgen.errors import ExamgenError
from examgen.rounding import Rounded
from examgen.values.data import (
    Stored,
    as_json,
    in_order,
    is_symbolic,
    leaves,
    restore,
    simplest,
    store,
)
from examgen.values.precision import DEFAULT, Precision
from examgen.values.printing import printed
from examgen.values.shown import Shown

Kind = Literal["number", "array", "expression", "boolean", "text"]


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    shown: Shown
    stored: Stored  # as the key prints it, so rounded where the key is
    tolerance: float = 0.0  # either side of that; of an array, the widest
    label: str = ""  # inline Markdown; empty where the part has one box
    any_order: bool = False
    tolerances: tuple[float, ...] = ()  # by entry in reading order, only where they differ
    precision: Precision | None = None  # of an expression's coefficients, if not the default

    @property
    def value(self) -> Any:
        return restore(self.stored)

    @property
    def json(self) -> Any:
        return as_json(self.value)

    @property
    def entry_tolerances(self) -> tuple[float, ...]:
        """One for each entry, in reading order."""
        return self.tolerances or tuple(self.tolerance for _ in leaves(self.value))

    @property
    def stated_tolerances(self) -> tuple[float, ...]:
        """As a key gives them: one for all entries, unless theirs differ."""
        return self.tolerances or (self.tolerance,)

    def with_tolerances(self, each: Sequence[float]) -> "Answer":
        differing = tuple(each) if len(set(each)) > 1 else ()
        return replace(self, tolerance=max(each, default=self.tolerance), tolerances=differing)

    def widened(self, tolerance: float) -> "Answer":
        """With every entry's tolerance raised to at least this."""
        return self.with_tolerances([max(own, tolerance) for own in self.entry_tolerances])

    def accepts(self, value: Any) -> bool:
        """Whether a number, nested list, sympy expression, boolean or string is this answer."""
        own = iter(self.tolerances) if self.tolerances else repeat(self.tolerance)
        key, value = _entries(self.value, own, self.precision or DEFAULT), simplest(value)
        if self.any_order and isinstance(key, list):
            given = list(value) if isinstance(value, list | tuple | frozenset) else [value]
            return _same_set(key, given)
        return _same(key, value)


def make_answer(
    value: Any,
    label: str = "",
    places: int | None = None,
    tolerance: float | None = None,
    any_order: bool = False,
    significant: int | None = None,
    percent: float | None = None,
) -> Answer:
    """The key's form of a value, with the tolerance that follows from the precision asked for."""
    if type(value) is int and not (significant or percent):
        return Answer("number", printed(value), value, tolerance or 0.0, label)
    value = simplest(value)
    if isinstance(value, frozenset):
        value, any_order = in_order(value), True
    key = _as_printed(value, places, significant)
    shown = printed(key)
    if shown.kind not in ("maths", "text") or isinstance(key, dict):
        cure = "use a number, array, sympy expression, boolean, string, or one mapping of these"
        raise ExamgenError("this answer does not fit in an answer box", cure=cure)
    asked, entries = Precision(places, significant, tolerance, percent), list(leaves(value))
    answer = Answer(_kind(key), shown, store(key), tolerance or 0.0, label, any_order)
    if asked != DEFAULT and any(is_symbolic(entry) and real(entry) is None for entry in entries):
        answer = replace(answer, precision=asked)
    return answer.with_tolerances(asked.of_each([*map(real, entries)]))


def _kind(value: Any) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, str):
        return "text"
    if isinstance(value, list | tuple):
        return "array"
    return "expression" if is_symbolic(value) else "number"


def real(value: Any) -> rounding.Number | None:
    """The number that an entry stands for, if it is one."""
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return value
    if is_symbolic(value):
        from examgen.values import symbolic

        return symbolic.real_value(value)
    return None


def _as_printed(value: Any, places: int | None, significant: int | None) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_as_printed(item, places, significant) for item in value)
    if significant and (entry := real(value)):
        return Rounded.of(entry, rounding.to_significant(entry, significant))
    if places is None:
        inexact = isinstance(value, float)
        return Rounded.of(value, rounding.to_default(value)) if inexact else value
    number = None if isinstance(value, int) else real(value)
    return value if number is None else Rounded.of(number, rounding.to_places(number, places))


@dataclass(slots=True)
class _Entry:
    key: Any
    tolerance: float
    precision: Precision


def _entries(key: Any, tolerances: Iterator[float], precision: Precision) -> Any:
    """The key in its own shape, with a tolerance at each entry."""
    if isinstance(key, list | tuple):
        return [_entries(item, tolerances, precision) for item in key]
    return _Entry(key, next(tolerances), precision)


def _same(entries: Any, value: Any) -> bool:
    if isinstance(entries, list) or isinstance(value, list | tuple):
        entries, value = _flattened(entries), _flattened(value)
        return len(entries) == len(value) and all(map(_same, entries, value))
    key, tolerance = entries.key, float(entries.tolerance)
    if isinstance(key, bool | str) or isinstance(value, bool | str):
        return str(key).casefold().split() == str(value).casefold().split()
    first, second = real(key), real(value)
    if first is not None and second is not None:
        if type(first) is int and type(second) is int:
            return abs(first - second) <= tolerance
        # In decimals, so that 0.8 lies within 0.1 of 0.7.
        return abs(rounding.snap(first) - rounding.snap(second)) <= rounding.snap(tolerance)
    if not (is_symbolic(key) or is_symbolic(value)):
        return False
    from examgen.values.equivalence import equivalent

    return equivalent(key, value, tolerance, entries.precision)


def _flattened(value: Any) -> list[Any]:
    """A matrix of one row or one column is the same answer as the vector."""
    items = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) == 1 and isinstance(items[0], list | tuple):
        return list(items[0])
    return items


def _same_set(entries: list[Any], values: list[Any]) -> bool:
    if len(entries) != len(values):
        return False
    keys = [getattr(entry, "key", None) for entry in entries]
    if all(real(item) is not None for item in keys + values):
        # Sorted, since within a tolerance the first match need not be the right partner.
        return _same(sorted(entries, key=lambda e: float(e.key)), sorted(values, key=float))
    for entry in entries:
        match = next((at for at, value in enumerate(values) if _same(entry, value)), None)
        if match is None:
            return False
        del values[match]
    return True

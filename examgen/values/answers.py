"""One answer box: the value that belongs in it, and what else counts as that value."""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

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
from examgen.values.printing import printed
from examgen.values.shown import Shown

Kind = Literal["number", "array", "expression", "boolean", "text"]


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    shown: Shown
    stored: Stored  # as the key prints it, so rounded where the key is
    tolerance: float = 0.0  # either side of that, for each entry
    label: str = ""  # inline Markdown; empty where the part has one box
    any_order: bool = False

    @property
    def value(self) -> Any:
        return restore(self.stored)

    @property
    def json(self) -> Any:
        return as_json(self.value)

    def accepts(self, value: Any) -> bool:
        """Whether a number, nested list, sympy expression, boolean or string is this answer."""
        key, value = self.value, simplest(value)
        if self.any_order and isinstance(key, list | tuple):
            given = list(value) if isinstance(value, list | tuple | frozenset) else [value]
            return _same_set(list(key), given, self.tolerance)
        return _same(key, value, self.tolerance)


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
    if significant or percent:
        # An array has one tolerance, so its largest entry sets the scale.
        size = max((abs(float(n)) for entry in leaves(value) if (n := real(entry))), default=0.0)
        if percent:
            tolerance = float(rounding.to_significant(size * percent / 100, 3))
    key = _as_printed(value, places, significant)
    if significant and tolerance is None:
        tolerance = float(f"5e{rounding.snap(size).adjusted() - significant}") if size else 0.0
    shown = printed(key)
    if shown.kind not in ("maths", "text") or isinstance(key, dict):
        cure = "use a number, array, sympy expression, boolean, string, or one mapping of these"
        raise ExamgenError("this answer does not fit in an answer box", cure=cure)
    if tolerance is None:
        tolerance = _implied_tolerance(value, places)
    return Answer(_kind(key), shown, store(key), tolerance, label, any_order)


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


def _implied_tolerance(value: Any, places: int | None) -> float:
    numbers = [n for v in leaves(value) if not isinstance(v, int) and (n := real(v)) is not None]
    if places is not None:
        return float(f"5e{-places - 1}") if numbers else 0.0
    return max((rounding.half_unit(n) for n in numbers if rounding.needs_rounding(n)), default=0.0)


def _same(key: Any, value: Any, tolerance: float) -> bool:
    if isinstance(key, list | tuple) or isinstance(value, list | tuple):
        key, value = _flattened(key), _flattened(value)
        return len(key) == len(value) and all(
            _same(k, v, tolerance) for k, v in zip(key, value, strict=True)
        )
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
    from examgen.values import symbolic

    return symbolic.equivalent(key, value, tolerance)


def _flattened(value: Any) -> list[Any]:
    """A matrix of one row or one column is the same answer as the vector."""
    items = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) == 1 and isinstance(items[0], list | tuple):
        return list(items[0])
    return items


def _same_set(keys: list[Any], values: list[Any], tolerance: float) -> bool:
    if len(keys) != len(values):
        return False
    if all(real(item) is not None for item in keys + values):
        # Sorted, since within a tolerance the first match need not be the right partner.
        return _same(sorted(keys, key=float), sorted(values, key=float), tolerance)
    for key in keys:
        match = next((i for i, v in enumerate(values) if _same(key, v, tolerance)), None)
        if match is None:
            return False
        del values[match]
    return True

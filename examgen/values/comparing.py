"""Whether a value counts as the answer in a box."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any

from examgen import rounding
from examgen.values.data import is_symbolic, real, simplest
from examgen.values.precision import DEFAULT, Precision

if TYPE_CHECKING:
    from examgen.values.answers import Answer


def matches(answer: "Answer", value: Any) -> bool:
    own = iter(answer.tolerances) if answer.tolerances else repeat(answer.tolerance)
    key, value = _entries(answer.centre, own, answer.precision or DEFAULT), simplest(value)
    if answer.any_order and isinstance(key, list):
        given = list(value) if isinstance(value, list | tuple | frozenset) else [value]
        return _same_set(key, given)
    return _same(key, value)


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

"""One answer box: the value that belongs in it, and what else counts as that value."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from examgen import rounding
from examgen.errors import ExamgenError
from examgen.rounding import Rounded
from examgen.values.comparing import matches
from examgen.values.data import (
    Stored,
    as_json,
    in_order,
    is_symbolic,
    leaves,
    real,
    restore,
    simplest,
    store,
)
from examgen.values.precision import DEFAULT, Precision
from examgen.values.printing import printed
from examgen.values.shown import Shown

Kind = Literal["number", "array", "expression", "boolean", "text"]
Spelling = Literal["", "match case", "any case", "code"]
Form = Literal["", "any", "factored", "expanded", "fraction"]


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    shown: Shown
    stored: Stored  # as the key prints it, so rounded where the key is
    tolerance: float = 0.0  # either side of that; of an array, the widest
    label: str = ""  # inline Markdown; empty where the part has one box
    any_order: bool = False
    tolerances: tuple[float, ...] = ()  # by entry in reading order, only where they differ
    precision: Precision | None = None  # of an expression's coefficients, if not the default
    spelling: Spelling = ""  # how words are compared, where the author has said so
    form: Form = ""  # how a response must be written, where the author has said so

    @property
    def value(self) -> Any:
        return restore(self.stored)

    @property
    def centre(self) -> Any:
        """The value around which the tolerance lies."""
        return self.value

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
        return matches(self, value)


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

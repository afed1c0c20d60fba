"""What a web page needs to mark a part by itself, as JSON for templates/web/marking.js."""

import math
import random
import re
from collections.abc import Sequence
from typing import Any

from examgen.instances.model import Part
from examgen.values.answers import Answer, real
from examgen.values.data import is_symbolic, leaves, simplest

_POINTS = 8  # at which a typed expression is compared
_FEWEST = 4
# Those that the page can evaluate, by sympy's names.
_FUNCTIONS = frozenset(
    """Abs Max Min acos asin atan ceiling cos cosh exp factorial floor log sign sin sinh tan
    tanh""".split()  # noqa: SIM905
)


class _UnmarkableError(Exception):
    pass


def marking(part: Part) -> dict[str, Any] | None:
    """None where students must judge their own answer. A list of options marks itself."""
    if not part.answers:
        return None
    mistakes = [mistake for mistake in part.mistakes if mistake.answers]
    try:
        points = _points([*part.answers, *(a for mistake in mistakes for a in mistake.answers)])
        boxes = [_box(answer, points) for answer in part.answers]
    except _UnmarkableError:
        return None
    return {
        "at": [{_typed_name(s): float(value) for s, value in at.items()} for at in points],
        "boxes": boxes,
        "mistakes": [
            {"points": mistake.points, "boxes": _boxes_or_none(mistake.answers, points)}
            for mistake in mistakes
        ],
        "others": bool(part.accept or part.manual),  # whether other answers may be right
    }


_Point = dict[Any, Any]  # a value for each sympy symbol


def _boxes_or_none(answers: Sequence[Answer], points: list[_Point]) -> list[Any] | None:
    try:
        return [_box(answer, points) for answer in answers]
    except _UnmarkableError:
        return None


def _box(answer: Answer, points: list[_Point]) -> dict[str, Any]:
    key = _key(simplest(answer.value), points)
    return {"key": key, "tolerance": answer.tolerance, "anyOrder": answer.any_order}


def _key(value: Any, points: list[_Point]) -> Any:
    """A string or boolean as it is, a list of keys, or a number's value at each point."""
    if isinstance(value, bool | str):
        return value
    if isinstance(value, list | tuple):
        keys = [_key(item, points) for item in value]
        # A matrix of one row or one column is the same answer as the vector.
        return keys[0] if len(keys) == 1 and isinstance(keys[0], list) else keys
    if (number := real(value)) is not None:
        if not -1e300 < number < 1e300:
            raise _UnmarkableError
        return {"values": [float(number)] * len(points)}
    if not is_symbolic(value):
        raise _UnmarkableError
    import sympy

    plain = sympy.Add, sympy.Mul, sympy.Pow, sympy.Symbol, sympy.Number, sympy.NumberSymbol
    for node in sympy.preorder_traversal(value):
        if not isinstance(node, plain) and type(node).__name__ not in _FUNCTIONS:
            raise _UnmarkableError
    values = [_value(value, at) for at in points]
    if sum(number is not None for number in values) < _FEWEST:
        raise _UnmarkableError
    return {"values": values}


def _value(expression: Any, at: _Point) -> float | None:
    """None outside the real domain, where two forms of one answer may differ harmlessly."""
    try:
        number = float(expression.xreplace(at))
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _points(answers: Sequence[Answer]) -> list[_Point]:
    entries = (entry for answer in answers for entry in leaves(simplest(answer.value)))
    symbols = sorted({s for e in entries if is_symbolic(e) for s in e.free_symbols}, key=str)
    if not symbols:
        return [{}]
    names = {_typed_name(symbol) for symbol in symbols}
    if len(names) < len(symbols) or not all(
        re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", n) for n in names
    ):
        raise _UnmarkableError
    import sympy

    chance = random.Random(0)

    def value(symbol: Any, trial: int) -> Any:
        # Half the points lie in (0, 1), where probabilities live; two may be negative.
        size = round(0.1 + chance.random() * (0.8 if trial < _FEWEST else 2.5), 6)
        number = sympy.Integer(chance.randint(2, 8)) if symbol.is_integer else sympy.Float(size)
        flip = trial == _POINTS - 1 or (trial == _POINTS - 2 and chance.random() < 0.5)
        return -number if symbol.is_nonpositive or (flip and not symbol.is_nonnegative) else number

    return [{symbol: value(symbol, trial) for symbol in symbols} for trial in range(_POINTS)]


def _typed_name(symbol: Any) -> str:
    r"""`w_1`, `w_{1}` and `w1` are one name, and so are `\eta` and `eta`."""
    return re.sub(r"[\\{}_ ]", "", str(symbol)).replace("lamda", "lambda")

"""What a web page needs to mark a part by itself, as JSON for templates/web/marking.js."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, assert_never

from examgen.model.cells import entry_keys
from examgen.model.parts import (
    Matching,
    Ordering,
    Part,
    SelectAll,
    SingleChoice,
    TrueFalse,
    ValuePart,
    WrittenPart,
)
from examgen.text.labels import readable
from examgen.text.model import Text
from examgen.text.plain import to_plain
from examgen.values.answers import Answer
from examgen.values.data import is_symbolic, leaves, real, simplest
from examgen.values.exact import is_exact_key
from examgen.values.functions import FUNCTIONS
from examgen.values.precision import DEFAULT, Precision
from examgen.values.words import case_matters, demands_case, infinity, is_code

_POINTS = 80  # a typed expression is compared at no more than this many points
_FEWEST = 4
_IN_BROWSER = {name for name, function in FUNCTIONS.items() if function.in_browser}


class _UnmarkableError(Exception):
    pass


def marking(part: Part, stem: Text) -> dict[str, Any] | None:
    """The rules for marking the part, or None if students must judge their own answer."""
    match part:
        case ValuePart():
            return _for_boxes(part, stem)
        case SingleChoice() | SelectAll() | TrueFalse() | Matching() | Ordering() | WrittenPart():
            return None
        case _:
            assert_never(part)


def _for_boxes(part: ValuePart, stem: Text) -> dict[str, Any] | None:
    if part.answers[0].form not in ("", "any"):
        return None
    mistakes = [mistake for mistake in part.mistakes if mistake.answers]
    try:
        points = _points([*part.answers, *(a for mistake in mistakes for a in mistake.answers)])
        boxes = [_box(answer, points) for answer in _by_cell(part, part.answers)]
    except _UnmarkableError:
        return None
    return {
        "at": [{_typed_name(name): value for name, value in at.items()} for at in points],
        "plain": _plain_count(points),  # later points are skipped where floats overflow
        "unit": readable(part.unit),
        "boxes": boxes,
        "mistakes": [
            {"points": mistake.points, "boxes": _boxes_or_none(part, mistake.answers, points)}
            for mistake in mistakes
        ],
        "others": bool(part.accept or part.manual),
        "quoted": []
        if part.answers[0].form
        else _quoted(f"{to_plain(stem)} {to_plain(part.prompt)}"),
    }


def _has_other_wordings(answer: Answer) -> bool:
    """Words have synonyms, and a constant of integration can be chosen in many ways."""
    symbols = getattr(answer.value, "free_symbols", ())
    return answer.kind == "text" or any(re.fullmatch(r"[CcK]_?\d?", s.name) for s in symbols)


def _quoted(question: str) -> list[str]:
    """The question's own formulas. The page does not accept a copy of one as the answer."""
    sides = (side.strip() for maths in question.split("$")[1:] for side in maths.split("="))
    return sorted(
        {side for side in sides if re.search(r"\w.*[-+*/^(]|\\", side) and len(side) < 200}
    )


_Point = Mapping[str, float]  # by the name of each symbol


def _by_cell(part: ValuePart, answers: Sequence[Answer]) -> list[Answer]:
    """One answer for each of the page's fields."""
    pairs = zip(answers, part.boxes, strict=True)
    cells = [one for own, (_, grid) in pairs for one in (entry_keys(own, grid) if grid else [own])]
    if len(cells) != part.cell_count:
        raise _UnmarkableError
    return cells


def _boxes_or_none(
    part: ValuePart, answers: Sequence[Answer], points: list[_Point]
) -> list[Any] | None:
    try:
        return [_box(answer, points) for answer in _by_cell(part, answers)]
    except _UnmarkableError:
        return None


def _box(answer: Answer, points: list[_Point]) -> dict[str, Any]:
    tolerances, precision = iter(answer.entry_tolerances), answer.precision or DEFAULT
    words = [entry for entry in leaves(answer.value) if isinstance(entry, str)]
    if any(map(infinity, words)):
        raise _UnmarkableError
    key = _key(simplest(answer.centre), points, tolerances, precision)
    has_case = any(case_matters(word, answer.spelling) for word in words)
    flags = {
        "otherWordings": has_case or _has_other_wordings(answer),
        "caseMatters": has_case,
        "demandsCase": isinstance(key, str) and demands_case(key, answer.spelling),
        "code": any(is_code(word, answer.spelling) for word in words),
    }
    box = {"key": key, "anyOrder": answer.any_order, "printed": answer.shown.plain}
    return box | {name: True for name, holds in flags.items() if holds}


def _key(
    value: Any, points: list[_Point], tolerances: Iterator[float], precision: Precision
) -> Any:
    """A string or boolean as it is, a list of keys, or a number's values and tolerances.

    A formula has a value and a tolerance for each point, and a constant has one of each.
    """
    if isinstance(value, list | tuple):
        keys = [_key(item, points, tolerances, precision) for item in value]
        # A matrix of one row or one column is the same answer as the vector.
        return keys[0] if len(keys) == 1 and isinstance(keys[0], list) else keys
    tolerance = next(tolerances)
    if isinstance(value, bool | str):
        return value
    if (number := real(value)) is not None:
        if not -1e300 < number < 1e300:
            raise _UnmarkableError
        exact = is_exact_key(value, tolerance)
        return {"values": [float(number)], "within": [tolerance], "exact": exact}
    if not is_symbolic(value):
        raise _UnmarkableError
    import sympy

    from examgen.values.equivalence import reliable, slack

    plain = sympy.Add, sympy.Mul, sympy.Pow, sympy.Symbol, sympy.Number, sympy.NumberSymbol
    for node in sympy.preorder_traversal(value):
        if not isinstance(node, plain) and type(node).__name__ not in _IN_BROWSER:
            raise _UnmarkableError
    # A value is None where the key is not real. The page skips those points.
    values = [(found := reliable(value, at)) and found.value for at in points]
    # A key such as (-1)^n has values only at whole numbers, where the page cannot bound its error.
    if sum(number is not None for number in values) < _FEWEST or not any(
        number is not None for number in values[: _plain_count(points)]
    ):
        raise _UnmarkableError
    within = [
        0 if number is None else float(f"{slack(value, at, tolerance, precision) * 1.01:.3g}")
        for number, at in zip(values, points, strict=True)
    ]
    return {"values": values, "within": within}


def _points(answers: Sequence[Answer]) -> list[_Point]:
    entries = (entry for answer in answers for entry in leaves(simplest(answer.value)))
    formulas = [entry for entry in entries if is_symbolic(entry) and entry.free_symbols]
    if not formulas:
        return [{}]
    symbols = {symbol for formula in formulas for symbol in formula.free_symbols}
    names = {_typed_name(symbol) for symbol in symbols}
    if len(names) < len(symbols) or not all(
        re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", n) for n in names
    ):
        raise _UnmarkableError
    from examgen.values.comparison_points import points

    return list(points(formulas, _POINTS))


def _plain_count(points: list[_Point]) -> int:
    if len(points) == 1:
        return 1
    from examgen.values.comparison_points import SMALL

    return SMALL


def _typed_name(symbol: Any) -> str:
    r"""`w_1`, `w_{1}` and `w1` are one name, and so are `\eta` and `eta`."""
    return re.sub(r"[\\{}_ ]", "", str(symbol)).replace("lamda", "lambda")

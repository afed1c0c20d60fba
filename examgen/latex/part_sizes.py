"""How much room a part asks for, in points."""

from typing import assert_never

from examgen.latex.page_style import CM
from examgen.model.parts import Part, SelectAll, SingleChoice, TrueFalse, ValuePart, WrittenPart
from examgen.values.answers import Answer


def working_space(part: Part) -> float:
    """For a written part, this is the height of its box."""
    if part.space is not None:
        return part.space
    match part:
        case ValuePart():
            return min(1.2 + 0.7 * part.points, 7) * CM
        case SingleChoice() | SelectAll():
            computed = any(v.kind == "maths" for o in part.options for v in o.text.values)
            return CM if computed else 0.0
        case TrueFalse():
            return 0.0
        case WrittenPart():
            return min(2 + 1.1 * part.points, 12) * CM
        case _:
            assert_never(part)


def works_in_box(part: Part) -> bool:
    """Whether the answer box is the working space too, so that it takes any spare room."""
    match part:
        case WrittenPart():
            return True
        case ValuePart() | SingleChoice() | SelectAll() | TrueFalse():
            return False
        case _:
            assert_never(part)


def box_size(part: Part) -> tuple[float, float]:
    """One size for all boxes of a part, in steps so coarse that it hints at no answer."""
    sizes = [_size(answer) for answer in part.answers] or [(0.0, 0.0)]
    width, height = max(w for w, _ in sizes), max(h for _, h in sizes)
    if len(sizes) > 1:
        width = 104.0 if width < 150 else 144.0 if width < 200 else 220.0 if width < 400 else 450.0
    return width, height


def _size(answer: Answer) -> tuple[float, float]:
    plain = answer.shown.plain
    if answer.kind == "expression":
        return (400.0 if len(plain) > 30 else 220.0), (60.0 if "Matrix" in plain else 34.0)
    if answer.kind == "array" and plain.startswith("[["):
        rows = plain.count("],[") + 1
        width = 170.0 if len(plain) < 15 * rows else 220.0 if len(plain) < 24 * rows else 400.0
        return width, (66.0 if rows <= 3 else 100.0)
    if answer.kind in ("array", "text"):
        return (170.0 if len(plain) <= 16 else 220.0 if len(plain) <= 26 else 400.0), 26.0
    return 120.0, 26.0

"""The boxes and bubbles that each kind of part prints."""

from typing import assert_never

from examgen.model.page_areas import AreaKind
from examgen.model.parts import Part, SelectAll, SingleChoice, TrueFalse, ValuePart, WrittenPart


def areas_of(part: Part) -> tuple[tuple[str, AreaKind], ...]:
    """The name and kind of each, in the order in which TeX draws them."""
    match part:
        case ValuePart():
            return tuple((answer.label, "value") for answer in part.answers)
        case SingleChoice() | SelectAll():
            return tuple((option.letter, "bubble") for option in part.options)
        case TrueFalse():
            return tuple((f"{o.letter}={truth}", "bubble") for o in part.options for truth in "TF")
        case WrittenPart():
            return (("", "written"),)
        case _:
            assert_never(part)

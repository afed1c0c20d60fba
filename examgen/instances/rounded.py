"""The rounded numbers in what students read: each is an aid, or else a fault."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from examgen.errors import ExamgenError
from examgen.instances.aids import Aid
from examgen.instances.sections import Piece, Sections
from examgen.instances.solving import Givens
from examgen.questions.model import Question
from examgen.rounding import snap
from examgen.text.model import Wording
from examgen.values.data import leaves, restore, simplest

_TYPED = re.compile(r"(?:≈|\\approx)[\s$]*([-−]?\d+\.\d+)")
_FORMATTED = re.compile(r"(-?\d+\.\d+|-?\d+(?= ?%)) ?(%)?")  # as by f"{p:.2f}" or f"{p:.0%}"
_SCALES = (0, 2, 3, -2, -3)  # a given may be shown in percent, or in a neighbouring unit


def aids_in(question: Question, sections: Sections, givens: Givens) -> list[Aid]:
    """A rounded given is an error, since the key would use digits that are not on the page."""
    aids: list[Aid] = []
    for section in (0, *(part.prompt for part in question.parts)):
        piece = sections.asked(section)[0]
        aids += _typed(piece.wording)
        for slot, number in sections.inexact:
            if slot in piece.slots:
                sources = {snap(number.exact).scaleb(-power) for power in _SCALES}
                for name, given in _numbers(givens):
                    # A whole number is too likely to match by chance once it is scaled.
                    if given == snap(number.exact) or (given in sources and given % 1):
                        raise _rounds(name, piece, slot)
                aids.append(Aid.filled(number))
        for slot in piece.slots:
            value = sections.values[slot]
            if value.kind == "text" and (found := _FORMATTED.fullmatch(value.plain)):
                shown = Decimal(found[1]).scaleb(-2 * bool(found[2]))
                half = Decimal(5).scaleb(int(shown.as_tuple().exponent) - 1)
                near = {g: name for name, g in _numbers(givens) if abs(g - shown) <= half}
                drawn_so = any(value.plain in leaves(stored) for stored in givens.values())
                if near and shown not in near and not drawn_so:
                    raise _rounds(next(iter(near.values())), piece, slot)
                if not near and not drawn_so:
                    aids.append(Aid.typed(f"{shown:f}"))
    return aids


@lru_cache(maxsize=10_000)
def _typed(wording: Wording) -> tuple[Aid, ...]:
    return tuple(Aid.typed(digits) for digits in _TYPED.findall(wording.source))


def _numbers(givens: Givens) -> Iterator[tuple[str, Decimal]]:
    for name, stored in givens.items():
        for given in leaves(simplest(restore(stored))):
            if hasattr(given, "real"):
                yield name, snap(float(given))


def _rounds(name: str, piece: Piece, slot: int) -> ExamgenError:
    cause = f"the text rounds the given `{name}`, but the key would not"
    cure = "print it as it is, or round it when drawing"
    return ExamgenError(cause, line=piece.line_of(slot), cure=cure)

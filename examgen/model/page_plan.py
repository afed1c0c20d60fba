"""Where each part goes on the pages. All papers of an exam follow one plan."""

from msgspec import Struct


class Frame(Struct, frozen=True, array_like=True):
    """The room for one part, in points. Pages count from the first after the cover."""

    page: int
    height: float  # of its text, working space and answer together
    answer: float  # of the answer boxes or options, at the bottom
    box: tuple[float, float]  # the width and height of each answer box


class Placing(Struct, frozen=True, array_like=True):
    """Where a question goes. If its opening text is long, it starts pages before its parts."""

    page: int
    frames: tuple[Frame, ...]


class Plan(Struct, frozen=True):
    source: str  # a digest of what it was planned from
    slots: tuple[dict[str, Placing], ...]  # for each slot, by the ids that can fill it
    pages: int

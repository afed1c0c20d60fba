"""How far a number may lie from the key's, given the precision that its part asks for."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from examgen.support import rounding
from examgen.support.rounding import Number


class Precision(Struct, frozen=True, gc=False):
    places: int | None = None
    significant: int | None = None
    within: float | None = None
    percent: float | None = None

    @property
    def is_stated(self) -> bool:
        """Whether the paper states a tolerance, rather than implying one by its digits."""
        return bool(self.within or self.percent)

    def of(self, number: Number) -> float:
        """The tolerance of a number that stands alone."""
        if self.percent:
            return float(rounding.to_significant(abs(float(number)) * self.percent / 100, 3))
        if self.within is not None:
            return self.within
        if self.significant:
            last = rounding.snap(number).adjusted() - self.significant
            return float(f"5e{last}") if number else 0.0
        if isinstance(number, int):
            return 0.0
        if self.places is not None:
            return float(f"5e{-self.places - 1}")
        if isinstance(number, Fraction) and number.denominator == 1:
            return 0.0
        return rounding.half_unit(number) if rounding.needs_rounding(number) else 0.0

    def of_each(self, entries: Sequence[Number | None]) -> list[float]:
        """The tolerances of an array's entries. An entry that is not a number is None."""
        own = [0.0 if entry is None else self.of(entry) for entry in entries]
        if self.percent or (self.significant and self.within is None):
            return own
        widest = self.within or max(own, default=0.0)
        if self.within is not None or self.places is not None or not widest:
            return [widest] * len(own)
        # An exact entry gets the same tolerance as the others, unless it is so small that this
        # tolerance would hide all its digits.
        return [min(widest, rounding.half_unit(entry or 0)) for entry in entries]


DEFAULT = Precision()

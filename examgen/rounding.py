"""Rounding as it is taught: on decimal digits, with ties away from zero."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from examgen.errors import ExamgenError

PLACES = 4
SMALL, LARGE = Decimal("0.001"), Decimal("1e12")  # beyond these, significant digits count
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)

_remembered = lru_cache(maxsize=8192, typed=True)  # hand-sized numbers recur all the time

Number = int | float | Fraction


class Rounded(float):
    """A float that remembers its printed digits and what it was rounded from."""

    digits: Decimal
    exact: float

    @classmethod
    def of(cls, number: Number, digits: Decimal) -> "Rounded":
        rounded = cls(digits)
        rounded.digits, rounded.exact = digits, float(number)
        return rounded


def not_finite(value: object) -> ExamgenError:
    cure = 'rule the case out with require(...); where infinity is meant, give the string "∞"'
    return ExamgenError(f"a value is {value}, not a finite number", cure=cure)


@_remembered
def snap(number: Number) -> Decimal:
    """The decimal that a float stands for: 12 digits, so that binary noise cannot break a tie."""
    if isinstance(number, int):
        return Decimal(number)
    if isinstance(number, Fraction):
        return _WIDE.divide(number.numerator, number.denominator)
    if not math.isfinite(number):
        raise not_finite(number)
    if number.is_integer() and abs(number) < 2**53:
        return Decimal(int(number))
    return Decimal(f"{number:.12g}")


def to_places(number: Number, places: int) -> Decimal:
    digits = snap(number).quantize(Decimal(1).scaleb(-places), context=_WIDE)
    return digits or abs(digits)


def to_significant(number: Number, count: int) -> Decimal:
    digits = to_places(number, count - 1 - snap(number).adjusted())
    return to_places(number, count - 1 - digits.adjusted())  # 9.996 becomes 10.0, not 10.00


@_remembered
def to_default(number: Number) -> Decimal:
    """At most four places; a very small or large number keeps three significant digits."""
    whole = snap(number).normalize(_WIDE)
    if not whole:
        return Decimal(0)
    if SMALL <= abs(whole) < LARGE:
        return to_places(number, PLACES).normalize(_WIDE)
    if len(whole.as_tuple().digits) <= 5 or (1 < abs(whole) < 2**53 and whole == number):
        return whole
    return to_significant(number, 3)


def half_unit(number: Number) -> float:
    """How far from its default digits a number can lie: the tolerance that they imply."""
    whole = snap(number)
    ordinary = not whole or SMALL <= abs(whole) < LARGE
    return float(f"5e{-PLACES - 1 if ordinary else whole.adjusted() - 3}")


@_remembered
def prints_exactly(number: Number) -> bool:
    return to_default(number) == snap(number)


def needs_rounding(number: Number) -> bool:
    """Whether a student who rounds as the cover says may differ from the key's digits."""
    tiny = 0 < abs(snap(number)) < SMALL
    return not prints_exactly(number) or (tiny and to_significant(number, 3) != snap(number))


def written(digits: Decimal) -> tuple[str, str]:
    """The digits as plain text and as LaTeX."""
    size, (_, figures, exponent) = abs(digits), digits.as_tuple()
    tiny = 0 < size < SMALL and int(exponent) < -PLACES and len(figures) <= 5
    if (tiny and digits.adjusted() < -PLACES) or (size >= LARGE and len(figures) <= 5):
        power = digits.adjusted()
        front = f"{digits.scaleb(-power):f}"
        return f"{front}e{power}", rf"{front} \times 10^{{{power}}}"
    return f"{digits:f}", f"{digits:f}"

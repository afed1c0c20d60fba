"""Whether a response is the key in another form."""

from collections.abc import Sequence
from typing import Any

import sympy

from examgen.values.evaluating import Estimate, NotRealError, Point, estimate
from examgen.values.precision import Precision
from examgen.values.sampling import PLAIN, points

_TINY = 1e-6  # values are compared as if they were at least this large
_SAME, _NOISY = 1e-9, 1e-6  # relative to the key's value


def equivalent(key: Any, other: Any, tolerance: float, precision: Precision) -> bool:
    """Whether they agree at many points, if need be with the key's coefficients rounded.

    Symbols are matched by name.
    """
    key, other = sympy.sympify(key, strict=True), sympy.sympify(other, strict=True)
    if key == other:
        return True
    if not all(isinstance(e, sympy.Expr) and not e.is_Matrix for e in (key, other)):
        return False
    every = points([key, other])
    verdict = _agree(key, other, every, tolerance, precision, real=True)
    if verdict is None:
        verdict = _agree(key, other, every[:PLAIN], tolerance, precision, real=False)
    return bool(verdict)


def reliable(expression: Any, at: Point, real: bool = True) -> Estimate | None:
    """None outside the domain, and where floats overflow or lose their digits."""
    try:
        found = estimate(expression, at, real=real)
    except ArithmeticError:
        return None
    return found if found.error <= _NOISY * max(abs(found.value), _TINY) else None


def slack(key: Any, at: Point, tolerance: float, precision: Precision, real: bool = True) -> float:
    """How far from the key's value a right answer may lie at this point."""
    try:
        value, error = estimate(key, at, precision, real)
    except ArithmeticError:  # a rounded coefficient may carry it over the edge of its domain
        value, error = estimate(key, at, real=real)
    return max(tolerance, error) + _SAME * max(abs(value), _TINY)


def _agree(
    key: Any, other: Any, every: Sequence[Point], tolerance: float, precision: Precision, real: bool
) -> bool | None:
    """None if no point can tell."""
    wanted: list[int] = []
    compared: list[int] = []
    for place, at in enumerate(every):
        if (right := reliable(key, at, real)) is None:
            continue
        wanted.append(place)
        try:
            value, error = estimate(other, at, real=real)
        except ArithmeticError as fault:
            # Further out, forms may differ harmlessly in their domain, as 2 ln x and ln x² do.
            if place < PLAIN and isinstance(fault, NotRealError):
                return False
            continue
        size, gap = max(abs(right.value), _TINY), abs(right.value - value) - error
        if gap > _SAME * size and gap > slack(key, at, tolerance, precision, real):
            return False
        if error <= _NOISY * size:
            compared.append(place)
    if not compared:
        return None
    return compared[0] < PLAIN or wanted[0] >= PLAIN

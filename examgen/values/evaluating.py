"""An expression's value at a point, in floats, with a bound on how far off that value may be.

We evaluate the expression ourselves, so that a huge value raises an error instead of taking long.
"""

import cmath
import math
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import sympy

from examgen.support.rounding import to_default
from examgen.values.functions import FUNCTIONS
from examgen.values.precision import Precision
from examgen.values.symbolic import as_number, real_value

Point = Mapping[str, float]  # by the symbol's name
_NOISE = 2 * sys.float_info.epsilon  # the relative error of one operation


class NotRealError(ArithmeticError):
    """A step of the calculation has no real value, such as the log of a negative number."""


class Estimate(NamedTuple):
    value: complex
    error: float


# The keys are sympy's names for the functions.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: function.at_point for name, function in FUNCTIONS.items() if function.at_point},
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": pow,
}
_JUMPING = (sympy.floor, sympy.ceiling, sympy.sign, sympy.Mod, sympy.Heaviside)
# For each periodic function, how far apart two of its values may be.
_SWINGS = {sympy.sin: 2.0, sympy.cos: 2.0} | dict.fromkeys(
    (sympy.tan, sympy.cot, sympy.sec, sympy.csc), 1e6
)
_PART_OF_A_PERIOD = 0.2
# Only sympy can evaluate these, and it takes longer for larger numbers.
SLOW = (sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit)


def estimate(
    expression: Any, at: Point, rounded: Precision | None = None, real: bool = True
) -> Estimate:
    """The value and its error. With `rounded`, the error allows for rounded coefficients too.

    Raises `ArithmeticError` where there is no value.
    """
    try:
        return _Walk(at, real).visit(expression, rounded, True)
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise ArithmeticError from error


class _Walk(NamedTuple):
    at: Point
    real: bool

    def visit(self, node: Any, rounded: Precision | None, smooth: bool) -> Estimate:
        """`smooth` is false inside an exponent or a floor, where a fraction may not be rounded."""
        if node.is_Symbol:
            return Estimate(float(self.at[node.name]), 0.0)
        if (number := _constant(node)) is not None:
            error = _NOISE * abs(number) * (not node.is_Integer)
            if rounded and (smooth or node.is_Float):
                error += _rounding(node, rounded)
            return Estimate(number, error)
        if isinstance(node, sympy.Piecewise):
            pieces = (piece for piece, holds in node.args if self._put_in(holds))
            return self.visit(next(pieces, sympy.nan), rounded, smooth)
        if not (function := _operation(node)):
            value = self._settled(complex(self._put_in(node).evalf(20)))
            return Estimate(value, _NOISE * abs(value))
        smooth = smooth and not isinstance(node, _JUMPING)
        inputs = [
            self.visit(argument, rounded, smooth and not (node.is_Pow and place))
            for place, argument in enumerate(_arguments(node))
        ]
        values = [value for value, _ in inputs]
        value = self._settled(function(*values))
        error = _NOISE * (sum(map(abs, values)) if node.is_Add else abs(value))
        for place, (own, off) in enumerate(inputs):
            if off:
                moved = ([*values[:place], own + s * off, *values[place + 1 :]] for s in (-1, 1))
                error += max(abs(function(*others) - value) for others in moved)
                if off > _PART_OF_A_PERIOD and type(node) in _SWINGS:
                    # Over a long interval, a periodic function may take any of its values.
                    error = max(error, _SWINGS[type(node)])
        return Estimate(value, error)

    def _settled(self, value: complex) -> complex:
        if not cmath.isfinite(value):
            raise OverflowError
        if value.imag and self.real:
            raise NotRealError
        return value if value.imag else float(value.real)

    def _put_in(self, node: Any) -> Any:
        return node.xreplace({s: sympy.sympify(self.at[s.name]) for s in node.free_symbols})


def _operation(node: Any) -> Callable[..., Any] | None:
    if known := _OPERATIONS.get(type(node).__name__) or getattr(node, "_imp_", None):
        return known
    if node.is_Function and all(isinstance(argument, sympy.Expr) for argument in node.args):
        return lambda *values: complex(node.func(*map(sympy.sympify, values)).evalf(17))
    return None


@lru_cache(maxsize=8192, typed=True)
def _constant(node: Any) -> float | None:
    if node.is_Number or node.is_NumberSymbol:
        return float(node) if node.is_finite else None
    return real_value(node) if node.is_number and not node.has(*SLOW) else None


@lru_cache(maxsize=8192, typed=True)
def _arguments(node: Any) -> tuple[Any, ...]:
    """The arguments with the constants joined, since a student rounds 2·√3 as one number."""
    if node.is_Add or node.is_Mul:
        numbers = [argument for argument in node.args if _constant(argument) is not None]
        if 1 < len(numbers) < len(node.args):
            return node.func(*numbers), *(a for a in node.args if _constant(a) is None)
    return tuple(node.args)


def _rounding(node: Any, rounded: Precision) -> float:
    number = as_number(node) if node.is_Number else _constant(node)
    assert number is not None
    # A key prints a float with the default digits, whatever the part asks for.
    printed = abs(float(to_default(number)) - number) if isinstance(number, float) else 0.0
    return max(rounded.of(number), printed if node.is_Float else 0.0)

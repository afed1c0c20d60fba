"""Comparing sets of numbers, equations and inequalities."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from examgen.values.comparison_points import points
from examgen.values.equivalence import equivalent, reliable
from examgen.values.precision import Precision

Same = Callable[[Any, Any], bool]  # whether a response's number or expression is the key's


class Piece(NamedTuple):
    """An interval. A single number is stored as an interval whose ends are equal."""

    start: Any
    end: Any
    open_ends: tuple[bool, bool]


def is_relation(value: Any) -> bool:
    """Whether it is a set, an equation, an inequality or a combination of these."""
    return isinstance(value, sympy.Set | Boolean) and not isinstance(value, sympy.Expr)


@lru_cache(maxsize=1024)
def pieces(value: Any) -> tuple[Piece, ...] | None:
    """The numbers in a set, or those that an inequality in one symbol allows. None if unknown."""
    if not isinstance(value, sympy.Set):
        if len(value.free_symbols) != 1 or not all(map(_is_solved, value.atoms(sympy.Rel))):
            return None
        value = value.as_set()
    found = []
    for part in value.args if isinstance(value, sympy.Union) else [value]:
        if isinstance(part, sympy.Interval):
            found.append(Piece(part.start, part.end, (bool(part.left_open), bool(part.right_open))))
        elif part.is_FiniteSet and all(isinstance(item, sympy.Expr) for item in part.args):
            found += [Piece(item, item, (False, False)) for item in part.args]
        elif part is not sympy.EmptySet:
            return None
    return tuple(found)


def _is_solved(relation: Any) -> bool:
    return any(a.is_Symbol and b.is_number for a, b in (relation.args, relation.args[::-1]))


def same_relation(key: Any, other: Any, same: Same, precision: Precision) -> bool:
    if not (is_relation(key) and is_relation(other)):
        return False
    if (wanted := pieces(key)) is not None:
        given = pieces(other)
        return given is not None and _same_pieces(wanted, given, same)
    if not (key.is_Relational and other.is_Relational):
        return bool(key == other)
    return any(_is_multiple(key, turned, same, precision) for turned in (other, other.reversed))


def _same_pieces(wanted: tuple[Piece, ...], given: tuple[Piece, ...], same: Same) -> bool:
    def equal(a: Piece, b: Piece) -> bool:
        return a.open_ends == b.open_ends and same(a.start, b.start) and same(a.end, b.end)

    all_given = all(any(equal(a, b) for b in given) for a in wanted)
    return all_given and all(any(equal(a, b) for a in wanted) for b in given)


def _is_multiple(key: Any, other: Any, same: Same, precision: Precision) -> bool:
    """Whether moving terms across and multiplying both sides by a number gives the key."""
    if key.rel_op != other.rel_op:
        return False
    if same(key.lhs, other.lhs) and same(key.rhs, other.rhs):
        return True
    wanted, given = key.lhs - key.rhs, other.lhs - other.rhs
    for at in points([wanted, given]):
        first, second = reliable(wanted, at), reliable(given, at)
        if first and second and first.value and second.value:
            factor = (first.value / second.value).real
            allowed = factor > 0 or key.rel_op in ("==", "!=")
            return allowed and equivalent(wanted, factor * given, 1e-9, precision)
    return False


def degree(expression: Any) -> float:
    """An upper bound on a polynomial's degree, found without expanding it. It is infinity if the
    expression is not a polynomial."""
    if not expression.free_symbols:
        return 0
    if expression.is_Symbol:
        return 1
    if expression.is_Add or expression.is_Mul:
        degrees = [degree(argument) for argument in expression.args]
        return max(degrees) if expression.is_Add else sum(degrees)
    if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
        return degree(expression.base) * int(expression.exp)
    return math.inf

"""Printing and storing sympy values. Imported only once a question has used sympy itself."""

import importlib
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.core.symbol import Str
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from examgen.rounding import not_finite, to_default, written


def as_number(value: Any) -> Any:
    """A Python number or boolean where the expression is one; else the expression."""
    if value is sympy.true or value is sympy.false:
        return bool(value)
    if isinstance(value, sympy.Rational):
        return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))
    return float(value) if isinstance(value, sympy.Float) else value


def real_value(expression: Any) -> float | None:
    """The decimal value of a real constant such as sqrt(2)/2."""
    if isinstance(expression, sympy.Expr) and expression.is_number:
        value = expression.evalf(20)
        if value.is_Number:
            return float(value)
    return None


class _Latex(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expression: Any, order: Any = None) -> list[Any]:
        """1 - 2ab rather than -2ab + 1. A polynomial in one symbol keeps its falling powers."""
        terms: list[Any] = super()._as_ordered_terms(expression, order)
        positive = [term for term in terms if not term.could_extract_minus_sign()]
        if positive and len(expression.free_symbols) > 1:
            terms.insert(0, terms.pop(terms.index(positive[0])))
        return terms

    def _print_Float(self, number: Any) -> str:
        return written(to_default(float(number)))[1]


class _Plain(StrPrinter):  # type: ignore[misc]
    def _print_Float(self, number: Any) -> str:
        return written(to_default(float(number)))[0]


@lru_cache(maxsize=4096)
def printed(expression: Any) -> tuple[str, str, str]:
    """Plain text, LaTeX, and how tightly the expression holds together."""
    bounded = (sympy.Set, sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit)
    infinite = expression.has(sympy.oo, -sympy.oo) and not expression.has(*bounded)
    if infinite or expression.has(sympy.nan, sympy.zoo):
        raise not_finite(expression)
    tex = _Latex({"ln_notation": True, "mat_delim": "(", "inv_trig_style": "full"}).doprint(
        expression
    )
    if expression.is_Add or expression.is_Relational:
        binding = "sum"
    else:
        binding = "atom" if expression.is_Atom else "product"
    return _Plain().doprint(expression), tex, binding


def store(value: Any) -> Any:
    """The expression tree as lists. Unlike its text, that reads back without `eval`."""
    if isinstance(value, sympy.MatrixBase):
        return ["Matrix", value.rows, value.cols, *map(store, value)]
    if isinstance(value, sympy.Rational):
        return ["Rational", int(value.p), int(value.q)]
    if isinstance(value, sympy.Float):
        return ["Float", float(value)]
    if isinstance(value, sympy.Symbol):
        return ["Symbol", value.name, dict(value._assumptions_orig)]
    if isinstance(value, Str):
        return ["Str", value.name]
    if isinstance(value, AppliedUndef):
        return ["Function", value.name, *map(store, value.args)]
    kind = type(value)
    name = kind.__name__
    return [name if hasattr(sympy, name) else f"{kind.__module__}.{name}", *map(store, value.args)]


def restore(tree: Any) -> Any:
    match tree:
        case ["Matrix", rows, columns, *entries]:
            return sympy.Matrix(int(rows), int(columns), list(map(restore, entries)))
        case ["Rational", top, bottom]:
            return sympy.Rational(int(top), int(bottom))
        case ["Float", number]:
            return sympy.Float(float(number))
        case ["Symbol", name, assumptions]:
            return sympy.Symbol(name, **assumptions)
        case ["Str", name]:
            return Str(name)
        case ["Function", name, *arguments]:
            return sympy.Function(name)(*map(restore, arguments))
    module, _, name = tree[0].rpartition(".")
    kind = getattr(importlib.import_module(module if module[:6] == "sympy." else "sympy"), name)
    if not (isinstance(kind, type) and issubclass(kind, sympy.Basic)):
        raise ValueError(f"{tree[0]} is not a kind of expression")
    arguments = list(map(restore, tree[1:]))
    rebuilt = kind(*arguments)
    # An author may have kept it unsimplified on purpose, as in 2(x + 1).
    if rebuilt.args != tuple(arguments) and issubclass(kind, sympy.Add | sympy.Mul | sympy.Pow):
        return kind(*arguments, evaluate=False)
    return rebuilt

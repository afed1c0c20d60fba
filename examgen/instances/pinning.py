"""Converts the text of `--set name=value` to the type of the given that it replaces."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import yaml

from examgen.instances.make import pinned_instance
from examgen.model.instance import Instance
from examgen.questions.question import Question
from examgen.support.errors import ExamgenError, clip, suggest
from examgen.support.rounding import prints_exactly
from examgen.values.data import is_symbolic, leaves, restore, simplest, store

_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def with_pins(
    question: Question, drawn: Instance, pins: Mapping[str, Any], shuffle: tuple[str, ...]
) -> Instance:
    """Pins are Python values, or text as typed on a command line. Other givens stay."""
    givens = dict(drawn.givens)
    for name, value in pins.items():
        if name not in givens:
            cure = suggest(name, givens, f"the givens are: {', '.join(givens) or 'none'}")
            raise ExamgenError(f"`{name}` is not a given of {question.id}", cure=cure)
        like = restore(givens[name])
        try:
            if isinstance(value, str) and not isinstance(like, str):
                value = yaml.load(value, yaml.BaseLoader)
            givens[name] = store(_like(simplest(value), like))
        except (yaml.YAMLError, ValueError, TypeError, KeyError, ArithmeticError):
            cause = f"cannot set `{name}` to {clip(str(pins[name]), 60)}"
            raise ExamgenError(
                cause, cure=f"give a value like {drawn.to_json()['given'][name]}"
            ) from None
    return pinned_instance(question, givens, shuffle)


def _like(value: Any, like: Any) -> Any:
    if isinstance(like, np.ndarray):
        entries = _like(value, like.tolist())
        exact = any(isinstance(entry, Fraction) for entry in leaves(entries))
        return np.array(entries, dtype=object if exact else None)
    if is_symbolic(like):
        import sympy

        if isinstance(like, sympy.MatrixBase):
            return sympy.Matrix(_like(value, like.tolist()))
        names = {str(symbol): symbol for symbol in like.free_symbols}
        return sympy.sympify(str(value), locals=names, rational=True)
    if isinstance(like, list | tuple | set):
        if not isinstance(value, list | tuple):
            raise TypeError
        models = list(like) or [0]
        items = (_like(item, models[min(at, len(models) - 1)]) for at, item in enumerate(value))
        return type(like)(items)
    if isinstance(like, dict):
        keys = {str(key): key for key in like}
        first = next(iter(like.values()), 0)
        return {
            keys.get(str(k), k): _like(v, like.get(keys.get(str(k)), first))
            for k, v in dict(value).items()
        }
    if isinstance(like, bool):
        return _BOOLEANS[str(value).lower()]
    if isinstance(like, str):
        return str(value)
    return None if like is None and value in (None, "null") else _number(str(value), like)


def _number(text: str, like: Any) -> int | float | Fraction:
    """The number gets the type of the drawn one, unless that would change its value."""
    number = Fraction(text.replace("−", "-").replace(" ", ""))
    if isinstance(like, Fraction) or (
        number.denominator > 1 and not prints_exactly(number) and "/" in text
    ):
        return number
    if isinstance(like, float):
        return float(number)
    return int(number) if number.denominator == 1 else number if "/" in text else float(number)

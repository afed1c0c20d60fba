"""Telling a tiny answer, such as 0.5**50, from what is left of 0.1 + 0.2 - 0.3.

The solver runs again with every float nudged in its tenth digit. A true value barely moves;
rounding noise changes entirely, and is set to zero.
"""

import itertools
from typing import Any

import numpy as np

from examgen.instances.rerun import rerun
from examgen.instances.solving import Givens, Names, Solver
from examgen.questions.code import VALUES

_TINY = 1e-11


def without_noise(solver: Solver, givens: Givens, names: Names) -> None:
    suspects = [
        name
        for name, value in names.items()
        if name not in givens and (name[:2] != "__" or name == VALUES) and _has_tiny(value)
    ]
    if not suspects:
        return
    steps = itertools.count(1)

    def nudged(value: Any) -> Any:
        if isinstance(value, float):
            return value * (1 + 1e-10 * (next(steps) ** 2 * 0.618034 % 1))
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            # Change it in place, because the solver may go on to assign to its entries.
            value *= np.reshape([nudged(1.0) for _ in range(value.size)], value.shape)
        return value

    again = rerun(solver, givens, each=nudged).names
    for name in suspects:
        names[name] = _cleaned(names[name], again.get(name))


def _has_tiny(value: Any) -> bool:
    if isinstance(value, float):
        return 0 < abs(value) < _TINY
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and any(0 < abs(v) < _TINY for v in value.ravel().tolist())
    if isinstance(value, (list, tuple, dict)):
        return any(map(_has_tiny, value.values() if isinstance(value, dict) else value))
    return False


def _cleaned(value: Any, again: Any) -> Any:
    if isinstance(value, float) and isinstance(again, float):
        return 0.0 if abs(value) < _TINY and abs(again - value) > abs(value) / 100 else value
    if isinstance(value, np.ndarray) and np.shape(again) == value.shape and _has_tiny(value):
        # Linear algebra may leave the same noise in both runs, so an entry that is 13 digits
        # smaller than the largest counts as noise too.
        moved = (abs(again - value) > abs(value) / 100) | (abs(value) < abs(value).max() * 1e-13)
        return np.where((abs(value) < _TINY) & moved, 0.0, value)
    if type(value) in (list, tuple) and type(again) is type(value) and len(again) == len(value):
        return type(value)(map(_cleaned, value, again))
    if isinstance(value, dict) and isinstance(again, dict):
        return {key: _cleaned(item, again.get(key)) for key, item in value.items()}
    return value

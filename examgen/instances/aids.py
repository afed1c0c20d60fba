"""Rounded aids, such as σ(1) ≈ 0.731: an answer worked from one must be accepted."""

import math
import re
from collections.abc import Iterable
from decimal import ROUND_UP, Context
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from examgen.instances.solving import Givens, Solver
from examgen.questions.code import VALUES
from examgen.rounding import Rounded, prints_exactly, snap
from examgen.values.answers import Answer, real
from examgen.values.data import leaves, simplest

TYPED = re.compile(r"(?:≈|\\approx)[\s$]*([-−]?\d+\.\d+)")


class Aid(NamedTuple):
    printed: float
    exact: float
    reach: float  # how near a number in the solver must be to `exact` to be this aid

    @classmethod
    def filled(cls, number: Rounded) -> "Aid":
        return cls(float(number), number.exact, abs(number.exact) * 1e-11)

    @classmethod
    def typed(cls, digits: str) -> "Aid":
        number = float(digits.replace("−", "-"))
        return cls(number, number, 0.5 * 10.0 ** -len(digits.partition(".")[2]))


class Aided:
    """The solver's values as a student gets them who works from the aids."""

    def __init__(self, solver: Solver, givens: Givens, aids: Iterable[Aid]) -> None:
        self.aids = list(aids)
        self.used = False
        names = solver.solve_watched(givens, self._swapped)
        self.values: dict[int, Any] = names[VALUES] if names and self.used else {}

    def _swapped(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            entries = value.ravel().tolist()
            swapped = [self._swapped(entry) for entry in entries]
            return value if swapped == entries else np.reshape(swapped, value.shape)
        if isinstance(value, float) and not prints_exactly(value):
            for aid in self.aids:
                if abs(abs(value) - abs(aid.exact)) <= aid.reach:
                    self.used = True
                    return math.copysign(aid.printed, value)
        return value

    def widened(self, answer: Answer, line: int, key: Any) -> Answer:
        """The answer with room for the aids. `key` is its label in a mapping, else None."""
        keys = _numbers(answer.value)
        if not keys or not answer.tolerance:
            return answer
        if line in self.values:
            aided = self.values[line] if key is None else self.values[line].get(key)
            gap = max((abs(a - k) for a, k in zip(_numbers(aided), keys, strict=False)), default=0)
        else:
            # The aid is hidden inside a library call or a symbol, so allow for twice its error.
            size = max(map(abs, keys))
            gap = max(2 * _error(aid) * max(1, size / abs(aid.exact or 1)) for aid in self.aids)
        if gap <= answer.tolerance:
            return answer
        wide = Context(prec=1, rounding=ROUND_UP).plus(snap(gap + answer.tolerance))
        return replace(answer, tolerance=float(wide))


def _error(aid: Aid) -> float:
    return max(abs(aid.printed - aid.exact), aid.reach)


def _numbers(value: Any) -> list[float]:
    return [float(n) for entry in leaves(simplest(value)) if (n := real(entry)) is not None]

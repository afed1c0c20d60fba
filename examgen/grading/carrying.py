"""Errors carried forward: the keys that a later part has, given the student's earlier answers."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, islice
from math import fabs
from typing import Any, NamedTuple

import numpy as np

from examgen.errors import ExamgenError
from examgen.exports.dependence import WRAPPERS
from examgen.grading import lists
from examgen.grading.guessable import needs_no_work, nonsense_for, removes_the_work
from examgen.grading.reading import Response
from examgen.grading.scoring import right_boxes
from examgen.grading.solvers import Original, Solved, answers_like
from examgen.instances.model import Part
from examgen.rounding import Rounded
from examgen.values.answers import make_answer
from examgen.values.data import is_symbolic, leaves, real, simplest

SECONDS = 5  # for a solver or judge to cope with a student's value
MAX_TRIES = 15  # mixtures of the student's earlier answers and the right ones
# A value far past the right one is not carried: 2**n or range(n) might never finish.
MAX_GROWTH, ALWAYS_CARRIED = 1000, 10_000

Values = dict[str, Any]  # by the solver's name


class Earlier(NamedTuple):
    part: Part
    response: Response
    right: bool
    unread: bool = False  # its cell is on review, so what it would carry is not known

    @property
    def may_differ(self) -> bool:
        """From the solver's own value, as a right but rounded answer does."""
        part = self.part
        rounded = bool(part.tolerance) or part.places is not None
        return rounded or bool(part.accept) or (not self.right and any(map(_given, self.response)))


class Trial(NamedTuple):
    values: Values  # to put into the solver
    wrong: Values  # those of them that come from wrong answers


class Carried(NamedTuple):
    part: Part  # with the key that follows
    solved: Solved
    trial: Trial


Gains = Callable[[Carried], bool]  # whether the response earns more against this key


def _given(value: Any) -> bool:
    return value is not None


def carried_keys(original: Original, part: Part, earlier: Sequence[Earlier]) -> Iterator[Carried]:
    """Raises `ExamgenError` if the solver runs out of time."""
    for trial in _trials(original, earlier, original.shown(part)):
        if carried := _carried(original, part, trial):
            yield carried


def _carried(original: Original, part: Part, trial: Trial) -> Carried | None:
    # What the paper prints is given to the student, whatever they found for it or before it.
    swaps = {name: partial(_as_printed, original.names[name]) for name in original.shown(part)}
    swaps |= {name: partial(_shaped, value) for name, value in trial.values.items()}
    solved = Solved(original.steps, original.instance, swaps, SECONDS)
    now = solved.part(part)
    return Carried(now, solved, trial) if now else None


def _as_printed(value: Any, _: Any) -> Any:
    return deepcopy(value)


def awaited(original: Original, part: Part, earlier: Sequence[Earlier]) -> Part | None:
    """An earlier part that could carry into this one, but whose cell could not be read."""
    follows = original.steps.dependence.follows
    unread = (e.part for e in earlier if e.unread)
    return next((p for p in unread if follows(part.label, p.label, original.shown(part))), None)


def _trials(original: Original, earlier: Sequence[Earlier], shown: set[str]) -> Iterator[Trial]:
    """A student may go on from what they wrote, or from the digits in their calculator."""
    written = []
    for e in earlier:
        given = _named(original, e.part, e.response).items()
        if values := {name: value for name, value in given if e.right or name not in shown}:
            written.append((values, e))
    mixtures = (
        Trial(
            {name: value for values, _ in chosen for name, value in values.items()},
            {name: value for values, e in chosen if not e.right for name, value in values.items()},
        )
        for count in dict.fromkeys((len(written), 1, *range(len(written) - 1, 1, -1)))
        for chosen in combinations(written, count)
        if any(e.may_differ for _, e in chosen)
    )
    tries = list(islice(mixtures, MAX_TRIES))
    keys = [(e.part, tuple(a.value for a in e.part.answers)) for e in earlier if e.part.tolerance]
    printed = {k: v for part, key in keys if key for k, v in _named(original, part, key).items()}
    rounded = [(name, original.names[name]) for name in original.swappable]
    unrounded = {name: value.exact for name, value in rounded if isinstance(value, Rounded)}
    named = {name for values, _ in written for name in values} | printed.keys()
    for values in (printed, {name: unrounded[name] for name in unrounded.keys() & named}):
        tries += [Trial(values, {})] if values and Trial(values, {}) not in tries else []
    yield from tries


def _named(original: Original, part: Part, response: Response) -> Values:
    """The response under the names that the part's answer has in the solver."""
    plan = original.plans.get(part.label)
    if plan is None or plan.answer is None or not response:
        return {}
    if part.options:
        labels, response = _chosen_values(original, part, response)
    else:
        labels = [answer.label for answer in part.answers]
    node = _expression(plan.answer.source)
    if isinstance(node, ast.Dict) and len(node.values) == len(response):
        pairs = list(zip(node.values, response, strict=True))
    elif labels and labels[0]:
        pairs = [(node, {k: v for k, v in zip(labels, response, strict=True) if _given(v)} or None)]
    else:
        pairs = [(node, value) for value in response]
    found = {name: v for node, value in pairs for name, v in _bound(node, value, plan.any_order)}
    return {name: value for name, value in found.items() if name in original.swappable}


def _chosen_values(original: Original, part: Part, letters: Response) -> tuple[list[str], Response]:
    """Under `choices`, the values of the option that was chosen."""
    plan = original.plans[part.label]
    chosen = [[v.plain for v in o.text.values] for o in part.options if (o.letter,) == letters]
    assert plan.answer
    right = original.value(plan.answer.line)
    labels = list(map(str, right)) if isinstance(right, Mapping) else [""]
    keys = answers_like(right, tuple(make_answer(0, label) for label in labels), part)
    for wrong in (plan.answer, *(mistake.value for mistake in plan.mistakes)):
        with suppress(ExamgenError):
            answers = answers_like(original.value(wrong.line), keys, part) if wrong else ()
            if [[answer.shown.plain for answer in answers]] == chosen:
                return labels, tuple(answer.value for answer in answers)
    return [], ()


@lru_cache(maxsize=4096)
def _expression(source: str) -> ast.expr:
    return ast.parse(source.strip(), mode="eval").body


def _bound(node: ast.expr, value: Any, any_order: bool) -> Iterator[tuple[str, Any]]:
    match node:
        case ast.Name(id=name) if _given(value):
            yield name, _Unordered(value) if any_order and isinstance(value, list) else value
        case ast.Call(func=ast.Name(id=function), args=[first, *_]) if function in WRAPPERS:
            yield from _bound(first, value, any_order)
        case ast.List(elts=items) | ast.Tuple(elts=items) if not any_order:
            if isinstance(value, list | tuple) and len(value) == len(items):
                for item, entry in zip(items, value, strict=True):
                    yield from _bound(item, entry, any_order)


class _Unordered(list[Any]):
    """An answer in any order, which the solver needs in its own."""


def _shaped(value: Any, like: Any) -> Any:
    """The student's value, of the type and shape of the solver's."""
    if isinstance(like, Mapping):
        return {k: _shaped(value[str(k)], v) if str(k) in value else v for k, v in like.items()}
    if isinstance(value, _Unordered) and not isinstance(like, set | frozenset):
        value = _in_order_of(value, simplest(like))
    if isinstance(like, np.ndarray) or (is_symbolic(like) and hasattr(like, "tolist")):
        if lists.shape(value) != lists.shape(like.tolist()):
            raise ValueError("another shape")
        pairs = zip(leaves(value), leaves(like.tolist()), strict=True)
        entries = [_shaped(entry, model) for entry, model in pairs]
        if is_symbolic(like):
            return type(like)(*like.shape, entries)
        return np.array(entries, dtype=object if like.dtype == object else None).reshape(like.shape)
    if isinstance(like, list | tuple | set | frozenset):
        models, items = list(like) or [0], value if isinstance(value, list | tuple) else [value]
        shaped = [_shaped(item, models[min(at, len(models) - 1)]) for at, item in enumerate(items)]
        return type(like)(*shaped) if hasattr(like, "_fields") else type(like)(shaped)
    return _entry(value, like)


def _entry(value: Any, like: Any) -> Any:
    if isinstance(value, list | tuple):
        (value,) = value
    number, right = real(value), real(simplest(like))
    if number is not None and fabs(number) > max(ALWAYS_CARRIED, MAX_GROWTH * fabs(right or 0)):
        raise OverflowError
    if is_symbolic(like) and not isinstance(value, str):
        from examgen.grading import algebra

        return algebra.exact(value)
    if number is None or right is None:
        return value
    if isinstance(like, Fraction):
        return Fraction(str(number))
    whole = isinstance(like, int | np.integer)
    return int(number) if whole and number == int(number) else float(number)


def _in_order_of(values: list[Any], like: list[Any]) -> list[Any]:
    """The smallest where the solver has its smallest, and so on."""
    if len(values) != len(like):
        return sorted(values)
    ranks = sorted(range(len(like)), key=like.__getitem__)
    placed = dict(zip(ranks, sorted(values), strict=True))
    return [placed[at] for at in range(len(like))]


def is_certain(
    original: Original, carried: Carried, part: Part, response: Response, gains: Gains
) -> bool:
    """Whether the response shows work from the earlier answers. If not, a person marks it."""
    wrong = carried.trial.wrong
    if not wrong:
        return True  # The earlier answers are right, and only rounded.
    right = {name: simplest(original.names[name]) for name in wrong}
    before, now = (right_boxes(key.answers, response) for key in (part, carried.part))
    gained = [value for value, old, new in zip(response, before, now, strict=False) if new > old]
    if part.options or needs_no_work(gained or response, wrong, right):
        return False
    if any(removes_the_work(wrong[name], right[name]) for name in wrong):
        return False
    trials = (Trial(carried.trial.values | other, other) for other in nonsense_for(wrong))
    return not any(gains(key) for trial in trials if (key := _carried(original, part, trial)))

"""What a response earns against one key, by the rules that the paper states."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from examgen.errors import ExamgenError, clip
from examgen.grading import lists
from examgen.grading.arithmetic import Unreadable
from examgen.grading.model import Mark, Slip
from examgen.grading.reading import Response
from examgen.grading.solvers import Solved
from examgen.instances.guard import Guard
from examgen.instances.model import Option, Part, share_of
from examgen.values.answers import Answer
from examgen.values.data import leaves, simplest

PLACES = 2  # points are rounded to this many decimals


def right_boxes(answers: tuple[Answer, ...], response: Response) -> list[bool]:
    pairs = zip(answers, response, strict=False)
    return [value is not None and answer.accepts(value) for answer, value in pairs]


def share(part: Part, right: int, of: int, slips: tuple[Slip, ...] = ()) -> Mark:
    if right >= of:
        return Mark(part.points, "right")
    points = share_of(part.points, max(right, 0), of)
    return Mark(points, "partly" if right > 0 else "wrong", slips)


def score(part: Part, response: Response) -> Mark:
    if part.options:
        return _choice(part, response)
    right = right_boxes(part.answers, response)
    made = [
        mistake
        for mistake in (() if all(right) else part.mistakes)
        if mistake.answers and all(right_boxes(mistake.answers, response))
    ]
    shared = share(part, sum(right), len(right))
    if not made:
        return shared
    mistake = max(made, key=lambda mistake: mistake.points)
    # A known mistake keeps the share of its right boxes. Under `accept`, boxes have no shares.
    points = mistake.points if part.accept else max(mistake.points, shared.points)
    return Mark(points, "mistake", (Slip((mistake.number,), mistake.note),))


def _choice(part: Part, response: Response) -> Mark:
    options = part.options
    if part.kind == "true/false":
        said = [(o, truth) for o, truth in zip(options, response, strict=True) if truth is not None]
        wrong = [option for option, truth in said if truth != option.right]
        return share(part, len(said) - len(wrong), len(options), _slips(wrong))
    chosen = [option for option in options if option.letter in response]
    wrong = [option for option in chosen if not option.right]
    if part.kind == "select all":
        count = sum(option.right for option in options) or len(options) + 1
        return share(part, len(chosen) - 2 * len(wrong), count, _slips(wrong))
    if len(chosen) != 1:
        return Mark(0, "wrong")
    if wrong and wrong[0].points:
        return Mark(wrong[0].points, "mistake", _slips(wrong))
    return share(part, 1 - len(wrong), 1, _slips(wrong))


def _slips(options: list[Option]) -> tuple[Slip, ...]:
    return tuple(
        Slip(
            (o.text.wording.source, o.text.wording.lines, o.reason.wording.lines), o.reason, o.text
        )
        for o in options
    )


def judged(solved: Solved, part: Part, response: Response, seconds: float) -> bool:
    """What the solver's `accept` function says. Raises `Unreadable` if it cannot say."""
    plan = solved.plans[part.label]
    if any(value is None for value in response) or plan.answer is None:
        return False
    key, verdicts, fault = solved.value(plan.answer.line), [], ""
    # Fractions are tried both as floats, which numpy needs, and as exact values.
    exact = any(isinstance(entry, Fraction) for entry in leaves(response))
    for number in (_inexact, simplest)[: 1 + exact]:
        values = lists.each(number, response)
        whole = dict(zip(key, values, strict=True)) if isinstance(key, Mapping) else values[0]
        try:
            with Guard(solved.steps.question, seconds):
                verdicts.append(bool(solved.names[part.accept](whole)))
        except ExamgenError as error:
            fault = error.cause
    if not verdicts:
        raise Unreadable(f"could not be judged by `{part.accept}`: {clip(fault, 100)}")
    return any(verdicts)


def _inexact(value: Any) -> Any:
    return float(value) if isinstance(value, Fraction) else value

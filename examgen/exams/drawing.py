"""One question for many variants, so that neighbours' answers differ."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from examgen.errors import ExamgenError
from examgen.instances.make import instances, pinned_instance
from examgen.instances.model import Instance
from examgen.questions.bank import Entry
from examgen.questions.parse import load_question

_TRIES = 40  # before a question counts as too narrow
Answers = tuple[Any, ...]


class Wanted(NamedTuple):
    variant: str
    neighbours: Sequence[str] = ()  # nearest first
    printed: Instance | None = None  # from a frozen paper


class Drawn(NamedTuple):
    instances: list[Instance]
    clashes: int  # how many share their answers with a neighbour all the same
    unsolved: bool  # whether the question no longer runs on some printed givens


def draw_question(
    entry: Entry, seed: str, wanted: Sequence[Wanted], known: dict[str, Answers], upgraded: bool
) -> Drawn:
    """`known` holds the answers of neighbours who are not among those wanted."""
    question = load_question(entry.path, entry.id)
    known, made, clashes = dict(known), [], 0
    unsolved = False
    for variant, neighbours, printed in wanted:
        try:
            if printed:
                instance = pinned_instance(question, printed.givens, (seed, variant), printed)
            else:
                near = [known[other] for other in neighbours if other in known]
                instance, clash = _unlike(instances(question, seed, variant), near)
                clashes += clash
        except ExamgenError as error:
            if not (printed and upgraded):
                error.variant = variant
                raise
            instance, unsolved = printed, True
        known[variant] = instance.computed_answers
        made.append(instance)
    return Drawn(made, clashes, unsolved)


def _unlike(draws: Iterator[Instance], near: list[Answers]) -> tuple[Instance, bool]:
    tried: list[tuple[int, Instance]] = []
    for instance in islice(draws, _TRIES):
        answers = instance.computed_answers
        if not answers or answers not in near:
            return instance, False
        tried.append((near.index(answers), instance))
        if not instance.givens:
            break
    # Too narrow to differ from all: be like the farthest.
    return max(tried, key=lambda pair: pair[0])[1], True

"""Draws one question for many variants. Neighbours get other answers, and built papers stay."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from examgen.exams.points import worth
from examgen.instances.make import instances
from examgen.model.instance import Instance
from examgen.questions.bank import Entry
from examgen.questions.parse import load_question
from examgen.questions.question import Question
from examgen.support.errors import ExamgenError

TRIES = 40  # draws, after which a question counts as having too few different answers
Answers = tuple[Any, ...]


class Wanted(NamedTuple):
    variant: str
    neighbours: Sequence[str] = ()  # nearest first


class Earlier(NamedTuple):
    """A question as an earlier build gave it to one variant."""

    instance: Instance
    draws: int  # how many of the variant's draws that build looked at
    up_to_date: bool  # whether every file that it was made from is unchanged


class Drawn(NamedTuple):
    instance: Instance
    draws: int
    shared: bool  # whether a neighbour has the same answers


def draw_question(
    entry: Entry,
    seed: str,
    wanted: Sequence[Wanted],
    known: Mapping[str, Answers],
    earlier: Mapping[str, Earlier],
) -> list[Drawn]:
    """`known` holds the answers of neighbours whose papers are made already.

    A variant keeps its `earlier` draw if the question can still make it. New draws avoid the
    answers of all such neighbours, even of those who come later in the order.
    """
    question = load_question(entry.path, entry.id)
    answers, made = dict(known), []

    @cache
    def kept(variant: str) -> Instance | None:
        return _same_draw(question, seed, variant, earlier[variant]) if variant in earlier else None

    for variant, neighbours in wanted:
        if instance := kept(variant):
            own = instance.computed_answers
            shared = bool(own) and own in [answers.get(other) for other in neighbours]
            drawn = Drawn(instance, earlier[variant].draws, shared)
        else:
            for other in neighbours:
                if other not in answers and (theirs := kept(other)):
                    answers[other] = theirs.computed_answers
            near = [answers[other] for other in neighbours if other in answers]
            try:
                drawn = _unlike(instances(question, seed, variant), near)
            except ExamgenError as error:
                error.variant = variant
                raise
        answers[variant] = drawn.instance.computed_answers
        made.append(drawn)
    return made


def _same_draw(question: Question, seed: str, variant: str, earlier: Earlier) -> Instance | None:
    old = earlier.instance
    if earlier.up_to_date:
        return old
    with suppress(ExamgenError):  # the new draw that follows reports a fault, if it has one too
        for instance in islice(instances(question, seed, variant), earlier.draws):
            if instance.givens == old.givens or worth(instance, old.points).printed == old.printed:
                return instance
    return None


def _unlike(draws: Iterator[Instance], near: list[Answers]) -> Drawn:
    tried: list[tuple[int, Instance]] = []
    for instance in islice(draws, TRIES):
        answers = instance.computed_answers
        if not answers or answers not in near:
            return Drawn(instance, len(tried) + 1, shared=False)
        tried.append((near.index(answers), instance))
        if not instance.givens:
            break
    # No draw differs from all neighbours, so share the answers of the one who sits farthest away.
    return Drawn(max(tried, key=lambda pair: pair[0])[1], TRIES, shared=True)

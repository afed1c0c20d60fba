"""Draws one question for many variants.

Neighbours get other answers, avoided exams are not repeated, and built papers stay as they are.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from examgen.exams.avoiding import SEARCH, Avoider, Cost, Used, avoider_of
from examgen.exams.features import FEWEST_ANSWERS, Answers, Feature, answers_of, variety_of
from examgen.exams.points import like
from examgen.instances.make import instances
from examgen.model.adaptation import Adaptation
from examgen.model.instance import Instance
from examgen.questions.adapting import load_adapted
from examgen.questions.bank import Entry
from examgen.questions.question import Question
from examgen.support.errors import ExamgenError

TRIES = 40  # draws, after which a question counts as having too few different answers
_NOTHING: Cost = (0, 0, 0, 0)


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
    shared: bool  # whether a neighbour has all the same answers
    shared_parts: tuple[str, ...] = ()  # those that have enough answers, and are shared anyway
    repeats: tuple[str, ...] = ()  # what it has in common with the avoided exams


class _Faults(NamedTuple):
    """What speaks against a draw, the worst first. A nearer neighbour counts for more."""

    all_answers: int
    repeated: Cost  # beyond what the question cannot avoid
    parts: tuple[int, ...]  # for each neighbour, how many parts have the same answer
    givens: int


def draw_question(
    entry: Entry,
    seed: str,
    wanted: Sequence[Wanted],
    known: Mapping[str, Answers],
    earlier: Mapping[str, Earlier],
    adaptation: Adaptation | None,
    used: Used | None,
) -> list[Drawn]:
    """`known` holds the answers of neighbours whose papers are made already.

    A variant keeps its `earlier` draw if the question can still make it, unless another draw
    repeats less of what is `used`. New draws avoid the answers of all such neighbours, even of
    those who come later in the order.
    """
    question = load_adapted(entry, adaptation)
    avoider = avoider_of(question, used) if used else None
    question = avoider.question if avoider else question
    answers, made = dict(known), []

    @cache
    def kept(variant: str) -> Instance | None:
        return _same_draw(question, seed, variant, earlier[variant]) if variant in earlier else None

    def fresh(variant: str, neighbours: Sequence[str]) -> Drawn:
        for other in neighbours:
            if other not in answers and (theirs := kept(other)):
                answers[other] = answers_of(theirs)
        near = [answers[other] for other in neighbours if other in answers]
        try:
            return best_draw(question, seed, variant, near, avoider)
        except ExamgenError as error:
            error.variant = variant
            raise

    for variant, neighbours in wanted:
        if instance := kept(variant):
            own = answers_of(instance)
            shared = bool(own) and own in [answers.get(other) for other in neighbours]
            drawn = Drawn(instance, earlier[variant].draws, shared)
            if avoider and (repeated := _repeated(instance, avoider)[0]) > _NOTHING:
                other = fresh(variant, neighbours)
                drawn = other if _repeated(other.instance, avoider)[0] < repeated else drawn
        else:
            drawn = fresh(variant, neighbours)
        answers[variant] = answers_of(drawn.instance)
        made.append(drawn._replace(repeats=avoider.repeats(drawn.instance)) if avoider else drawn)
    return made


def _same_draw(question: Question, seed: str, variant: str, earlier: Earlier) -> Instance | None:
    old = earlier.instance
    if earlier.up_to_date:
        return old
    with suppress(ExamgenError):  # the new draw that follows reports a fault, if it has one too
        for instance in islice(instances(question, seed, variant), earlier.draws):
            if instance.givens == old.givens or like(instance, old).printed == old.printed:
                return instance
    return None


def best_draw(
    question: Question, seed: str, variant: str, near: list[Answers], avoider: Avoider | None
) -> Drawn:
    """The variant's first draw that has no faults, or else the one with the fewest."""
    tried: list[tuple[_Faults, Instance, list[list[str]]]] = []
    for instance in islice(instances(question, seed, variant), SEARCH):
        own = answers_of(instance)
        same = len(near) - near.index(own) if own and own in near else 0
        parts = _shared_parts(question, own, near)
        repeated, givens = _repeated(instance, avoider)
        if not (same or any(parts) or any(repeated) or givens):
            return Drawn(instance, len(tried) + 1, shared=False)
        tried.append((_Faults(same, repeated, tuple(map(len, parts)), givens), instance, parts))
        if not instance.givens:
            break
        if len(tried) >= TRIES and not all(any(faults.repeated) for faults, *_ in tried):
            break
    faults, instance, parts = min(tried, key=lambda one: one[0])
    labels = tuple(sorted({label for labels in parts for label in labels}))
    return Drawn(instance, max(len(tried), TRIES), bool(faults.all_answers), labels)


def _repeated(instance: Instance, avoider: Avoider | None) -> tuple[Cost, int]:
    if avoider is None:
        return _NOTHING, 0
    cost, givens = avoider.cost(instance)
    return cost if any(cost) and cost > avoider.least else _NOTHING, givens


def _shared_parts(question: Question, own: Answers, near: list[Answers]) -> list[list[str]]:
    """For each neighbour, the parts that have the same answer although they could differ.

    A part with n answers can differ from the nearest n - 1 neighbours.
    """

    def has_enough(label: str, place: int) -> bool:
        variety, enough = variety_of(question), max(FEWEST_ANSWERS, place + 2)
        return variety.count(Feature("answer", variety.in_file.get(label, label)), enough) == enough

    return [
        [label for label in own if own[label] == theirs.get(label) and has_enough(label, place)]
        for place, theirs in enumerate(near)
    ]

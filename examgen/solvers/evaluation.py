"""Scores of a binary classifier, in fractions. The positive class is 1."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any


class Confusion:
    """The counts `tp`, `fp`, `fn` and `tn`, with accuracy, precision, recall and other rates."""

    def __init__(self, tp: Any, fp: Any, fn: Any, tn: Any) -> None:
        self.tp, self.fp, self.fn, self.tn = (Fraction(count) for count in (tp, fp, fn, tn))
        self.total = self.tp + self.fp + self.fn + self.tn

    @property
    def accuracy(self) -> Fraction:
        return (self.tp + self.tn) / self.total

    @property
    def selection_rate(self) -> Fraction:
        return (self.tp + self.fp) / self.total

    @property
    def precision(self) -> Fraction:
        return self.tp / (self.tp + self.fp)

    @property
    def recall(self) -> Fraction:
        return self.tp / (self.tp + self.fn)

    @property
    def false_positive_rate(self) -> Fraction:
        return self.fp / (self.fp + self.tn)

    @property
    def f1(self) -> Fraction:
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn)


def confusion_at(scores: Sequence[Any], labels: Sequence[int], threshold: Any) -> Confusion:
    """The counts when a score of at least `threshold` is called positive."""
    pairs = [(score >= threshold, label) for score, label in zip(scores, labels, strict=True)]
    return Confusion(*(pairs.count((said, label)) for said in (True, False) for label in (1, 0)))


def roc_points(scores: Sequence[Any], labels: Sequence[int]) -> list[tuple[Fraction, Fraction]]:
    """The false and true positive rates as the threshold falls, from (0, 0) to (1, 1)."""
    counts = [confusion_at(scores, labels, score) for score in sorted(set(scores), reverse=True)]
    return [(Fraction(0), Fraction(0))] + [(c.false_positive_rate, c.recall) for c in counts]

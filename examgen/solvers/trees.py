"""Impurity and splits of decision trees."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import log2
from typing import Any


def _shares(labels: Sequence[Any]) -> list[Fraction]:
    return [Fraction(count, len(labels)) for count in Counter(labels).values()]


def label_entropy(labels: Sequence[Any]) -> float:
    """The entropy of the labels' shares, in bits."""
    return sum(share * log2(1 / share) for share in _shares(labels))


def gini(labels: Sequence[Any]) -> Fraction:
    """1 minus the sum of the squared shares of the labels."""
    return Fraction(1) - sum(share**2 for share in _shares(labels))


def children(labels: Sequence[Any], test: Iterable[Any]) -> list[list[Any]]:
    """The labels of the samples for which `test` is false, and those for which it is true."""
    pairs = list(zip(labels, test, strict=True))
    return [[label for label, passed in pairs if bool(passed) == side] for side in (False, True)]


def split_impurity(groups: Sequence[Sequence[Any]], impurity: Callable[[Any], Any]) -> Any:
    """The mean impurity of the groups of labels, each weighted by its size."""
    return sum(len(group) * impurity(group) for group in groups) / sum(map(len, groups))

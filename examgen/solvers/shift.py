"""Reweighting data from a source distribution to stand for a target one. All results are exact."""

from fractions import Fraction
from typing import Any

from examgen.solvers.exact import fractions


def importance_weights(source: Any, target: Any) -> list[Fraction]:
    """The target probability of each value divided by its source probability, which must not be
    0."""
    return list(fractions(target) / fractions(source))


def weighted_risk(source: Any, weights: Any, losses: Any) -> Fraction:
    """The mean of weight times loss, where `source` holds each value's probability or count."""
    mass = fractions(source)
    return Fraction((mass * fractions(weights) * fractions(losses)).sum() / mass.sum())

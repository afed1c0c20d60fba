"""Errors of fitted models, and how they vary from one sample to the next. All results are exact."""

from fractions import Fraction
from math import comb
from typing import Any

from examgen.solvers.exact import fraction, fractions


def bias_variance(predictions: Any, truth: Any) -> tuple[Fraction, Fraction, Fraction]:
    """Mean, squared bias and variance (dividing by their number) of predictions at one input."""
    values = fractions(predictions)
    mean = values.sum() / len(values)
    return mean, (mean - fraction(truth)) ** 2, ((values - mean) ** 2).sum() / len(values)


def binomial_tail(trials: int, chance: Any, least: int) -> Fraction:
    """The probability of `least` or more successes in independent trials of that chance."""
    p = fraction(chance)
    terms = (comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(least, trials + 1))
    return sum(terms, Fraction(0))


def ensemble_variance(members: int, variance: Any, correlation: Any) -> Fraction:
    """Variance of the mean of predictions that share one variance and one pairwise correlation."""
    v, rho = fraction(variance), fraction(correlation)
    return rho * v + (1 - rho) * v / members

"""Entropies in bits, of lists or tables of probabilities. Powers of 1/2 give exact fractions."""

from fractions import Fraction
from math import log2
from typing import Any

from examgen.solvers.exact import fractions


def surprise(probability: Fraction) -> Fraction | float:
    """-log2 of a positive probability."""
    bits = -log2(probability)
    return Fraction(int(bits)) if bits.is_integer() else bits


def cross_entropy(p: Any, q: Any) -> Any:
    """H(p, q) = -Σ p log2 q. An outcome that p never gives adds nothing."""
    pairs = zip(fractions(p).flat, fractions(q).flat, strict=True)
    return sum(weight * surprise(probability) for weight, probability in pairs if weight)


def entropy(p: Any) -> Any:
    """H(p) = -Σ p log2 p. For a joint table, this is the joint entropy."""
    return cross_entropy(p, p)

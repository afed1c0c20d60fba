"""Latent variables and the steps of EM. Responsibilities have a row for each point."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from examgen.solvers.clustering import weighted_means
from examgen.solvers.exact import fractions


def m_step(x: Any, responsibilities: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """New weights, means and variances of a Gaussian mixture on a line, in fractions."""
    r = fractions(responsibilities)
    means = weighted_means(x, r)
    return r.sum(axis=0) / len(r), means, spreads(x, r, means)


def spreads(x: Any, responsibilities: Any, means: Any) -> NDArray[Any]:
    """Each component's weighted mean squared distance from the mean given for it, in fractions."""
    r, gaps = fractions(responsibilities), fractions(x)[:, None] - fractions(means)
    return np.asarray((r * gaps * gaps).sum(axis=0) / r.sum(axis=0))


def kl_divergence(q: Any, p: Any) -> float:
    """KL(q ‖ p) of two lists of probabilities, in nats."""
    return float(sum(a * math.log(a / b) for a, b in zip(q, p, strict=True) if a))


def evidence_bound(q: Any, joint: Any) -> float:
    """Σ q(z) ln(p(x, z) / q(z)) for one sample x, where `joint` lists p(x, z) for each z."""
    return -kl_divergence(q, joint)

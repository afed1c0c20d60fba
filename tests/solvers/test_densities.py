import numpy as np
import pytest
from scipy import stats

from examgen.solvers.densities import beta_pdf, normal_cdf, normal_pdf
from examgen.solvers.differences import numeric_gradient
from examgen.solvers.likelihoods import gaussian_log_likelihood


def test_densities_agree_with_scipy():
    z, theta = np.linspace(-6, 6, 25), np.linspace(0, 1, 11)
    assert normal_pdf(z, 1, 4) == pytest.approx(stats.norm.pdf(z, 1, 2))
    assert normal_cdf(z) == pytest.approx(stats.norm.cdf(z))
    assert normal_cdf(0.5) == pytest.approx(stats.norm.cdf(0.5))
    assert beta_pdf(theta, 3, 14) == pytest.approx(stats.beta.pdf(theta, 3, 14))


def test_the_gaussian_log_likelihood_and_its_derivatives_agree_with_scipy():
    x = np.array([2, 4, 9, 13, -1])

    def direct(at):
        return stats.norm.logpdf(x, *at).sum()

    at = {"mu": 1.5, "sigma": 3, "S": x.sum(), "Q": x @ x}
    values = [
        float(formula.subs({symbol: at[symbol.name] for symbol in formula.free_symbols}))
        for formula in gaussian_log_likelihood(5)
    ]
    assert values == pytest.approx([direct([1.5, 3]), *numeric_gradient(direct, [1.5, 3])])

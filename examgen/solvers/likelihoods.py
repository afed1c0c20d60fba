"""Log-likelihoods as formulas."""

from fractions import Fraction
from functools import cache
from typing import Any

import sympy


@cache
def gaussian_log_likelihood(n: int, power: int | Fraction = 1) -> tuple[Any, Any, Any]:
    """The log-likelihood of n values, and its derivatives in mu and in sigma.

    The values have the sum S and the sum of squares Q. `power` is the power of sigma in the
    normalizer: 1 is right, and 1/2 is a common mistake.
    """
    mu, total = sympy.symbols("mu S", real=True)
    sigma, squares = sympy.symbols("sigma Q", positive=True)
    ell = (
        -n * power * sympy.log(sigma)
        - n * sympy.log(2 * sympy.pi) / 2
        - (squares - 2 * total * mu + n * mu**2) / (2 * sigma**2)
    )
    return ell, sympy.factor(ell.diff(mu)), ell.diff(sigma)

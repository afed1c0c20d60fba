import math

import numpy as np
import pytest
import sympy
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from examgen.solvers import kernels


def test_gp_predictions_agree_with_scikit_learn():
    x, y, queries = [-1, 0, 2], [1, 3, -2], [-3, 0, 0.5]
    fitted = GaussianProcessRegressor(RBF(1), alpha=0.5, optimizer=None).fit(np.c_[x], y)
    means, sds = fitted.predict(np.c_[queries], return_std=True)
    found = kernels.gp_predict(lambda a, b: math.exp(-((a - b) ** 2) / 2), x, y, 0.5, queries)
    assert np.array(found) == pytest.approx(np.array([means, sds**2]))


@pytest.mark.parametrize(("inputs", "c", "degree"), [(1, 2, 3), (2, 0, 3), (2, 3, 2), (3, 1, 3)])
def test_the_inner_product_of_the_features_is_the_kernel(inputs, c, degree):
    features, expansion = kernels.polynomial_features(inputs, c, degree)
    xs = sympy.Tuple(*features).free_symbols
    swap = {x: sympy.Symbol(x.name.replace("x", "y")) for x in xs}
    kernel = sympy.expand((sum(x * y for x, y in swap.items()) + c) ** degree)
    assert sum(f * f.xreplace(swap) for f in features) == kernel == expansion
    assert len(features) == len(kernel.args)


def test_positive_entries_and_determinant_do_not_hide_a_negative_direction():
    matrix = kernels.gram(lambda a, b: abs(a - b) + 1, [1, 2, 4])
    assert matrix.min() > 0
    assert np.linalg.det(matrix) > 0
    direction = kernels.negative_direction(matrix)
    assert direction @ matrix @ direction < 0
    assert abs(direction).sum() == 2


def test_a_singular_psd_matrix_has_no_negative_direction():
    assert kernels.negative_direction(kernels.gram(lambda a, b: a * b, [1, 2, 3])) is None


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_the_exact_determinant_agrees_with_numpy(size):
    matrix = np.random.default_rng(size).integers(-9, 10, (size, size)) / 10
    assert float(kernels.determinant_of(matrix)) == pytest.approx(np.linalg.det(matrix))

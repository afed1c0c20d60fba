"""Convolution and resampling agree with scipy."""

import numpy as np
import pytest
from scipy import ndimage, signal

from examgen.solvers import convolution


def integers(*shape):
    return np.random.default_rng(shape).integers(-9, 10, shape)


@pytest.mark.parametrize("stride", [1, 2, 3])
@pytest.mark.parametrize("padding", [0, 2])
@pytest.mark.parametrize("dilation", [1, 2, 3])
def test_conv1d_is_a_strided_correlation_with_spaced_taps(stride, padding, dilation):
    x, w = integers(12), integers(3)
    spaced = np.zeros(2 * dilation + 1, dtype=int)
    spaced[::dilation] = w
    expected = signal.correlate(np.pad(x, padding), spaced, "valid")[::stride]
    assert convolution.conv1d(x, w, stride, padding, dilation).tolist() == expected.tolist()
    assert convolution.output_size(12, 3, stride, padding, dilation) == len(expected)


def test_a_kernel_that_does_not_fit_has_no_outputs():
    assert convolution.output_size(2, 7) == 0


def test_wrapped_windows_give_a_circular_convolution():
    x, w = integers(7), integers(3)
    found = convolution.windows(x, 3, padding=1, wrap=True) @ w
    assert found.tolist() == ndimage.correlate1d(x, w, mode="wrap").tolist()


@pytest.mark.parametrize("stride", [1, 2])
def test_conv2d_does_not_flip_the_kernel(stride):
    image, kernel = integers(6, 7), integers(3, 3)
    expected = signal.correlate2d(image, kernel, "valid")[::stride, ::stride]
    assert convolution.conv2d(image, kernel, stride).tolist() == expected.tolist()


def test_pooling_matches_filters_read_at_the_centres_of_blocks():
    image = integers(6, 9)
    largest = ndimage.maximum_filter(image, 3)[1::3, 1::3]
    means = ndimage.uniform_filter(image.astype(float), 3)[1::3, 1::3]
    assert convolution.max_pool(image, 3).tolist() == largest.tolist()
    assert convolution.mean_pool(image, 3).astype(float) == pytest.approx(means)


def test_unpooling_puts_each_value_at_its_place():
    large = convolution.max_unpool([[5, 7]], [(1, 0), (0, 3)], 2)
    assert large.tolist() == [[0, 0, 0, 7], [5, 0, 0, 0]]


@pytest.mark.parametrize(("side", "size"), [(2, 3), (2, 4), (3, 7)])
def test_bilinear_aligns_the_corners(side, size):
    image = integers(side, side)
    expected = ndimage.zoom(image.astype(float), size / side, order=1)
    assert convolution.bilinear(image, size).astype(float) == pytest.approx(expected)


@pytest.mark.parametrize("stride", [1, 2, 3])
def test_stamps_sum_to_upsampling_and_filtering(stride):
    x, w = integers(4), integers(3)
    assert convolution.stamps(x, w, stride).sum(axis=0) == pytest.approx(
        signal.upfirdn(w, x, up=stride)
    )


def test_a_span_covers_the_inputs_that_can_change_a_unit():
    layers = [(3, 2, 1), (5, 1, 2), (3, 3, 1)]

    def outputs(x):
        for k, stride, dilation in layers:
            x = convolution.conv1d(x, np.ones(k), stride, dilation=dilation)
        return x

    effects = np.array([outputs(impulse) for impulse in np.eye(40)])
    first, second = np.flatnonzero(effects[:, 0]), np.flatnonzero(effects[:, 1])
    assert convolution.receptive_fields(layers)[-1] == (np.ptp(first) + 1, second[0] - first[0])

import math
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examgen.figures import (
    blocks,
    computation_graph,
    convolution,
    grid,
    network,
    node_graph,
    side_by_side,
    state_graph,
)
from examgen.figures.geometry import distance_to_segment
from examgen.figures.model import Circle, Label, Line, Polygon
from examgen.support.errors import ExamgenError

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)
directions = st.sampled_from(["right", "down", "up"])


def centre(label):
    left, bottom, right, top = label.box
    return (left + right) / 2, (bottom + top) / 2


def wiring(figure):
    """The edges as a reader finds them: the names in the circles at each line's two ends."""
    circles = [shape for shape in figure.shapes if isinstance(shape, Circle)]
    texts = [shape for shape in figure.shapes if isinstance(shape, Label)]

    def name(point):
        circle = min(circles, key=lambda c: math.dist((c.x, c.y), point) - c.radius)
        return min(texts, key=lambda label: math.dist(centre(label), (circle.x, circle.y))).text

    lines = [s for s in figure.shapes if isinstance(s, Line) and s.thickness > 0.3]
    return {(name(line.points[0]), name(line.points[-1])): line for line in lines}


def gap(label, line):
    return min(distance_to_segment(centre(label), *leg) for leg in pairwise(line.points))


def pairs(count, most, loops=False):
    names = [f"n{index}" for index in range(count)]
    options = [(a, b) for a in names for b in names] if loops else list(combinations(names, 2))
    return st.lists(st.sampled_from(options), min_size=1, max_size=most, unique=True)


@seeded
@given(st.lists(st.integers(1, 3), min_size=2, max_size=4), directions)
def test_each_weight_sits_on_its_own_edge(tidy_diagram, labels, sizes, direction):
    layers = [[f"{'abcd'[depth]}{n}" for n in range(size)] for depth, size in enumerate(sizes)]
    edges = [(a, b) for left, right in pairwise(layers) for b in right for a in left]
    value = {edge: index - 9 for index, edge in enumerate(edges)}
    weights = [[[value[a, b] for a in left] for b in right] for left, right in pairwise(layers)]
    biases = [[-1] * size for size in sizes[1:]]
    figure = network(layers, weights=weights, biases=biases, direction=direction, alt="A")
    drawn = wiring(tidy_diagram(figure))
    assert drawn.keys() == set(edges)
    for edge in edges:
        assert gap(labels(figure)[f"${value[edge]}$"], drawn[edge]) < 0.5


def test_a_mask_leaves_edges_out_but_a_zero_weight_does_not():
    layers = [["a", "b"], ["c", "d"]]
    masked = network(layers, weights=[np.eye(2, dtype=bool)], alt="A")
    assert wiring(masked).keys() == {("a", "c"), ("b", "d")}
    assert len(wiring(network(layers, weights=[np.eye(2)], alt="A"))) == 4


@seeded
@given(
    st.integers(5, 9), st.integers(1, 3), st.integers(1, 2), st.integers(1, 2), st.integers(0, 2)
)
def test_a_convolution_reads_the_right_inputs(tidy_diagram, n, size, stride, dilation, padding):
    figure = convolution(
        n, size, stride=stride, dilation=dilation, padding=padding, focus=0, alt="A"
    )
    expected = set()
    for out in range((n + 2 * padding - dilation * (size - 1) - 1) // stride + 1):
        for tap in range(size):
            index = out * stride + tap * dilation - padding
            expected.add(
                (f"$x_{{{index + 1}}}$" if 0 <= index < n else "$0$", f"$z_{{{out + 1}}}$")
            )
    assert wiring(tidy_diagram(figure)).keys() == expected


@seeded
@given(st.integers(2, 20).flatmap(lambda n: pairs(n, 24)), st.booleans())
def test_a_computation_graph_flows_one_way_round_its_nodes(tidy_diagram, labels, edges, noted):
    given_edges = [(*edge, "e") if noted and n % 3 == 0 else edge for n, edge in enumerate(edges)]
    notes = {edges[0][0]: -1.5, edges[-1][1]: "note"} if noted else None
    figure = tidy_diagram(computation_graph(given_edges, notes=notes, alt="A"))
    assert wiring(figure).keys() == set(edges)
    at = labels(figure)
    assert all(at[a].x < at[b].x for a, b in edges) or all(at[a].y > at[b].y for a, b in edges)


def test_a_chain_stays_straight_and_turns_downwards_if_too_long(labels):
    short = labels(computation_graph([*pairwise("abcd"), ("w", "c"), ("a", "d")], alt="A"))
    assert len({short[name].y for name in "abcd"}) == 1
    long = labels(computation_graph(pairwise(range(18)), alt="A"))
    assert len({label.x for label in long.values()}) == 1


@seeded
@given(st.integers(1, 4).flatmap(lambda n: pairs(n, 9, loops=True)))
def test_each_transition_is_drawn_with_its_label_nearest(tidy_diagram, labels, edges):
    figure = state_graph([(*edge, Fraction(1, n + 2)) for n, edge in enumerate(edges)], alt="A")
    drawn = wiring(tidy_diagram(figure))
    assert drawn.keys() == set(edges)
    for n, edge in enumerate(edges):
        label = labels(figure)[f"$1/{n + 2}$"]
        assert min(drawn, key=lambda other: gap(label, drawn[other])) == edge


def test_parallel_transitions_share_an_arrow_and_keep_both_labels(labels):
    figure = state_graph([("A", "B", "left"), ("A", "B", "right")], terminal="B", alt="A")
    assert wiring(figure).keys() == {("A", "B")}
    assert labels(figure)["left"].y > labels(figure)["right"].y


@seeded
@given(st.integers(2, 8).flatmap(lambda n: pairs(n, 12)))
def test_a_node_graph_shows_exactly_its_edges(tidy_diagram, edges):
    notes = {name: (-1, 2) for edge in edges for name in edge}
    figure = tidy_diagram(node_graph(edges, notes=notes, alt="A"))
    assert {tuple(sorted(edge)) for edge in wiring(figure)} == set(edges)


def test_an_adjacency_matrix_numbers_its_nodes_from_one():
    matrix = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    assert node_graph(adjacency=matrix, alt="A") == node_graph([(1, 2)], nodes=[1, 2, 3], alt="A")


def test_an_edge_bends_round_a_node_placed_in_its_way(tidy_diagram):
    places = {"a": (0, 0), "b": (1, 0), "c": (2, 0)}
    figure = node_graph([("a", "c")], nodes=places, positions=places, alt="A")
    assert len(wiring(tidy_diagram(figure))["a", "c"].points) > 2


@seeded
@given(st.data(), st.integers(2, 7), st.none() | directions)
def test_block_diagrams_stay_tidy(tidy, labels, data, count, direction):
    def some(*options):
        return data.draw(st.lists(st.sampled_from(options), min_size=count, max_size=count))

    spans = st.sampled_from(list(combinations(range(count), 2)))
    skips = [(*span, "skip") for span in data.draw(st.lists(spans, max_size=3, unique=True))]
    figure = blocks(
        some("+", "ReLU", "Layer\nnorm", None),
        input="in",
        output="out",
        skips=skips,
        wires=some(None, "$h$", r"$8 \times 8$"),
        notes=some(None, "60 weights"),
        direction=direction,
        alt="A",
    )
    assert {"in", "out"} <= labels(tidy(figure)).keys()
    assert sum(isinstance(s, Circle) and s.fill == 0 for s in figure.shapes) == len(skips)


def test_a_window_covers_its_cells_and_a_blank_cell_is_empty(tidy, labels):
    figure = tidy(grid([[1, 2, 3], [4, 5, 6], [7, 8, None]], windows=[(0, 1, 2, 2)], alt="A"))
    (window,) = [s.points for s in figure.shapes if isinstance(s, Polygon) and s.fill]
    (left, bottom), (right, top) = min(window), max(window)
    inside = {t for t, at in labels(figure).items() if left < at.x < right and bottom < at.y < top}
    assert inside == {"$2$", "$3$", "$5$", "$6$"}
    assert len(labels(figure)) == 8


def test_grids_in_a_row_line_up_at_their_middles_whatever_their_titles(tidy, labels):
    tall = grid([[1], [2], [3]], title="Two\nlines", rows=list("abc"), columns=["d"], alt="A")
    at = labels(tidy(side_by_side(tall, "$=$", grid([9], alt="B"))))
    assert at["$2$"].y == pytest.approx(at["$9$"].y, abs=0.02)
    assert at["$2$"].x < at["$=$"].x < at["$9$"].x


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: grid([[1]]), "alt text"),
        (lambda: grid([[1, 2], [3]], alt="A"), "differ in length"),
        (lambda: grid([[1, 2]], windows=[(0, 1, 1, 2)], alt="A"), "width of a window"),
        (lambda: grid([["a long label in a cell"] * 20], alt="A"), "too large"),
        (lambda: network([2, 3], weights=[np.ones((2, 3))], alt="A"), "3 rows of 2"),
        (lambda: network([2, 784], alt="A"), "1 to 20"),
        (lambda: convolution(3, 3, dilation=2, alt="A"), "spans 5"),
        (lambda: computation_graph([("a", "b"), ("b", "a")], alt="A"), "cycle"),
        (lambda: computation_graph(["ab"], alt="A"), "from, to"),
        (lambda: state_graph([("idle", "busy")], start="idel", alt="A"), "did you mean `idle`"),
        (lambda: node_graph(adjacency=[[0, 1], [0, 0]], alt="A"), "not symmetric"),
        (lambda: node_graph([(1, 2)], positions={1: (0, 0)}, alt="A"), "position of `2`"),
        (lambda: blocks(["a", "+"], skips=[(1, 0)], alt="A"), "skips nothing"),
        (lambda: blocks(["a"], direction="left", alt="A"), "unknown direction"),
    ],
)
def test_bad_arguments_are_refused_with_a_cure(draw, cause):
    with pytest.raises(ExamgenError, match=cause) as caught:
        draw()
    assert caught.value.cure

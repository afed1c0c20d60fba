"""The graph questions give answers that were worked out separately."""

import pytest
from bank.boxes import boxes

LAYER = {
    "A": [[0, 1, 0], [1, 0, 1], [0, 1, 0]],
    "H": [[3, 0], [3, 6], [-3, 0]],
    "W": [[1, -1], [2, 1]],
    "b": [1, -1],
}


@pytest.mark.parametrize(
    ("pooling", "output"), [("sum", [[1, 17], [0, 11], [0, 5]]), ("mean", [[1, 8], [0, 3], [0, 2]])]
)
def test_a_layer_aggregates_each_node_with_its_neighbours(capsys, pooling, output):
    assert boxes(capsys, "graphs/gcn-layer", pooling=pooling, **LAYER)["c"] == output


@pytest.mark.parametrize("nodes", [100, 1000])
def test_shared_parameters_do_not_grow_with_the_graph(capsys, nodes):
    assert boxes(capsys, "graphs/gcn-layer", wide_in=8, wide_out=10, nodes=nodes)["e"] == 90


def test_two_layers_see_two_edges_far(capsys):
    path = [[int(abs(i - j) == 1) for j in range(6)] for i in range(6)]
    assert boxes(capsys, "graphs/heads", A=path, start=2, k=2)["d"] == [1, 2, 3, 4]

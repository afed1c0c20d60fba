import numpy as np
import pytest
from bank.boxes import boxes

from examgen import show

REFERENCE = {"Q": [[1, 0], [0, 2]], "K": [[1, 1], [0, 2]], "V": [[2, 0], [0, 4]]}


@pytest.mark.parametrize("seed", range(12))
def test_the_reference_attention_head(capsys, seed):
    answers = boxes(capsys, "transformers/attention", seed, **REFERENCE, scaled=True, causal=True)
    assert answers["b"] == [[1, 0], [0.1956, 0.8044]]
    assert answers["c"] == [[2, 0], [0.3911, 3.2177]]


def test_attention_worked_from_the_printed_table_is_accepted():
    for seed in range(40):
        instance = show("transformers/attention", seed=seed)
        given = instance.to_json()["given"]
        scores = np.array(given["Q"]) @ np.transpose(given["K"])
        powers = np.exp(scores / np.sqrt(len(given["K"][0]) if given["scaled"] else 1)).round(3)
        powers = np.tril(powers) if given["causal"] else powers
        weights = (powers / powers.sum(axis=1, keepdims=True)).round(3)
        worked = [scores, weights, (weights @ given["V"]).round(2)]
        assert all(p.answers[0].accepts(v) for p, v in zip(instance.parts, worked, strict=True))


def test_a_token_is_conditioned_on_the_whole_prefix(capsys):
    """After AB the next token is likely A, though after B alone it is likely B."""
    tenths = {"": [6, 4], "A": [3, 7], "B": [1, 9]}
    tenths |= {"AA": [4, 6], "AB": [8, 2], "BA": [7, 3], "BB": [6, 4]}
    givens = {"tenths": tenths, "sequence": "ABA", "prompt": "B"}
    answers = boxes(capsys, "transformers/sequence-probability", **givens)
    assert (answers["a"], answers["b"], answers["c"]) == (0.336, 0.364, ["BBA", 0.54])


def test_merges_are_weighted_by_frequency_and_counted_afresh(capsys):
    givens = {"words": ["slot", "low", "owl", "slow", "lower"], "counts": [8, 3, 2, 9, 4]}
    answers = boxes(capsys, "transformers/bpe", **givens, unseen="flow", rounds=2)
    assert answers == {"a": [24, 18, 17], "b": ["lo", "slo"], "c": 62, "d": "f lo w"}


def test_only_position_vectors_make_an_output_depend_on_the_order(capsys):
    givens = {"x": [1, 0, 2], "p": [1, 0, -1], "token": 2, "order": [0, 2, 1]}
    answers = boxes(capsys, "transformers/positions", **givens)
    assert (answers["b"], answers["c"]) == (["12/7", "12/7"], ["10/7", "85/43"])


@pytest.mark.parametrize("heads", [4, 16])
def test_the_number_of_heads_changes_the_scores_but_not_the_parameters(capsys, heads):
    answers = boxes(capsys, "transformers/param-count", V=30000, D=1024, F=4096, n=10, heads=heads)
    assert (answers["a"], answers["c"]) == (30_720_000, [4_194_304, 8_388_608, 4096])
    assert answers["d"] == [100, 100 * heads]

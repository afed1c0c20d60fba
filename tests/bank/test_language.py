"""The questions on language models give answers that were worked out separately."""

import pytest
from bank.boxes import boxes


def test_a_negative_sample_pushes_the_centre_vector_away(capsys):
    answers = boxes(capsys, "language/skip-gram", v=[2, 1], u_pos=[1, -3], u_neg=[2, -1], eta=0.5)
    assert [answers["b"], *answers["c"]] == pytest.approx([4.3618, 1.1741, 1.2406], abs=1e-3)


def test_top_p_keeps_the_token_that_crosses_the_limit(capsys):
    answers = boxes(capsys, "language/sampling", probs=[0.1, 0.5, 0.04, 0.3, 0.06], k=3, top_p=0.6)
    assert answers["a"] == ["1/9", "5/9", 0, "1/3", 0]
    assert (answers["b"], answers["c"]) == ([0, "5/8", 0, "3/8", 0], [0, 1, 0, 0, 0])


def test_beam_search_beats_greedy_decoding(capsys):
    tree = {"": 0.6, "A": 0.4, "B": 0.8, "AA": 0.6, "AB": 0.3, "BA": 0.8, "BB": 0.7}
    answers = boxes(capsys, "language/beam-search", tree=tree)
    assert answers == {"a": ["ABB", 0.252], "b": [["AB", "BA"], ["BAA", "ABB"]], "c": 0.256}


def test_the_cache_holds_keys_and_values_of_each_key_value_head(capsys):
    model = {"layers": 16, "heads": 32, "kv_heads": 8, "d_head": 64, "nbytes": 2}
    answers = boxes(capsys, "language/kv-cache", tokens=1024, batch=4, **model)
    assert answers == {"a": 131072, "b": [512, 128]}


def test_the_multiplications_of_attention(capsys):
    answers = boxes(capsys, "language/attention-cost", n=30, D=40, heads=5)
    assert [answers[part] for part in "bcd"] == [[192000, 72000], 80, 8800]


def test_low_rank_adaptation_trains_both_factors(capsys):
    assert boxes(capsys, "language/lora", d_in=200, d_out=500, r=4)["a"] == [2800, 0.028]


def test_a_preference_compares_ratios_to_the_reference(capsys):
    answers = boxes(capsys, "language/dpo", logp_w=-20, ref_w=-19, logp_l=-18, ref_l=-13, beta=0.5)
    assert answers["a"] == [-0.5, -2.5, 2] and answers["b"] == pytest.approx(0.1269, abs=1e-4)


def test_the_contrastive_denominator_includes_the_positive(capsys):
    vectors = {"anchor": [3, 4], "candidates": [[2, 0], [0, 3], [-8, -6]]}
    answers = boxes(capsys, "language/contrastive", positive=2, tau=0.4, **vectors)
    assert answers["a"] == pytest.approx([0.6, 0.8, -0.96])
    assert answers["b"] == pytest.approx([0.6177, 0.4817], abs=1e-3)

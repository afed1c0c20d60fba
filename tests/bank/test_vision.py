"""The questions on object detection give answers that were worked out separately."""

from bank.boxes import boxes


def test_the_union_counts_the_intersection_once(capsys):
    answers = boxes(capsys, "vision/iou", box_a=[1, 1, 5, 6], box_b=[2, 2, 7, 8], threshold=0.3)
    assert answers["a"][:2] == [12, 38]


def test_a_suppressed_box_suppresses_nothing(capsys):
    overlaps = [
        [1, 0.56, 0.32, 0, 0],
        [0.56, 1, 0.56, 0, 0],
        [0.32, 0.56, 1, 0, 0],
        [0, 0, 0, 1, 0.36],
        [0, 0, 0, 0.36, 1],
    ]
    found = {"scores": [0.9, 0.8, 0.5, 0.6, 0.7], "matches": [1, 1, 1, 2, 0], "objects": 5}
    answers = boxes(capsys, "vision/suppression", overlaps=overlaps, threshold=0.5, **found)
    assert answers == {"a": ["A", "E", "D", "C"], "b": ["1/2", "2/5"]}

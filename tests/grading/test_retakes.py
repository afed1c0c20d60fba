"""The overrides of one sitting never reach a retake unnoticed."""

import pytest
from grading.marked import graded, one_question, part, record

from examgen import ExamgenError
from support import write


def test_old_entries_stop_the_grading_of_a_retake_until_they_are_confirmed(here):
    draw = "a = draw.integer(1, 9999)"
    path, first = one_question(here, "Take @{a}.\n" + part("2 * a"), draw=draw)

    def total(paper):
        result = graded(path, [{"variant": 1, "paper code": paper.code, "1a": 1}])
        assert "exam.overrides.yaml were applied: 1 under `full_marks`" in result.notes[-1]
        return result.results[0].total

    file = write(here / "exam.overrides.yaml", "full_marks: [q]\n")
    assert total(first) == total(first) == 2
    (retake,) = record(path, seed=6)
    with pytest.raises(ExamgenError, match="earlier sitting") as error:
        total(retake)
    assert error.value.line == 1
    write(file, "full_marks: [q]\n" + error.value.cure.split("`")[1])
    assert total(retake) == total(first) == 2

"""What `examgen check` takes and prints."""

import json

import lint_questions
import pytest

import examgen
from examgen.cli import main
from examgen.commands.check.targets import Targets
from examgen.support.files import BANK
from examgen.support.workers import Workers
from support import W10, exam, source, write


def ids(*words):
    return [target.entry.id for target in Targets(words).found.values()]


def test_targets_are_ids_files_globs_folders_and_exams(here):
    exam(here, {"a/one": source(), "a/two": source(), "b/three": source()})
    write(here / "other" / "topic" / "four.md", source())
    assert ids("a/one", "questions/a/one.md") == ["a/one"]
    assert ids("a/*") == ids("a") == ids("questions/a") == ["a/one", "a/two"]
    assert ids("questions/*/t*.md") == ["a/two", "b/three"]
    assert ids("exam.yaml") == ids("exam") == ids() == ["a/one", "a/two", "b/three"]
    assert ids("other") == ["topic/four"]
    assert "questions/" in Targets([]).notes[0]


def test_without_own_questions_the_bundled_bank_is_meant(here):
    targets = Targets([])
    assert targets.found and not targets.notes
    assert all(path.is_relative_to(BANK.resolve()) for path, _ in targets.found)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["a/onne"], "did you mean `a/one`"),
        (["empty"], "holds no questions"),
        (["gone.yaml"], "there is no exam"),
        (["--draws", "0"], "ask for 1 to"),
        (["--jobs", "0"], "--jobs 1 or more"),
    ],
)
def test_bad_input_is_refused_in_a_few_words(here, capsys, words, said):
    write(here / "questions/a/one.md", source())
    (here / "empty").mkdir()
    assert main(["check", *words]) == 1
    assert said in capsys.readouterr().err


def test_the_table_fits_and_a_failure_sets_the_status(here, capsys):
    write(here / f"questions/{'long-' * 20}name.md", source(draw="n = draw.integer(1, 9)"))
    write(here / "questions/bad.md", source(solve="1 / 0"))
    assert main(["check"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines[:4])) <= 100
    assert lines[2].startswith("FAIL bad") and "-name" in lines[3] and "all 9" in lines[3]
    assert lines[-1] == "1 of 2 questions failed."


def test_a_small_job_starts_one_worker_and_json_stands_alone(here, capsys, monkeypatch):
    # On a busy machine the first worker may be slow enough to be given help.
    monkeypatch.setattr("examgen.commands.check.command._ALONE_SECONDS", 600)
    started, start = [], Workers.start
    monkeypatch.setattr(Workers, "start", lambda *words: started.append(start(*words)))
    assert main(["check", str(W10 / "questions" / "conv.md"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["ok"] and report["questions"][0]["draws"] == 1000
    assert report["questions"][0]["ms_per_draw"] > 0
    assert len(started) == 1


def test_an_exam_lends_its_preamble_and_has_its_pools_checked(here):
    write(here / "questions/a/one.md", source("## Part (1 point)\n$\\R$?\n### Answer: `1`"))
    write(here / "questions/a/two.md", source("## Part (2 points)\nWhat?\n### Answer: `1`"))
    text = "preamble: \\newcommand{\\R}{R}\nquestions:\n  - {pick: 1, from: a}"
    (failure,) = examgen.check(write(here / "exam.yaml", text)).failures
    assert (failure.kind, failure.line) == ("exam", 3) and "differ in points" in failure.cause
    assert "seed" not in (here / "exam.yaml").read_text()


def test_lint_reports_at_the_lines_of_the_question_file(here, capsys):
    body = "@{pi} @{n}\n## Part (1 point)\nWhat?\n### Answer: `floor(y)`"
    solve = "import os\nfrom math import floor, pi\n\nx = n == None"
    write(here / "bank/bad.md", source(body, "n = draw.integer(1, 2)\nrequire(n)", solve))
    write(here / "bank/order.md", source(solve="import sys\nimport os\n\nx = os, sys"))
    assert lint_questions.main(["bank"]) == 1
    assert [line.split()[:2] for line in capsys.readouterr().out.splitlines()] == [
        ["bank/bad.md:6:", "F401"],
        ["bank/bad.md:9:", "E711"],
        ["bank/bad.md:14:", "F821"],
        ["bank/order.md:2:", "I001"],
    ]


def test_lint_orders_imports_within_a_block_only(here):
    write(here / "q.md", source(draw="import sys", solve="import os\n\nx = os, sys"))
    assert lint_questions.main(["q.md"]) == 0

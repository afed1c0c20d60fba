import json
import os
import pty
import re
import subprocess
import sys

import pytest

import support
from examgen.cli import COMMANDS, main
from support import ROOT, W10, exam, pdf_text, source, write


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_a_make_target_and_docs(command, capsys):
    with pytest.raises(SystemExit) as ended:
        main([command, "--help"])
    assert ended.value.code == 0 and f"examgen {command}" in capsys.readouterr().out
    assert f"$(EXAMGEN) {command}" in (ROOT / "Makefile").read_text()
    assert f"| `{command}" in (ROOT / "docs/commands.md").read_text()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["biuld"], "did you mean `build`"),
        (["build", "smaple"], "did you mean `sample`"),
        (["build", "sample", "--variants", "0"], "between 1 and 10,000"),
        (["build", "sample", "--variants", "99999999999"], "between 1 and 10,000"),
        (["build", "sample", "--roster", "gone.csv"], "gone.csv"),
        (["show", "param-cuont"], "/param-count`"),
        (["show", "cnn/param-count", "--exam", "sample", "--variant", "x"], "no variant `x`"),
        (["show", "networks/hypernetwork", "--set", "widths=wide"], "cannot set `widths`"),
        (["list", "--kind", "clac"], "did you mean `calc`"),
        (["freeze", "sample"], "not been built"),
    ],
)
def test_a_slip_gets_a_cure(here, capsys, words, said):
    assert main(words) == 1
    assert said in capsys.readouterr().err


def test_show_prints_the_documented_json(here, capsys):
    body = (
        "## Part (2 points)\nA\n### Answer: `p * M`\n## Part (1.5 points)\nB\n### Answer: `1 / 3`"
    )
    draw = (
        "from fractions import Fraction\np, M = Fraction(1, 2), draw.matrix(1, 2)\nprint('noise')"
    )
    write(here / "q.md", source(body, draw))
    assert main(["show", "q.md", "--json", "--set", "p=0.75", "--set", "M=[[1, 4]]"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "id": "q",
        "given": {"p": "3/4", "M": [[1, 4]]},
        "parts": [
            {"label": "a", "points": 2, "answer": [["3/4", 3]]},
            {"label": "b", "points": 1.5, "answer": 0.3333},
        ],
    }


def test_list_filters_and_own_questions_shadow_bundled_ones(here, capsys):
    write(
        here / "questions/cnn/facts.md", "---\ntitle: Zebra\ntags: [pool, mine]\n---\n" + source()
    )
    write(here / "questions/README.md", "Not a question.")
    for words in (["zebra"], ["--tag", "mine"], ["--topic", "cnn", "--kind", "pool"]):
        assert main(["list", *words, "--json"]) == 0
        assert [(q["id"], q["title"]) for q in json.loads(capsys.readouterr().out)] == [
            ("cnn/facts", "Zebra")
        ]


def test_a_bundled_exam_keeps_a_seed_of_its_own_in_each_folder(tmp_path):
    def shown(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        words = "show", "networks/hypernetwork", "--exam", "sample", "--json"
        return support.examgen(*words, cwd=tmp_path / folder).stdout

    assert shown("a") == shown("a") != shown("b")


def test_the_summary_names_an_exam_with_the_same_seed(here, capsys):
    write(here / "retake.yaml", exam(here, {"q": source()}).read_text())
    assert main(["build", "exam.yaml"]) == 0
    said = capsys.readouterr().out
    assert "Quiz: 2 papers" in said and "retake.yaml has the same seed" in said


def test_a_terminal_gets_a_progress_bar(here):
    exam(here, {"q": source()})
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "examgen", "build", "exam.yaml"]
    subprocess.run(command, stderr=terminal, env={**os.environ, "TERM": "xterm"}, check=True)
    assert b"Building" in os.read(reader, 100_000)


@pytest.mark.parametrize(
    ("words", "absent"),
    [
        (["--help"], "yaml msgspec"),
        (["list"], "numpy jinja2"),
        (["show", W10 / "questions/conv.md"], "sympy pypdfium2 markdown_it"),
    ],
)
def test_a_command_imports_only_what_it_needs(here, words, absent):
    done = support.examgen(*words, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "examgen.cli" in loaded and not loaded & set(absent.split())


def test_the_python_example_of_the_docs_runs(here):
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text(), re.S)[1], {})
    assert "Variant 002" in pdf_text(here / "build/sample/print.pdf")

"""Builders that tests share."""

import subprocess
import sys
import textwrap
from pathlib import Path

from examgen.instances.make import draw_instance
from examgen.questions.parse import load_question

ROOT = Path(__file__).parents[1]
W10 = ROOT / "benchmarks" / "w10"


def write(path, text):
    """Write dedented text, making folders as needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def source(body="## Part (1 point)\nWhat?\n### Answer: `1`", draw="", solve="", check=""):
    """The text of a question file. Each block takes two lines more than its code."""
    blocks = {"draw": draw, "solve": solve, "check": check}
    fences = [
        f"```python {name}\n{textwrap.dedent(code).strip()}\n```\n"
        for name, code in blocks.items()
        if code
    ]
    return "".join(fences) + textwrap.dedent(body).strip() + "\n"


def question(folder, *arguments, name="q", **options):
    """A compiled question from `source`, saved as `folder`/questions/`name`.md."""
    return load_question(
        write(folder / "questions" / f"{name}.md", source(*arguments, **options)), name
    )


def instance(folder, *arguments, variant="001", **options):
    return draw_instance(question(folder, *arguments, **options), "1", variant)


def exam(folder, questions, settings="variants: 2"):
    """An exam file with these questions, given as {id: text}."""
    for id, text in questions.items():
        write(folder / "questions" / f"{id}.md", text)
    lines = ["title: Quiz", "seed: 5", "banks: [questions]", f"questions: [{', '.join(questions)}]"]
    return write(folder / "exam.yaml", "\n".join([*lines, textwrap.dedent(settings).strip(), ""]))


def pdf_pages(path):
    """The text of each page, by poppler: a reader that examgen does not use."""
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
    return text.stdout.decode().split("\f")[:-1]


def pdf_text(path):
    """All the text, with single spaces."""
    return " ".join(" ".join(pdf_pages(path)).split())


def examgen(*words, cwd=None, env=None):
    """Run the command in a process of its own."""
    command = [sys.executable, "-m", "examgen", *map(str, words)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)

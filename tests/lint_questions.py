"""Ruff over the Python in question files: `python tests/lint_questions.py [FOLDER|FILE]…`.

Each question becomes one module, in the order in which its code runs, with a map back to the
file's lines. What the text reads is listed at the end, so that it counts as used.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from examgen.questions.bank import Entry, walk
from examgen.questions.code import BLOCKS
from examgen.questions.parse import load_question
from examgen.support.errors import ExamgenError, short_path

ROOT = Path(__file__).parents[1]
DEFAULT = (ROOT / "banks", ROOT / "templates" / "starters")
OPTIONS = [
    *("--isolated", "--no-cache", "--output-format=json", "--target-version=py311"),
    *("--select=E,F,B,I", "--line-length=100"),
    # A later block's imports are not at the top of the module, though they are at the top of it.
    "--ignore=E402",
    *("--config", 'builtins = ["draw", "require"]'),
    *("--config", 'lint.isort.known-first-party = ["examgen"]'),
]


def module(question):
    """The lines of the module, each with its line in the question file, or None if it is ours."""
    lines = []
    for name in BLOCKS:
        if name in question.program.blocks:
            first, code = question.program.blocks[name]
            lines += enumerate(code.split("\n"), start=first)
            lines += [(None, ""), (None, "pass")]  # import order is judged within a block
    values = [value for p in question.parts for value in (p.answer, *(m.value for m in p.mistakes))]
    lines += [(value.line, f"_ = {value.source}") for value in values if value]
    read = set().union(*question.body.names, (part.accept for part in question.parts))
    return lines + [(None, f"_ = {name}") for name in sorted(read) if name]


def findings(paths):
    """Sorted (file, line, message)."""
    entries = [
        entry
        for path in paths
        for entry in ([Entry(path.stem, path)] if path.is_file() else walk(path))
    ]
    found, sources = [], {}
    with tempfile.TemporaryDirectory() as scratch:
        for at, entry in enumerate(entries):
            try:
                lines = module(load_question(entry.path, entry.id))
            except ExamgenError as error:
                found.append((short_path(entry.path), error.line or 1, error.cause))
                continue
            sources[f"q{at}.py"] = short_path(entry.path), [number for number, _ in lines]
            text = "".join(f"{code}\n" for _, code in lines)
            Path(scratch, f"q{at}.py").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "ruff", "check", *OPTIONS, scratch]
        ruff = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
    if ruff.returncode not in (0, 1) or not ruff.stdout:
        sys.exit(f"ruff failed: {ruff.stderr}")
    for finding in json.loads(ruff.stdout):
        file, numbers = sources[Path(finding["filename"]).name]
        if line := numbers[finding["location"]["row"] - 1]:
            message = re.sub(
                r"(?<=from line )\d+",
                lambda n, at=numbers: str(at[int(n[0]) - 1]),
                finding["message"],
            )
            found.append((file, line, f"{finding['code']} {message}"))
    return sorted(found)


def main(words):
    paths = [Path(word) for word in words] or [path for path in DEFAULT if path.exists()]
    if missing := [path for path in paths if not path.exists()]:
        sys.exit(f"there is no file or folder `{missing[0]}`")
    found = findings(paths)
    for file, line, message in found:
        print(f"{file}:{line}: {message}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""`examgen init` writes a course folder that is ready to build."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from examgen.commands.start.new import starter, with_schema
from examgen.commands.start.writing import STARTERS, create, taken
from examgen.exams.seed import new_seed
from examgen.support.errors import ExamgenError, reporting_system_errors, short_path
from examgen.support.files import SCHEMAS, read_text

FIRST_QUESTION = "example/line"


class Course(NamedTuple):
    folder: Path
    written: tuple[Path, ...]
    notes: tuple[str, ...]  # about the files that already existed and were kept


def init(folder: str | Path) -> Course:
    """Start a course in a new or existing folder. Existing files stay as they are."""
    folder = Path(folder).expanduser()
    with reporting_system_errors():
        if taken(exam := folder / "exam.yaml"):
            cure = "name another folder, or add to this one with `examgen new`"
            raise ExamgenError("there is an exam here already", exam, cure=cure)
        texts = {folder / name: text for name, text in _files().items()}
        fresh = {path: text.encode() for path, text in texts.items() if not taken(path)}
        notes = tuple(_kept(path, text) for path, text in texts.items() if path not in fresh)
        create(fresh)
    return Course(folder, tuple(fresh), notes)


def _files() -> dict[str, str]:
    def shipped(name: str) -> str:
        return read_text(STARTERS / "course" / name)

    python = shlex.quote(Path(sys.executable).as_posix()).replace("$", "$$").replace("#", r"\#")
    return {
        "exam.yaml": shipped("exam.yaml").replace("@SEED@", str(new_seed())),
        f"questions/{FIRST_QUESTION}.md": with_schema(starter("calc"), FIRST_QUESTION),
        "Makefile": shipped("Makefile").replace("@PYTHON@", python),
        ".gitignore": shipped("gitignore"),
        **{f"schemas/{path.name}": read_text(path) for path in sorted(SCHEMAS.glob("*.json"))},
    }


def _kept(path: Path, ours: str) -> str:
    note = f"Kept your {short_path(path)}."
    if path.name == ".gitignore" and path.is_file():
        theirs = read_text(path).split()
        lines = [line for line in ours.split("\n") if line and line[0] != "#"]
        if missing := [line for line in lines if line not in theirs]:
            note += f" To keep keys and students' data out of git, add: {' '.join(missing)}"
    return note

"""The front matter of a question file, which `list` reads without compiling the rest."""

import re
from pathlib import Path

from examgen.questions.specs import FrontMatter
from examgen.support.errors import ExamgenError
from examgen.support.yaml_files import read_settings

_FRONT = re.compile(r"(\s*---[ \t]*\n)(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)


def read_front(source: str, path: Path) -> tuple[FrontMatter, int]:
    """The front matter, and how many lines it takes up."""
    found = _FRONT.match(source)
    if found is None:
        if source.lstrip().startswith("---"):
            raise ExamgenError("the front matter never ends", path, 1, "close it with a `---` line")
        return FrontMatter(), 0
    front = read_settings(found[2], FrontMatter, path, found[1].count("\n") + 1).model
    return front, found[0].count("\n")

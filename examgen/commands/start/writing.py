"""Creates new files, without ever replacing an existing one."""

from collections.abc import Mapping
from pathlib import Path

from examgen.support.errors import ExamgenError
from examgen.support.files import TEMPLATES

STARTERS = TEMPLATES / "starters"


def taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def create(files: Mapping[Path, bytes]) -> None:
    """Write all the files or, if one cannot be written, none of them."""
    for path in files:
        for parent in path.parents:
            if taken(parent) and not parent.is_dir():
                raise ExamgenError("this is a file, not a folder", parent, cure="use another name")
    made = []
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                made.append(path)
                file.write(data)
    except BaseException:
        for path in made:
            path.unlink()
        raise

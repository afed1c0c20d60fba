"""A practice site's folder is published whole, so it and an exam's secrets are kept apart."""

import os
import re
from pathlib import Path

from examgen.support.errors import ExamgenError

_SECRET = re.compile(
    r"\.examgen(?:-(?!practice$).*)?|.*\.frozen\.json|keys|answers\.\w+|grading\.pdf"
)


def refuse_keys(folder: Path) -> None:
    """Raise an error if this folder holds an exam's keys, or lies inside a folder that does."""
    here = folder.resolve()
    for parent in here.parents:
        if Path.cwd().is_relative_to(parent):
            break
        if any(parent.glob(".examgen-build")) or any(parent.glob(".examgen-export-*")):
            raise _unsafe(folder, f"lies inside {parent}, which holds an exam's keys")
    for inner, folders, names in os.walk(here):
        for name in (*folders, *names):
            if _SECRET.fullmatch(name) and not name.endswith(".html"):
                raise _unsafe(folder, f"holds {Path(inner, name).relative_to(here)}")


def _unsafe(folder: Path, why: str) -> ExamgenError:
    cause = f"a practice site is published, so it must lie away from any key; this folder {why}"
    return ExamgenError(cause, folder, cure="give --out a folder of its own")

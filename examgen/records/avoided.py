"""The papers of the exams that an exam or a practice site must not repeat."""

from collections.abc import Callable, Sequence
from pathlib import Path

from examgen.exams.paths import ExamPaths
from examgen.model.paper import Paper
from examgen.records import store
from examgen.records.moving import follow
from examgen.records.record import read_record
from examgen.support import files_read
from examgen.support.errors import ExamgenError


def home_of(name: str | Path, folder: Path) -> ExamPaths:
    """The exam with this file name relative to the folder, or else a bundled one."""
    try:
        return ExamPaths.of(folder / str(name).replace("\\", "/"))
    except ExamgenError as error:
        files_read.note([folder / f"{name}{ending}" for ending in ("", ".yaml", ".yml")])
        try:
            if (paths := ExamPaths.of(name)).bundled:
                return paths
        except ExamgenError:
            pass
        raise ExamgenError(f"there is no exam `{name}` to avoid", cure=error.cure) from None


def papers_to_avoid(
    paths: ExamPaths, draw: Callable[[ExamPaths], Sequence[Paper]]
) -> Sequence[Paper]:
    """The frozen papers, or else those of the last build, or else those that a build would make."""
    follow(paths)
    files_read.note([paths.file, paths.frozen, paths.store / "last"])
    path = paths.frozen if paths.frozen.exists() else store.last(paths)
    return read_record(path).papers if path else draw(paths)

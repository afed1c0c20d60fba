"""The papers of the exams that an exam or a practice site must not repeat."""

from collections.abc import Callable, Sequence
from pathlib import Path

from examgen.exams.paths import Home
from examgen.model.paper import Paper
from examgen.records import store
from examgen.records.moving import follow
from examgen.records.record import read_record
from examgen.support import files_read
from examgen.support.errors import ExamgenError


def home_of(name: str | Path, folder: Path) -> Home:
    """The exam with this file name relative to the folder, or else a bundled one."""
    try:
        return Home.of(folder / str(name).replace("\\", "/"))
    except ExamgenError as error:
        files_read.note([folder / f"{name}{ending}" for ending in ("", ".yaml", ".yml")])
        try:
            if (home := Home.of(name)).bundled:
                return home
        except ExamgenError:
            pass
        raise ExamgenError(f"there is no exam `{name}` to avoid", cure=error.cure) from None


def papers_to_avoid(home: Home, draw: Callable[[Home], Sequence[Paper]]) -> Sequence[Paper]:
    """The frozen papers, or else those of the last build, or else those that a build would make."""
    follow(home)
    files_read.note([home.file, home.frozen, home.store / "last"])
    path = home.frozen if home.frozen.exists() else store.last(home)
    return read_record(path).papers if path else draw(home)

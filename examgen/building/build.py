"""`examgen build`. Most imports are deferred, so that an up-to-date build returns quickly."""

from collections.abc import Callable
from pathlib import Path

import msgspec

import examgen
from examgen import inputs
from examgen.errors import explaining_the_system
from examgen.exams.home import Home
from examgen.exams.options import Options
from examgen.locking import locked
from examgen.output import output_folder

Progress = Callable[[int, int], None]  # documents done, and in all


class Built(msgspec.Struct, frozen=True):
    """What a build made. `notes` are things that the instructor should read."""

    folder: str
    title: str
    papers: int
    points: float
    pages: int  # of each paper; 0 where they differ
    files: tuple[str, ...]  # beside papers/ and keys/
    frozen: bool
    notes: tuple[str, ...]
    typeset: int = 0  # documents that went through TeX this time
    warning: str = (
        ""  # the first of the notes, if this build changed papers that were built earlier
    )


class Memo(msgspec.Struct):
    """What a build leaves in its folder, so that the next build can skip unchanged work."""

    request: str = ""
    read: inputs.Stamps = {}
    read_by_tex: inputs.Stamps = {}
    built: Built | None = None
    stacks: dict[str, list[tuple[str, int]]] = {}  # for each print file: sources and page counts
    positions: dict[str, tuple[int, int]] = {}


def build(
    exam: str | Path,
    *,
    variants: int | None = None,
    roster: str | Path | None = None,
    seed: int | str | None = None,
    spares: int | None = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Built:
    """Make the papers, keys and tables of an exam file or bundled exam. Raises `ExamgenError`."""
    home = Home.of(exam)
    options = Options(variants, roster, seed, spares)
    asked = options._replace(roster=roster and Path(roster).absolute())
    request = repr((examgen.__version__, examgen.__file__, home.file, home.store, asked))
    with (
        explaining_the_system(),
        locked(home.make_store()),
        output_folder(home.build_folder() if out is None else Path(out)) as output,
    ):
        try:
            memo = msgspec.json.decode(output.notes, type=Memo)
        except msgspec.DecodeError:
            memo = Memo()
        same = memo.request == request and inputs.unchanged(memo.read | memo.read_by_tex)
        if memo.built and same and output.is_whole():
            return msgspec.structs.replace(memo.built, folder=str(output.path), typeset=0)
        from examgen.building.job import run_build

        return run_build(home, options, request, output, memo, jobs, progress)

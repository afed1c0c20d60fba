"""What a build tells its caller, and what it leaves for the next build."""

from collections.abc import Callable

import msgspec

from examgen.model.page_areas import ClassAreas
from examgen.support import files_read

# It is called with the number of documents done, and the total.
Progress = Callable[[int, int], None]


class Built(msgspec.Struct, frozen=True):
    """What a build made. `notes` are things that the instructor should read."""

    folder: str
    title: str
    papers: int
    points: float
    pages: int  # the pages of each paper, or 0 if the papers differ
    files: tuple[str, ...]  # the files other than those in papers/ and keys/
    frozen: bool
    notes: tuple[str, ...]
    typeset: int = 0  # documents that went through TeX this time
    warning: str = ""  # the first note, if this build changed papers that were built earlier


class BuildState(msgspec.Struct):
    """What a build leaves in its folder, so that the next build can skip unchanged work."""

    request: str = ""
    read: files_read.Stamps = {}
    read_by_tex: files_read.Stamps = {}
    built: Built | None = None
    stacks: dict[str, list[tuple[str, int]]] = {}  # for each print file: sources and page counts
    positions: dict[str, tuple[int, int]] = {}
    areas: ClassAreas = ClassAreas()  # by file name

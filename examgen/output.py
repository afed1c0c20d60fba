"""An output folder that is replaced as a whole: never half new, and never at a user's cost."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from examgen.errors import ExamgenError
from examgen.files import write_whole
from examgen.locking import locked


class _Written(msgspec.Struct, array_like=True):
    source: str  # a digest of what it was made from
    size: int
    time: int


class _Manifest(msgspec.Struct):
    files: dict[str, _Written] = {}
    notes: msgspec.Raw = msgspec.Raw(b"null")


def refuse_practice_site(folder: Path) -> None:
    """It is published whole, so no papers, keys or grades may go there."""
    here = folder.resolve()
    for site in (here, *here.parents):
        if (site / ".examgen-practice").is_dir() and (site / "index.html").is_file():
            where = "holds" if site == here else f"lies inside {site}, which holds"
            cause = f"this folder {where} a practice site, and would be published with it"
            raise ExamgenError(cause, folder, cure="choose another --out")


@contextmanager
def output_folder(path: Path, job: str = "build") -> Iterator["OutputFolder"]:
    """Each `job` minds only its own files, so several can share a folder."""
    if job != "practice":
        refuse_practice_site(path)
    desk = path / f".examgen-{job}"
    desk.mkdir(parents=True, exist_ok=True)
    with locked(desk):
        folder = OutputFolder(path, desk)
        folder.tidy()
        try:
            yield folder
        finally:
            folder.tidy()


class OutputFolder:
    """Stage or keep every file of the new output, then `publish`."""

    def __init__(self, path: Path, desk: Path) -> None:
        self.path, self._desk = path, desk
        self._new, self._old = desk / "new", desk / "old"
        self.scratch = desk.absolute() / "scratch"  # emptied when the job ends
        self.set_aside: Path | None = None  # where files of unknown origin went
        self._staged: dict[str, str] = {}
        self._kept: set[str] = set()
        self._made: set[Path] = set()
        self._load()

    def _load(self) -> None:
        self._last, self._damaged = _Manifest(), False
        try:
            self._last = msgspec.json.decode((self._desk / "files").read_bytes(), type=_Manifest)
        except FileNotFoundError:
            pass
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._damaged = True

    @property
    def notes(self) -> bytes:
        """The JSON that the last job published with."""
        return bytes(self._last.notes)

    def holds(self, name: str, source: str | None = None) -> bool:
        """Whether the last job made this file from this source, and it is untouched since."""
        written = self._last.files.get(name)
        if written is None or source not in (None, written.source):
            return False
        try:
            status = os.stat(os.path.join(self.path, name))
        except OSError:
            return False
        return (status.st_size, status.st_mtime_ns) == (written.size, written.time)

    def is_whole(self) -> bool:
        return bool(self._last.files) and all(map(self.holds, self._last.files))

    def keep(self, name: str) -> None:
        if name in self._staged:  # the job made it anew, and then went back to the old one
            (self._new / name).unlink(missing_ok=True)
        self._staged[name] = self._last.files[name].source
        self._kept.add(name)

    def stage(self, name: str, source: str = "") -> Path:
        """Where to write the file that will be `name`, a relative path with `/`."""
        if name not in self._last.files and not self._damaged and (self.path / name).exists():
            cause = "this file is in the way, and no earlier run of this command wrote it"
            raise ExamgenError(cause, self.path / name, cure="move it, or choose another --out")
        self._staged[name] = source
        self._kept.discard(name)
        path = self._new / name
        if path.parent not in self._made:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(path.parent)
        return path

    def publish(self, notes: object = None) -> None:
        stale = self._last.files.keys() - self._staged.keys()
        changed = {_top(name) for name in (self._staged.keys() - self._kept) | stale}
        changed |= {entry.name for entry in _entries(self._new)}
        files = {}
        for name, source in list(self._staged.items()):
            if name in self._kept and _top(name) in changed:
                _link(self.path / name, self.stage(name, source))
            status = ((self.path if name in self._kept else self._new) / name).stat()
            files[name] = _Written(source, status.st_size, status.st_mtime_ns)
        manifest = _Manifest(files, msgspec.Raw(msgspec.json.encode(notes)))
        write_whole(self._new / ".files", msgspec.json.encode(manifest))
        # Old entries leave before new ones arrive, so no paper ever lies beside another's key.
        self._old.mkdir()
        for entry in sorted(changed):
            if os.path.lexists(self.path / entry):
                (self.path / entry).rename(self._old / entry)
        (self._new / ".files").rename(self._desk / "next")  # from here on, `tidy` goes forward
        self.tidy()

    def tidy(self) -> None:
        """Finish or undo a swap that was cut short, and clear the desk."""
        forward = (self._desk / "next").exists()
        for entry in _entries(self._new if forward else self._old):
            entry.rename(self.path / entry.name)
        if forward:
            self._return_others_files()
            shutil.rmtree(self._old, ignore_errors=True)  # first, or it would be moved back
            (self._desk / "next").replace(self._desk / "files")
            self._load()
        for folder in (self._new, self._old, self.scratch):
            shutil.rmtree(folder, ignore_errors=True)

    def _return_others_files(self) -> None:
        home = self.path
        if self._damaged and _entries(self._old):
            home = self.set_aside = self.path / time.strftime("earlier-%Y%m%d-%H%M%S")
        for parent, folders, names in os.walk(self._old):
            links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
            inside = Path(parent).relative_to(self._old)
            prefix = "".join(f"{part}/" for part in inside.parts)
            for name in names + links:
                if prefix + name not in self._last.files:
                    (home / inside).mkdir(parents=True, exist_ok=True)
                    spare = f"{name}.before" if os.path.lexists(home / inside / name) else name
                    Path(parent, name).rename(home / inside / spare)


def _top(name: str) -> str:
    return name.partition("/")[0]


def _entries(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if folder.is_dir() else []


def _link(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # a memory stick has no links
        shutil.copy2(source, target)

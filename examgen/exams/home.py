"""Where an exam's file is, and where the things kept for it go."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from examgen.errors import ExamgenError, suggest
from examgen.files import BANK


@dataclass(frozen=True)
class Home:
    file: Path
    bundled: bool

    @classmethod
    def of(cls, exam: str | Path) -> "Home":
        """From a file, with or without its `.yaml`, or a bundled exam's name."""
        bundled = {path.stem: path for path in sorted((BANK / "exams").glob("*.yaml"))}
        for path in (Path(exam), Path(f"{exam}.yaml"), Path(f"{exam}.yml")):
            if path.is_file():
                return cls(path.absolute(), path.resolve().parent == (BANK / "exams").resolve())
        if str(exam) in bundled:
            return cls(bundled[str(exam)], True)
        near = [str(path) for path in Path(exam).parent.glob("*.y*ml")]
        cure = suggest(
            str(exam), [*near, *bundled], f"give a file, or one of: {', '.join(bundled)}"
        )
        raise ExamgenError(f"there is no exam `{exam}`", cure=cure)

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def folder(self) -> Path:
        """Holds `templates/` and, unless it is read-only, `.examgen/` and the frozen file."""
        return Path.cwd() if self.bundled else self.file.parent

    @cached_property
    def store(self) -> Path:
        if self.bundled:
            return self.folder / ".examgen" / f"{self.name}.bundled"
        if os.access(self.folder, os.W_OK) and self.folder.stat().st_mode & 0o222:
            return self.folder / ".examgen" / self.name
        digest = hashlib.sha256(os.fsencode(self.file.resolve())).hexdigest()[:8]
        return Path.cwd() / ".examgen" / f"{self.name}.{digest}"

    @property
    def frozen(self) -> Path:
        beside = self.folder / f"{self.name}.frozen.json"
        if not self.bundled and beside.exists():
            return beside
        return self.store.parents[1] / f"{self.store.name}.frozen.json"

    def make_store(self) -> Path:
        """Records hold names and answers: only their owner reads them, and git never does."""
        self.store.parent.mkdir(mode=0o700, exist_ok=True)
        self.store.mkdir(mode=0o700, exist_ok=True)
        if not (ignore := self.store.parent / ".gitignore").exists():
            ignore.write_text("*\n")
        return self.store

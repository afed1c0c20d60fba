"""Finding the questions that the arguments of `check` name."""

from collections.abc import Sequence
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import NamedTuple

from examgen.commands.check.report import Failure
from examgen.exams import gives_away
from examgen.exams.exam import Exam
from examgen.exams.paths import ExamPaths
from examgen.questions.bank import Banks, Entry, walk
from examgen.support.errors import ExamgenError, short_path
from examgen.support.files import BANK


class Target(NamedTuple):
    entry: Entry
    shown_as: str  # the id that `examgen show FILE` gives it, which seeds its draws
    exam: Exam | None = None  # the exam whose preamble and layout are used to typeset it


class Targets:
    def __init__(self, words: Sequence[str | Path]) -> None:
        self._banks = Banks.nearby()
        self.found: dict[tuple[Path, Exam | None], Target] = {}
        self.exams: list[Exam] = []
        self.notes: list[str] = []
        for word in dict.fromkeys(map(str, words)):
            self._read(word)
        if not words:
            self._default()

    def _default(self) -> None:
        bundled = BANK.resolve()
        own = [folder for folder in self._banks.folders if folder != bundled and any(walk(folder))]
        if own:
            names = ", ".join(f"{short_path(folder)}/" for folder in own)
            self.notes.append(f"Checking the questions in {names}, not the bundled bank.")
        for folder in own or [bundled]:
            self._folder(folder)

    def _read(self, word: str) -> None:
        path = Path(word)
        if path.is_dir():
            self._folder(path.resolve())
        elif path.suffix.lower() == ".md" and path.is_file():
            self._add(self._banks.locate(path))
        elif path.is_file() or path.suffix.lower() in (".yaml", ".yml"):
            self._exam(ExamPaths.of(word))
        elif entries := self._banks.matching(word.replace("\\", "/")) or self._files(word):
            for entry in entries:
                self._add(entry)
        else:
            paths = None
            with suppress(ExamgenError):
                paths = ExamPaths.of(word)
            if paths:
                self._exam(paths)
            else:
                self._add(self._banks.find(word))

    def _files(self, pattern: str) -> list[Entry]:
        """Expands a pattern of file names that the shell has not expanded."""
        paths = sorted(Path(name) for name in glob(pattern, recursive=True))
        return [self._banks.locate(path) for path in paths if path.suffix == ".md"]

    def _folder(self, folder: Path) -> None:
        entries = sorted(walk(folder))
        if not entries:
            cure = "a question is a .md file; `examgen new topic/name` starts one"
            raise ExamgenError("this folder holds no questions", folder, cure=cure)
        for entry in entries:
            located = self._banks.locate(entry.path)
            # Outside the known banks, the folder itself is taken to be the bank.
            in_bank = "/" in located.id or entry.path.parent.name == "questions"
            self._add(located if in_bank else entry)

    def _exam(self, paths: ExamPaths) -> None:
        exam = Exam(paths)
        self.exams.append(exam)
        for slot in exam.slots:
            for entry in slot.candidates:
                self._add(entry, exam)

    def _add(self, entry: Entry, exam: Exam | None = None) -> None:
        shown_as = self._banks.locate(entry.path).id
        self.found.setdefault((entry.path, exam), Target(entry, shown_as, exam))


def unknown_ids(target: Target) -> list[Failure]:
    """A failure, if the question's `gives-away` names a question that does not exist."""
    entry = target.entry
    own_bank = entry.path.parents[entry.id.count("/")]
    banks = target.exam.banks if target.exam else Banks([own_bank, *Banks.nearby().folders])
    try:
        gives_away.verify_ids(entry, banks)
    except ExamgenError as error:
        return [Failure.of("file", error)]
    return []

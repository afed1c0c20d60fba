"""The error that users see. It says where the problem is, what it is, and how to fix it."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


class ExamgenError(Exception):
    """A problem with the user's input or computer. Any other exception is a bug in examgen."""

    def __init__(
        self,
        cause: str,
        file: Path | str | None = None,
        line: int | None = None,
        cure: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.cure = cause, file, line, cure
        self.variant: str | None = None
        self.givens: str | None = None
        self.replay: str | None = None

    def at(self, file: Path | str, line: int | None) -> "ExamgenError":
        """Add the file and line, unless the error already has them."""
        if self.file is None:
            self.file, self.line = file, self.line or line
        return self

    def __str__(self) -> str:
        place = f"{short_path(self.file)}:{self.line or ''}".rstrip(":") if self.file else ""
        details = {
            "variant": self.variant,
            "givens": self.givens,
            "cure": self.cure,
            "replay": self.replay,
        }
        lines = [f"{place}: {self.cause}" if place else self.cause]
        return "\n".join(lines + [f"  {name}: {text}" for name, text in details.items() if text])


@contextmanager
def reporting_system_errors() -> Iterator[None]:
    """Report a system error, such as a full disk, as a short message without a traceback."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", -1))
        cure = "check the path and its permissions, and close any program that has it open"
        cause = error.strerror or str(error)
        raise ExamgenError(
            cause, error.filename, cure="free some space" if full else cure
        ) from None


def short_path(path: Path | str) -> str:
    """The path as the user would type it from the working folder."""
    full, here = Path(os.path.abspath(path)), Path.cwd()
    return str(full.relative_to(here) if full.is_relative_to(here) else full)


def suggest(word: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """Suggest the known word that is nearest to a misspelt one, or else list the valid words."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in sorted(known)}
    if near := get_close_matches(word.lower(), names, n=1):
        return f"did you mean `{names[near[0]]}`?"
    return otherwise or f"use one of: {clip(', '.join(names.values()), 300)}"


def plural(count: float, thing: str) -> str:
    return f"{count:g} {thing}{'s' * (count != 1)}"


def clip(text: str, length: int = 200) -> str:
    """One line of at most `length` characters, so that errors stay short."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"

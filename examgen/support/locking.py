"""One job at a time in a folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from examgen.support import limits
from examgen.support.errors import ExamgenError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and goes away with a process that is killed."""
    path = folder / "lock"
    if not path.exists() or path.stat().st_size:  # it is always empty, unless damaged
        path.write_bytes(b"")
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as database:
        for _ in range(limits.WAIT_SECONDS * 5):  # in short waits, so that Ctrl-C is heard
            try:
                database.execute("PRAGMA journal_mode = OFF")
                database.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    cause = f"cannot write to this folder: {error}"
                    raise ExamgenError(cause, folder, cure="check its permissions") from None
        else:
            cause = "another examgen is still working in this folder"
            raise ExamgenError(cause, folder, cure="wait for it to end, or stop it")
        yield

"""A lock that lets only one job work in a folder at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from examgen.support import limits
from examgen.support.errors import ExamgenError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for the folder's lock. SQLite's lock works on every system, and is released even if the
    process is killed."""
    path = folder / "lock"
    if not path.exists() or path.stat().st_size:  # it is always empty, unless damaged
        path.write_bytes(b"")
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as database:
        for _ in range(limits.WAIT_SECONDS * 5):  # Short waits let Ctrl-C interrupt.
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

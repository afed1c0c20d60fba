"""Workers that may be lost one at a time.

The guard stops a loop in Python, but not one inside C, such as `9**9**9`. So a worker notes
each draw before making it, and has faulthandler end the process if the next note is late.
"""

import faulthandler
import itertools
import marshal
import os
import queue
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from examgen import limits
from examgen.errors import ExamgenError
from examgen.workers import Workers


class Lost(NamedTuple):
    """In place of a result, where the worker ended."""

    note: Any  # its last; None if it made none
    trace: str  # as faulthandler writes it
    seconds: float | None  # that it was allowed, if it ran out of them


class Pulse:
    """A worker's side."""

    def __init__(self, stem: Path) -> None:
        self._notes = stem.with_suffix(".note").open("wb", buffering=0)
        self._trace = stem.with_suffix(".trace").open("wb", buffering=0)
        self._set = 0.0
        faulthandler.enable(self._trace, all_threads=False)

    def allow(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(_patience(seconds), file=self._trace, exit=True)

    def beat(self, note: Any) -> None:
        self._notes.seek(0)
        self._notes.write(marshal.dumps(note))
        if (now := time.monotonic()) > self._set + 0.5:  # setting the alarm starts a thread
            self._set = now
            self.allow(limits.QUESTION_SECONDS)

    def close(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        faulthandler.disable()
        self._notes.close()
        self._trace.close()


def _patience(seconds: float) -> float:
    """Long enough for the guard to go first, where it can."""
    return seconds * 1.2 + 2


def _perform(stem: Path, seconds: int, function: Callable[..., Any], *arguments: Any) -> Any:
    limits.QUESTION_SECONDS = seconds
    pulse = Pulse(stem)
    try:
        return function(pulse, *arguments)
    finally:
        pulse.close()


class Lanes:
    """Runs `function(pulse, *arguments)` in workers whose hash seed is not this process's."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._waiting: queue.PriorityQueue[tuple[Any, ...]] = queue.PriorityQueue()
        self._order = itertools.count()
        self._workers: list[Workers] = []
        self._open, self._changing = True, threading.Lock()
        self.done: queue.SimpleQueue[tuple[Any, Any]] = queue.SimpleQueue()

    def __enter__(self) -> "Lanes":
        return self

    def __exit__(self, *_: object) -> None:
        with self._changing:
            self._open = False
            for workers in self._workers:
                workers.__exit__()
                self._waiting.put(((), next(self._order), None))

    @property
    def backlog(self) -> int:
        return self._waiting.qsize()

    def widen(self, count: int) -> None:
        """Have that many lanes in all."""
        while (at := len(self._workers)) < count:
            self._workers.append(self._started(at))
            threading.Thread(target=self._attend, args=(at,), daemon=True).start()

    def add(self, rank: tuple[int, ...], wanted: Callable[[], bool], *task: Any) -> None:
        """The lowest rank goes first. `done` gets the rank and the result, or None if unwanted."""
        self._waiting.put((rank, next(self._order), wanted, *task))

    def _started(self, at: int) -> Workers:
        seed = str(at + 1)
        seed += "000" * (seed == os.environ.get("PYTHONHASHSEED"))
        workers = Workers()
        workers.start(1, {"PYTHONHASHSEED": seed})
        return workers

    def _attend(self, at: int) -> None:
        stem = self._scratch / f"lane{at}"
        while True:
            rank, _, wanted, *task = self._waiting.get()
            if wanted is None or not self._open:
                return
            try:
                self.done.put((rank, self._run(at, stem, task) if wanted() else None))
            except Exception as bug:
                self.done.put((rank, bug))

    def _run(self, at: int, stem: Path, task: list[Any]) -> Any:
        note, trace = stem.with_suffix(".note"), stem.with_suffix(".trace")
        note.write_bytes(b"")
        trace.write_bytes(b"")
        try:
            arguments = stem, limits.QUESTION_SECONDS, *task
            return next(self._workers[at].run(_perform, [arguments], here=False))[1]
        except ExamgenError:  # tasks return their own faults, so this is the worker's end
            with self._changing:
                if not self._open:
                    return None
                self._workers[at].__exit__()
                self._workers[at] = self._started(at)
        said, noted = trace.read_text(errors="replace"), note.read_bytes()
        seconds = _patience(limits.QUESTION_SECONDS) if said.startswith("Timeout") else None
        return Lost(marshal.loads(noted) if noted else None, said, seconds)

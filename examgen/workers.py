"""Python work on several cores.

Workers are fresh interpreters that import only examgen. multiprocessing would fork, or else
run the caller's script again, which breaks any script without a `__main__` guard.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from examgen import inputs
from examgen.errors import ExamgenError

Result = TypeVar("Result")
_START = "import sys; sys.path[:] = sys.argv[1:]; from examgen.workers import serve; serve()"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """`with Workers() as workers:`, then `start` some if the job is worth their start-up."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._waiting: deque[tuple[int, Callable[..., Any], tuple[Any, ...]]] = deque()
        self._done: queue.SimpleQueue[tuple[int, Any, inputs.Stamps]] = queue.SimpleQueue()
        self._work = threading.Condition()
        self._open = True

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        with self._work:
            self._open = False
            self._work.notify_all()
        for process in self._processes:
            process.kill()
            process.wait()

    def start(self, count: int, environment: dict[str, str] | None = None) -> None:
        """Have that many workers in all."""
        while len(self._processes) < count:
            process = subprocess.Popen(
                [sys.executable, "-c", _START, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, **(environment or {})},
            )
            self._processes.append(process)
            threading.Thread(target=self._attend, args=(process,), daemon=True).start()

    def run(
        self, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], here: bool = True
    ) -> Iterator[tuple[int, Result]]:
        """Each task's index and result, as they finish. With `here`, this process works too."""
        with self._work:
            self._waiting.extend((at, function, task) for at, task in enumerate(tasks))
            self._work.notify_all()
        for _ in tasks:
            with self._work:
                mine = here and self._done.empty() and self._waiting and self._waiting.popleft()
            if mine:
                yield mine[0], function(*mine[2])
                continue
            at, result, stamps = self._done.get()
            if isinstance(result, _Failed):
                raise result.error
            inputs.adopt(stamps)
            yield at, result

    def _attend(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        try:
            pickle.load(process.stdout)  # it takes no task until it has started up
            while task := self._next():
                pickle.dump(task[1:], process.stdin)
                process.stdin.flush()
                result, stamps = pickle.load(process.stdout)
                self._done.put((task[0], result, stamps))
        except (EOFError, OSError, pickle.UnpicklingError):
            cure = "run it again; if memory is short, or a question crashes Python, use --jobs 1"
            error = ExamgenError("a worker process was killed or crashed", cure=cure)
            self._done.put((0, _Failed(error), {}))
        except Exception as bug:
            self._done.put((0, _Failed(bug), {}))
        finally:
            with suppress(OSError):
                process.stdout.close()
                process.stdin.close()

    def _next(self) -> tuple[int, Callable[..., Any], tuple[Any, ...]] | None:
        with self._work:
            self._work.wait_for(lambda: self._waiting or not self._open)
            return self._waiting.popleft() if self._open else None


class _Failed:
    def __init__(self, error: Exception) -> None:
        self.error = error


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us, without our traceback
    tasks, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # an author's print must not reach the pipe
    __import__("examgen.instances.make")
    reply: object = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(reply, results)
            results.flush()
            function, arguments = pickle.load(tasks)
            with inputs.watching() as stamps:
                try:
                    reply = function(*arguments), stamps
                except Exception as error:
                    reply = _Failed(error), stamps
    os._exit(0)

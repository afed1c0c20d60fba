"""Where draws come from. Every one of them is a call of `below`."""

import hashlib
from collections.abc import Sequence
from typing import Protocol

_BATCH = 16
_TRY = 2**32  # words of the stream set aside for each try


class Rejected(BaseException):
    """This draw will not do. Not an `Exception`, so that an author's handler cannot swallow it."""

    def __init__(self, reason: str, line: int | None = None, cure: str | None = None) -> None:
        self.reason, self.line, self.cure = reason, line, cure
        self.givens: dict[str, object] = {}


class Chance(Protocol):
    def below(self, count: int) -> int:
        """One of 0 … count - 1."""


def fingerprint(*names: object) -> int:
    digest = hashlib.sha256("\0".join(map(str, names)).encode()).digest()
    return int.from_bytes(digest[:16], "big")


class Stream:
    """Seeded by names. It uses only numpy's raw bits, which are stable across versions."""

    def __init__(self, *names: object) -> None:
        from numpy.random import PCG64

        self._generator = PCG64(fingerprint(*names))
        self._words: list[int] = []
        self._used = 0

    def next_try(self) -> None:
        """Skip to where the next try starts, however much this one drew."""
        self._generator.advance(_TRY - self._used)
        self._words, self._used = [], 0

    def below(self, count: int) -> int:
        if count > 2**64:
            raise ValueError("cannot draw from more than 2**64 values")
        fair = 2**64 - 2**64 % count
        while True:
            if not self._words:
                self._words = self._generator.random_raw(_BATCH).tolist()[::-1]
                self._used += _BATCH
            if (word := self._words.pop()) < fair:
                return word % count


class Walk:
    """Follows a given path of choices, then takes the first of each, noting how many there were."""

    def __init__(self, path: Sequence[int] = ()) -> None:
        self.path = list(path)
        self.counts: list[int] = []

    def below(self, count: int) -> int:
        at = len(self.counts)
        self.counts.append(count)
        if at == len(self.path):
            self.path.append(0)
        return self.path[at] % count

    def following(self) -> "Walk | None":
        """The next path through the whole space of draws, as on an odometer."""
        for at in reversed(range(len(self.counts))):
            if self.path[at] + 1 < self.counts[at]:
                return Walk([*self.path[:at], self.path[at] + 1])
        return None

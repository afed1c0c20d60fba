"""The options of a command that say which papers to draw."""

from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    """What a command can ask for in place of the exam file's settings."""

    variants: int | None = None
    roster: str | Path | None = None
    seed: int | str | None = None
    spares: int | None = None

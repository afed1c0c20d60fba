"""Compares spellings of a number with what the network saw."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from examgen.scanning.handwriting.network import SIGNS

# One row for each step along the writing, with the probability of each of the network's signs.
Steps = NDArray[np.float32]

_NUMBER = r"-?(\d*\.)?\d+(/-?(\d*\.)?\d+)?"
_ANSWER = re.compile(rf"{_NUMBER}|\({_NUMBER}(,{_NUMBER})*\)")
_POINT, _COMMA = SIGNS.index("."), SIGNS.index(",")
_SAME_SIGNS = str.maketrans("−[];", "-(),")
# In `chances`, a point or a comma outside a vector stands for either, and has its own column.
_COLUMNS = {sign: column for column, sign in enumerate(SIGNS + ":")}


def without_idle_steps(steps: Steps) -> Steps:
    """Keeps one step of each run in which the network is sure that there is no sign."""
    idle = steps[:, 0] > 0.9999
    kept: Steps = steps[~(idle & np.append(False, idle[:-1]))]
    return kept


def likeliest(steps: Steps) -> str:
    """The signs that are likeliest at each step, spelt as an answer."""
    joined = steps.copy()
    joined[:, _POINT] += joined[:, _COMMA]
    joined[:, _COMMA] = 0
    text = _greedy(joined)
    return _plain(_greedy(steps) if text.startswith("(") else text)


def is_answer(text: str) -> bool:
    """Whether the text is a whole number, a decimal, a fraction or a vector of those."""
    return bool(_ANSWER.fullmatch(text))


def chances(steps: Steps, spellings: Sequence[str]) -> NDArray[np.float64]:
    """The probability of each spelling, however a person may vary it in writing."""
    ways = [(n, way) for n, spelling in enumerate(spellings) for way in _ways_to_write(spelling)]
    if not ways:
        return np.zeros(len(spellings))
    owners, texts = zip(*ways, strict=True)
    table = np.column_stack([steps, steps[:, _POINT] + steps[:, _COMMA]])
    # This is the forward pass of connectionist temporal classification, for all texts at once.
    # The states of a text are its signs, with a gap before and after each of them.
    lengths = np.array([len(text) for text in texts])
    states = np.zeros((len(texts), 2 * lengths.max() + 1), np.intp)
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [_COLUMNS[sign] for sign in text]
    may_skip_gap = states[:, 2:] != states[:, :-2]
    reached = np.zeros(states.shape)
    reached[:, 0] = 1
    for step in table:
        following = reached.copy()
        following[:, 1:] += reached[:, :-1]
        following[:, 2:] += reached[:, :-2] * may_skip_gap
        reached = following * step[states]
    rows = np.arange(len(texts))
    ends = reached[rows, 2 * lengths] + reached[rows, 2 * lengths - 1]
    return np.minimum(np.bincount(owners, ends, len(spellings)), 1.0)


def _greedy(steps: Steps) -> str:
    return "".join(SIGNS[sign] for sign, _ in groupby(steps.argmax(axis=1)) if sign)


def _plain(spelling: str) -> str:
    text = "".join(spelling.split()).translate(_SAME_SIGNS).removeprefix("+")
    if not text.startswith("("):
        text = re.sub(r"(?<=\d)\.$", "", text.replace(",", "."))
    return re.sub(r"(?<![\d?])\.(?=\d)", "0.", text)


def _ways_to_write(spelling: str) -> list[str]:
    text = _plain(spelling)
    if not re.fullmatch(r"[-0-9.,/()]+", text):
        return []
    ways = sorted({text, re.sub(r"(?<!\d)0\.", ".", text)})
    if text.startswith("("):
        return ways
    ways += [f"+{way}" for way in ways if not text.startswith("-")]
    # A point after a number is a full stop, or the place where the pen came to rest.
    return [way.replace(".", ":") + end for way in ways for end in ("", ":")]

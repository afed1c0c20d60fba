"""Rules that pick an option without knowing the subject, and how often each would win."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from statistics import median

from examgen.commands.check.report import Guess
from examgen.model.parts import Option, SelectAll, SingleChoice, TrueFalse
from examgen.text.plain import to_plain

_NUMBER = re.compile(r"-?\d+/[1-9]\d*|-?\d*\.?\d+(?:e[-+]?\d{1,3})?")
_NOTICEABLE = 1.2  # An option stands out if it is this many times as long as the next.
_EDGE = 0.3  # A rule is reported if it beats a blind guess by this share of the draws.
_FEWEST = 20  # With fewer draws than this, no rule is judged.
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ")


class Guessing:
    """How well each rule does on one choice part, over many draws."""

    def __init__(self) -> None:
        self.draws, self.weight, self.chance = 0, 0.0, 0.0
        self.gains: defaultdict[str, float] = defaultdict(float)  # each rule's lead over chance
        # We keep the numbers of two different draws, to know whether they vary.
        self.numbers: set[tuple[Fraction, ...]] = set()

    def add(self, part: SingleChoice | SelectAll | TrueFalse, weight: float) -> None:
        texts = [to_plain(option.text) for option in part.options]
        match part:
            case SingleChoice():
                chance, rules = 1 / len(texts), self._single(part.options, texts)
            case SelectAll() | TrueFalse():
                chance, rules = 0.5, _several(part.options, texts)
        self.draws, self.weight = self.draws + 1, self.weight + weight
        self.chance += weight * chance
        for rule, wins in rules:
            self.gains[rule] += weight * (wins - chance)

    def merge(self, other: "Guessing") -> None:
        self.draws, self.weight = self.draws + other.draws, self.weight + other.weight
        self.chance += other.chance
        self.numbers |= other.numbers
        for rule, gain in other.gains.items():
            self.gains[rule] += gain

    def best(self, label: str) -> Guess | None:
        # If the numbers never change, their rank is fixed too, and does not help a student.
        rules = [r for r in sorted(self.gains) if len(self.numbers) > 1 or "number" not in r]
        if not rules or self.draws < _FEWEST:
            return None
        rule = max(rules, key=lambda rule: round(self.gains[rule], 9))
        wins = (self.chance + self.gains[rule]) / self.weight
        return Guess(label, rule, round(wins, 4), round(self.chance / self.weight, 4))

    def _single(self, options: tuple[Option, ...], texts: list[str]) -> Iterator[tuple[str, float]]:
        yield "picking the last option", options[-1].right
        by_length = sorted(zip(map(_length, texts), (o.right for o in options), strict=True))
        if len(options) > 1 and by_length[-1][0] > _NOTICEABLE * by_length[-2][0]:
            yield "picking the longest option", by_length[-1][1]
        if len(options) > 1 and by_length[1][0] > _NOTICEABLE * by_length[0][0]:
            yield "picking the shortest option", by_length[0][1]
        found = [_NUMBER.findall(text.replace("−", "-")) for text in texts]
        ranked = sorted(
            (Fraction(numbers[0]), option.right)
            for numbers, option in zip(_differing(found), options, strict=True)
            if len(numbers) == 1
        )
        different = len({number for number, _ in ranked})
        if different == len(ranked) >= max(2, len(options) - 1):  # one may be "None of these"
            if len(self.numbers) < 2:
                self.numbers.add(tuple(number for number, _ in ranked))
            for rank, (_, right) in enumerate(ranked):
                yield f"picking the {_rank(rank, len(ranked))} number", right


def beats_chance(guess: Guess) -> bool:
    return guess.wins >= guess.chance + _EDGE


def _differing(found: list[list[str]]) -> list[list[str]]:
    """Drops a number that ends every option, such as the 2 of m/s^2."""
    while all(len(numbers) > 1 and numbers[-1] == found[0][-1] for numbers in found):
        found = [numbers[:-1] for numbers in found]
    return found


def _rank(rank: int, count: int) -> str:
    above = count - 1 - rank
    if rank == above:
        return "middle"
    ordinal = _ORDINALS[min(rank, above, len(_ORDINALS) - 1)]
    return ordinal + ("smallest" if rank < above else "largest")


def _several(options: tuple[Option, ...], texts: list[str]) -> Iterator[tuple[str, float]]:
    lengths = list(map(_length, texts))
    middle = median(lengths)
    true = sum(option.right for option in options) / len(options)
    yield "calling every statement true", true
    yield "calling every statement false", 1 - true
    if max(lengths) > _NOTICEABLE * min(lengths):
        agree = sum(
            0.5 if length == middle else (length > middle) == option.right
            for length, option in zip(lengths, options, strict=True)
        )
        yield "calling the longer statements true", agree / len(options)
        yield "calling the shorter statements true", 1 - agree / len(options)


def _length(text: str) -> int:
    """The rough length in print, where a LaTeX command counts as one character."""
    return len(re.sub(r"[${}^_`*]", "", re.sub(r"\\[A-Za-z]+", "x", text)))

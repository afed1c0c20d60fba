"""Counts over a question's instances. Tallies made on different cores add up."""

import hashlib
import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, assert_never

from examgen.commands.check.guessing import Guessing
from examgen.commands.check.report import Failure
from examgen.model.instance import Instance
from examgen.model.parts import SelectAll, SingleChoice, TrueFalse, ValuePart, WrittenPart

if TYPE_CHECKING:
    from examgen.commands.check.cases import Case

_WITNESSES = 8  # draws that another process makes again
_EXTREMES = 1_000  # kinds of them that are tracked; a loop can make endless wordings
_DIGIT, _DENOMINATOR = re.compile(r"\d"), re.compile(r"/(\d{1,18})(?![\d.])")
Specimen = tuple["Case", Instance]


def digest(value: object) -> int:
    """The same in every process, unlike `hash`."""
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=8).digest())


def outcome(instance: Instance | None) -> int:
    """Of all that a paper and its key show."""
    if instance is None:
        return 0
    answers = [(p.answer, [m.answers for m in p.mistakes]) for p in instance.parts]
    return digest((instance.givens, answers, [text.content for text in instance.texts]))


class Tally:
    def __init__(self) -> None:
        self.draws, self.seconds = 0, 0.0
        self.kept = 0.0  # the weight of the instances
        self.failure: Failure | None = None
        self.rejections: Counter[tuple[int | None, str, str | None]] = Counter()
        self.instances: set[int] = set()
        self.answers: defaultdict[int, float] = defaultdict(float)
        self.part_answers: defaultdict[tuple[str, int], float] = defaultdict(float)
        self.digits: Counter[int] = Counter()
        self.denominator = 1
        self.guessing: defaultdict[str, Guessing] = defaultdict(Guessing)
        self.witnesses: list[tuple[Case, int]] = []
        # What is worth typesetting: by wording and by what is measured, the instance with most.
        self.extremes: dict[tuple[str, str], tuple[float, Specimen]] = {}

    def add(self, case: "Case", instance: Instance) -> None:
        self.draws += 1
        self.kept += case.weight
        if len(self.witnesses) < _WITNESSES:
            self.witnesses.append((case, outcome(instance)))
        offered = () if instance.givens else _offered(instance)
        self.instances.add(digest((instance.givens, offered)))
        if answers := instance.computed_answers:
            plain = [a if isinstance(a, str) else sorted(map(repr, a)) for a in answers]
            self.answers[digest(plain)] += case.weight
        written = ""
        for part in instance.parts:
            match part:
                case ValuePart():
                    answer = " ".join(box.shown.plain for box in part.answers)
                    self.part_answers[part.label, digest(answer)] += case.weight
                case SingleChoice() | SelectAll() | TrueFalse():
                    self.guessing[part.label].add(part, case.weight)
                    right = [option.text for option in part.options if option.right]
                    answer = " ".join(v.plain for t in right for v in t.values if v.kind == "maths")
                    if isinstance(part, SingleChoice):
                        self.part_answers[part.label, digest(right[0].content)] += case.weight
                case WrittenPart():
                    answer = ""
                case _:
                    assert_never(part)
            written += f" {answer}"
        if digits := len(_DIGIT.findall(written)):
            self.digits[digits] += 1
            self.denominator = max([self.denominator, *map(int, _DENOMINATOR.findall(written))])
        self._measure((case, instance))

    def merge(self, other: "Tally") -> None:
        self.draws += other.draws
        self.seconds += other.seconds
        self.kept += other.kept
        self.failure = self.failure or other.failure
        self.rejections += other.rejections
        self.instances |= other.instances
        self.digits += other.digits
        self.denominator = max(self.denominator, other.denominator)
        self.witnesses += other.witnesses[: max(1, _WITNESSES - len(self.witnesses))]
        for answers, weight in other.answers.items():
            self.answers[answers] += weight
        for answer, weight in other.part_answers.items():
            self.part_answers[answer] += weight
        for label, guessing in other.guessing.items():
            self.guessing[label].merge(guessing)
        for key, (size, specimen) in other.extremes.items():
            self._offer(key, size, specimen)

    def _measure(self, specimen: Specimen) -> None:
        instance = specimen[1]
        for text in instance.texts:
            name = text.wording.digest
            width = height = widest = 0.0
            for value in text.values:
                size = len(value.tex or value.plain)
                if value.figure:
                    size, height = int(value.figure.width), height + value.figure.height / 14
                elif value.image:
                    self._offer((value.image.file.name, "image"), 0, specimen)
                elif value.kind == "latex":
                    # The author's own LaTeX, of which each shape may fail by itself.
                    self._offer((_DIGIT.sub("", value.tex), "latex"), 0, specimen)
                elif value.kind == "text" and not value.plain.isascii():
                    self._offer((value.plain, "text"), 0, specimen)
                elif size > 8:
                    rows = value.tex.count("\\\\")
                    size, height = size // (rows + 1), height + rows + 0.3 * ("frac" in value.tex)
                width, widest = width + size, max(widest, size)
            self._offer((name, "wording"), width, specimen)
            if widest > 20:
                self._offer((name, "value"), widest, specimen)
            if height:
                self._offer((name, "height"), height, specimen)
        for part in instance.parts:
            boxes = (*part.answers, *(box for mistake in part.mistakes for box in mistake.answers))
            self._offer((part.label, "box"), sum(len(box.shown.tex) for box in boxes), specimen)

    def _offer(self, key: tuple[str, str], size: float, specimen: Specimen) -> None:
        best = self.extremes.get(key)
        if size > best[0] if best else len(self.extremes) < _EXTREMES:
            self.extremes[key] = size, specimen


def _offered(instance: Instance) -> list[list[str]]:
    return [sorted(repr(o.text.content) for o in part.options) for part in instance.parts]

"""Which question fills each slot of a variant, and in what order they are printed."""

from collections.abc import Callable, Sequence

from examgen.exams.exam import Exam, Slot
from examgen.instances.chance import fingerprint
from examgen.questions.bank import Entry
from examgen.support.errors import ExamgenError


def verify_totals(exam: Exam, slots: Sequence[Slot], points: Callable[[Entry], float]) -> None:
    for slot in dict.fromkeys(slots):
        if slot.pool and not slot.points:
            totals = {points(entry): entry.id for entry in slot.candidates}
            if len(totals) > 1:
                examples = ", ".join(f"{id} has {p:g}" for p, id in sorted(totals.items())[:2])
                cause = f"the questions of this pool differ in points: {examples}"
                cure = f"add `points: {max(totals):g}`, so that every variant has the same total"
                raise ExamgenError(cause, exam.path, slot.line, cure)


def picks(exam: Exam, slots: Sequence[Slot], seed: str, variant: str) -> list[Entry]:
    """Each variant ranks a pool at random, so adding a question to it changes few papers."""
    holder: dict[Entry, int] = {}

    def ranked(slot: Slot) -> list[Entry]:
        return sorted(
            slot.candidates, key=lambda entry: fingerprint(seed, variant, "pool", entry.id)
        )

    def fill(at: int, tried: set[Entry]) -> bool:
        ranking = ranked(slots[at])
        # Where pools overlap and nothing is free, an earlier slot may be able to take another.
        for entry in sorted(ranking, key=lambda entry: entry in holder):
            if entry not in tried:
                tried.add(entry)
                if entry not in holder or fill(holder[entry], tried):
                    holder[entry] = at
                    return True
        return False

    for at, slot in enumerate(slots):
        if not slot.pool:
            holder[slot.candidates[0]] = at
        elif not fill(at, set()):
            cause = "the pools overlap too much to fill the exam without a question twice"
            raise ExamgenError(cause, exam.path, slot.line, "pick fewer, or widen a pool")
    return sorted(holder, key=holder.__getitem__)


def printed_order(exam: Exam, chosen: Sequence[Entry], seed: str, variant: str) -> list[int]:
    order = list(range(len(chosen)))
    if exam.file.shuffle:
        lots = [fingerprint(seed, variant, "order", entry.id) for entry in chosen]
        order.sort(key=lambda at: (exam.slots[at].section, lots[at]))
    return order

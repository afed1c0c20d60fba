"""A printed paper never changes; its key may be corrected."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from examgen.errors import ExamgenError, short_path
from examgen.exams.exam import Exam
from examgen.exams.paper import Paper
from examgen.exams.seating import Sitter
from examgen.instances.model import Instance, Part


class Corrections:
    """By question and part, such as `cnn/conv1d (b)`: the variants affected."""

    def __init__(self, upgraded: bool) -> None:
        # An upgrade may reword a bundled question, which its user cannot undo.
        self.upgraded = upgraded
        self.kept: set[str] = set()  # questions whose recorded key stands for that reason
        self.changed: dict[str, list[str]] = defaultdict(list)
        self.unjudged: dict[str, list[str]] = defaultdict(list)
        self.unanswerable: dict[str, list[str]] = defaultdict(list)


def refusal(exam: Exam, cause: str, file: Path, line: int | None = None) -> ExamgenError:
    name = exam.home.name if exam.home.bundled else short_path(exam.path)
    cure = f"undo that, or, to print new papers, run `examgen freeze {shlex.quote(name)} --undo`"
    return ExamgenError(f"the exam is frozen, but {cause}", file, line, cure)


def verify_newcomers(printed: Sequence[Paper], people: Sequence[Sitter], roster: Path) -> None:
    """A changed id would give one student a second paper, and freeze that too."""
    known, listed = {paper.variant for paper in printed}, {sitter.variant for sitter in people}
    gone = [p.student for p in printed if p.student and p.variant not in listed]
    by_id, by_name = {_bare(s.id): s for s in gone}, {s.name: s for s in gone if s.name}
    for variant, late in people:
        if (
            late
            and variant not in known
            and (was := by_id.get(_bare(variant), by_name.get(late.name)))
        ):
            cause = f"the exam is frozen, but the id `{was.id}` has become `{late.id}`"
            cure = "put the printed id back; for a namesake, keep the first student's row too"
            raise ExamgenError(cause, roster, late.row, cure)


def _bare(id: str) -> str:
    return id.casefold().lstrip("0")


def verify_outline(exam: Exam, printed: Paper) -> None:
    if exam.cover != printed.cover:
        fields = printed.cover.__struct_fields__
        key = next(f for f in fields if getattr(exam.cover, f) != getattr(printed.cover, f))
        if key == "layout":
            cause = "its own templates, or a file that its LaTeX reads, have changed"
            raise refusal(exam, cause, exam.path)
        raise refusal(exam, f"its `{key}` has changed", exam.path, exam.lines.get((key,)))
    for item in sorted(printed.items, key=lambda item: item.slot):
        slot = exam.slots[item.slot] if item.slot < len(exam.slots) else None
        ids = [entry.id for entry in slot.candidates] if slot else []
        if not slot or item.instance.id not in ids or slot.section != item.section:
            cause = f"`{item.instance.id}` has been moved or removed"
            raise refusal(exam, cause, exam.path, slot.line if slot else None)
    if added := exam.slots[len(printed.items) :]:
        cause = f"`{added[0].candidates[0].id}` has been added"
        raise refusal(exam, cause, exam.path, added[0].line)


def corrected(exam: Exam, printed: Paper, now: Paper, corrections: Corrections) -> Paper:
    """The printed paper with today's answers and solutions."""
    if now.printed_name != printed.printed_name:
        cause = f"the name, seat or extra time printed for {printed.variant} has changed"
        raise refusal(exam, cause, exam.path)
    items = []
    for before, after in zip(printed.items, now.items, strict=True):
        old, new = before.instance, after.instance
        if old.printed != new.printed:
            if corrections.upgraded:
                corrections.kept.add(old.id)
                items.append(before)
                continue
            what, line = _difference(old, new)
            file = exam.banks.find(old.id).path
            error = refusal(exam, f"{what} of `{old.id}` would change on the paper", file, line)
            error.variant = printed.variant
            raise error
        parts = []
        for was, part in zip(old.parts, new.parts, strict=True):
            name = f"{old.id} ({part.label})"
            if part.options and part.kind != "true/false" and not part.letters:
                corrections.unanswerable[name].append(printed.variant)
            if any(option.unjudged for option in part.options):
                corrections.unjudged[name].append(printed.variant)
            if _key(was) != _key(part):
                corrections.changed[name].append(printed.variant)
            parts.append(replace(part, prompt=was.prompt))
        items.append(replace(after, instance=replace(new, stem=old.stem, parts=tuple(parts))))
    return replace(now, items=tuple(items), code=printed.code)


def _key(part: Part) -> tuple[object, ...]:
    return part.answer, [answer.stated_tolerances for answer in part.answers]


def _difference(old: Instance, new: Instance) -> tuple[str, int | None]:
    if old.title != new.title:
        return "the title", None
    if old.stem.content != new.stem.content:
        return "the text", next(iter(new.stem.wording.lines), None)
    if len(old.parts) != len(new.parts):
        return "the number of parts", None
    was, part = next((a, b) for a, b in zip(old.parts, new.parts, strict=True) if _differ(a, b))
    what = "the points" if was.points != part.points else "the wording, options or boxes"
    return f"{what} of part ({part.label})", next(iter(part.prompt.wording.lines), None)


def _differ(first: Part, second: Part) -> bool:
    return first.printed != second.printed

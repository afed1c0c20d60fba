"""One question exactly as one variant of an exam has it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from examgen.exams.exam import Exam
from examgen.exams.options import Options
from examgen.exams.seating import variant_name
from examgen.latex.layout import Layout
from examgen.model.instance import Instance
from examgen.questions.adapting import load_adapted
from examgen.questions.question import Question
from examgen.records import current, store
from examgen.records.moving import follow
from examgen.records.record import read_record
from examgen.support.errors import ExamgenError, suggest


class Found(NamedTuple):
    question: Question
    seed: str
    variant: str
    instance: Instance
    layout: Layout
    replay: str


def from_exam(
    name: str | Path,
    question: str | Path,
    variant: int | str | None,
    roster: str | Path | None,
    seed: int | str | None,
    spares: int | None,
    say: Callable[[str], None],
) -> Found:
    exam = Exam(name)
    for note in follow(exam.paths):
        say(note)
    id, frozen = exam.banks.locate(question).id, current.frozen_record(exam)
    made = current.assembly(exam, Options(None, roster, seed, spares), frozen, say)
    wanted = made.people[0].variant if variant is None else str(variant)
    if wanted not in made.neighbours:
        wanted = variant_name(wanted)
    if wanted not in made.neighbours and wanted.isdecimal() and not made.people[0].student:
        # A build with --variants may have gone past the file's own number.
        made = current.assembly(exam, Options(int(wanted), None, seed), frozen, say)
    if wanted not in made.neighbours:
        cure = suggest(wanted, made.neighbours, "give a student's id with --roster, or a number")
        raise ExamgenError(f"{exam.paths.name} has no variant `{variant}`", cure=cure)
    instance = made.instance(id, wanted)
    if seed is None and not frozen and (last := store.last(exam.paths)):
        built = [p for p in read_record(last).papers if p.variant == wanted]
        if any(
            i.instance.id == id and i.instance.givens != instance.givens
            for p in built
            for i in p.items
        ):
            say("The last build has other values here: its seed, roster or question differed.")
    own = current.layout_of(exam.paths, frozen) if frozen else None
    layout = Layout(*(own or (exam.cover, exam.templates, exam.paths.folder)))
    source = load_adapted(exam.banks.find(id), instance.adaptation)
    return Found(source, made.seed, wanted, instance, layout, made.replay(id, wanted))

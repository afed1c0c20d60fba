"""The papers that a command should use: frozen, last built, or drawn now."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

import examgen
from examgen import inputs
from examgen.errors import clip
from examgen.exams import frozen
from examgen.exams.assemble import Assembly, Options
from examgen.exams.exam import Exam
from examgen.exams.home import Home
from examgen.exams.paper import Cover
from examgen.exams.seating import Sitter, sitters
from examgen.exams.seed import seed_of
from examgen.records import store
from examgen.records.freezing import describe
from examgen.records.record import Envelope, Record, read_record
from examgen.workers import cores


class Chosen(NamedTuple):
    record: Record
    source: str  # for the user: "the frozen build of …"
    notes: list[str]


def now() -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S")


def frozen_record(exam: Exam) -> Record | None:
    inputs.note([exam.home.frozen])
    return read_record(exam.home.frozen) if exam.home.frozen.exists() else None


def assembly(
    exam: Exam, options: Options, printed: Record | None, say: Callable[[str], None]
) -> Assembly:
    """What `build` makes with these options, given the exam's frozen record."""
    if printed and options == Options() and exam.roster and not exam.roster.exists():
        inputs.note([exam.roster])
        say(f"There is no {exam.file.roster}, so these are the students of the frozen exam.")
        return _around(printed, exam, (), options)
    people = sitters(exam, options.variants, options.roster, options.spares)
    if printed is None:
        seed = seed_of(exam, say) if options.seed is None else str(options.seed)
        return Assembly(exam, seed, people, options)
    if options.seed is not None and str(options.seed) != printed.seed:
        raise frozen.refusal(exam, "another seed is asked for", exam.home.frozen)
    if options.variants is None and not people[0].student:
        # The frozen build may have had its own --roster; only a larger `variants:` adds papers.
        numbered = not printed.papers[0].student and exam.file.variants
        people = [s for s in people if numbered or not s.variant.isdecimal()]
    frozen.verify_newcomers(printed.papers, people, Path(options.roster or exam.roster or ""))
    return _around(printed, exam, people, options)


def _around(printed: Record, exam: Exam, people: Sequence[Sitter], options: Options) -> Assembly:
    planned = dict(enumerate(map(set, printed.plan.slots))) if printed.plan else None
    upgraded = printed.made_by != examgen.__version__
    return Assembly(exam, printed.seed, people, options, printed.papers, planned, upgraded)


def papers_of(exam: str | Path | Exam, options: Options = Options()) -> Chosen:  # noqa: B008
    """The frozen build with its keys corrected, else the last; with options or neither, a draw."""
    exam = exam if isinstance(exam, Exam) else Exam(exam)
    printed, notes = frozen_record(exam), list[str]()
    if printed and options == Options():
        made = _around(printed, exam, (), options)
        record = replace(printed, papers=tuple(made.papers(cores())))
        source = describe(Envelope.read(exam.home.frozen)).replace("the", "the frozen", 1)
        return Chosen(record, source, remarks(made))
    if options == Options() and (path := store.last(exam.home)):
        source = describe(Envelope.read(path)).replace("the build", "the last build,", 1)
        return Chosen(read_record(path), source, [])
    made = assembly(exam, options, printed, notes.append)
    papers = tuple(made.papers(cores()))
    record = Record(exam.home.name, now(), made.seed, papers, templates=exam.templates)
    source = "the frozen build and these options" if printed else "a fresh draw"
    return Chosen(record, source, notes + remarks(made))


def with_current_keys(exam: Exam, record: Record) -> Chosen:
    """These recorded papers with today's keys."""
    made = _around(record, exam, (), Options())
    corrected = replace(record, papers=tuple(made.papers(cores())))
    return Chosen(corrected, f"the build of {record.built}", remarks(made))


def layout_of(home: Home, record: Record) -> tuple[Cover, dict[str, str], Path]:
    """The cover, templates and folder that the recorded papers are typeset with."""
    return record.papers[0].cover, record.templates, home.folder


def remarks(made: Assembly) -> list[str]:
    """What the instructor should hear of, once the papers are made."""
    notes = []
    for name, variants in made.corrections.changed.items():
        notes.append(
            f"The answer to {name} has changed since the freeze for: {', '.join(variants)}"
        )
    for name, variants in made.corrections.unanswerable.items():
        notes.append(f"No printed option of {name} is right for: {', '.join(variants)}")
    for name, variants in made.corrections.unjudged.items():
        notes.append(
            f"Some printed options of {name} hold values from before the correction, so they keep"
            f" their old marks; judge them yourself for: {', '.join(variants)}"
        )
    if kept := ", ".join(sorted(made.corrections.kept)):
        notes.append(
            f"These have changed since the freeze, so they and their keys stay as printed: {kept}"
        )
    if made.narrow:
        names = clip(", ".join(sorted(made.narrow)), 600)
        notes.append(f"Too few different answers to keep all neighbours apart: {names}")
    return notes

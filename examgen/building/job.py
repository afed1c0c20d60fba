"""A build that has work to do."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import msgspec

from examgen import inputs
from examgen.building.build import Built, Memo, Progress
from examgen.errors import ExamgenError
from examgen.exams.exam import Exam
from examgen.exams.home import Home
from examgen.output import OutputFolder
from examgen.typeset.layout import Layout
from examgen.typeset.press import Press
from examgen.workers import cores

if TYPE_CHECKING:
    from examgen.building.edition import Edition


def run_build(
    home: Home,
    options: tuple[Any, ...],
    request: str,
    output: OutputFolder,
    last: Memo,
    jobs: int | None,
    progress: Progress | None,
) -> Built:
    if jobs is not None and jobs < 1:
        raise ExamgenError(f"cannot work with {jobs} jobs", cure="give 1 or more")
    with _seldom_collecting(), inputs.watching() as read:
        exam = Exam(home)
        try:
            layout = Layout(exam.cover, exam.templates, home.folder)
        except ExamgenError as error:
            raise error.at(exam.path, exam.lines.get(("language",))) from None
        with Press(layout, output.scratch, jobs or cores()) as press:
            press.warm_up()
            # Only now, so that TeX starts up while Python does.
            from examgen.building.edition import Edition

            edition = Edition(exam, options, press, output, last, jobs or cores(), progress)
            built = edition.make()
        inputs.note_modules()
    return _publish(edition, built, Memo(request, read, last.read_by_tex | press.read))


def _publish(edition: "Edition", built: Built, memo: Memo) -> Built:
    from examgen.records import store

    home, output = edition.exam.home, edition.output
    # The record comes first: no paper may exist whose key could not be recovered.
    record = store.save(home, edition.record)
    edition.freeze_latecomers()
    memo.read_by_tex = {path: inputs.stamp(path) for path in memo.read_by_tex} | edition.press.read
    memo.built, memo.stacks = built, edition.shelf.stacks
    memo.positions = edition.positions.seen
    pointer = home.store / "last"
    memo.read |= {str(record): inputs.stamp(str(record))}
    memo.read[str(pointer)] = inputs.stamp_of(record.name.encode())
    output.publish(memo)
    store.mark_last(home, record)
    notes = [*edition.first_time, *built.notes]
    if output.set_aside:
        notes.append(
            f"The list of earlier files was damaged, so they were moved to {output.set_aside}"
        )
    return msgspec.structs.replace(built, notes=tuple(notes))


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Papers hold no cycles, so the collector would only walk them again and again."""
    before = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)

"""A build that has work to do."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec

from examgen import inputs
from examgen.building.build import Built, Memo, Progress
from examgen.errors import ExamgenError
from examgen.exams.exam import Exam
from examgen.exams.home import Home
from examgen.exams.options import Options
from examgen.output import OutputFolder
from examgen.records.moving import follow, note_identity
from examgen.typeset.layout import Layout
from examgen.typeset.press import Press
from examgen.workers import cores

if TYPE_CHECKING:
    from examgen.building.edition import Edition
    from examgen.records.record import Record


def run_build(
    home: Home,
    options: Options,
    request: str,
    output: OutputFolder,
    last: Memo,
    jobs: int | None,
    progress: Progress | None,
) -> Built:
    if jobs is not None and jobs < 1:
        raise ExamgenError(f"cannot work with {jobs} jobs", cure="give 1 or more")
    moved = follow(home)
    with _seldom_collecting(), inputs.watching() as read:
        exam = Exam(home)
        frozen, layout = _frozen_and_layout(exam)
        with Press(layout, output.scratch, jobs or cores()) as press:
            press.warm_up()
            # Imported here, so that TeX starts while Python is still loading these modules.
            from examgen.building.edition import Edition

            edition = Edition(exam, options, frozen, press, output, last, jobs or cores(), progress)
            edition.first_time += moved
            built = edition.make()
        inputs.note_modules()
    return _publish(edition, built, Memo(request, read, last.read_by_tex | press.read))


def _frozen_and_layout(exam: Exam) -> tuple["Record | None", Layout]:
    inputs.note([exam.home.frozen])
    if exam.home.frozen.exists():
        from examgen.records.current import layout_of
        from examgen.records.record import read_record

        frozen = read_record(exam.home.frozen)
        return frozen, Layout(*layout_of(exam.home, frozen))
    try:
        layout = Layout(exam.cover, exam.templates, exam.home.folder)
    except ExamgenError as error:
        raise error.at(exam.path, exam.lines.get(("language",))) from None
    layout.refuses_stray_text = True
    return None, layout


def _publish(edition: "Edition", built: Built, memo: Memo) -> Built:
    from examgen.records import store

    home, output = edition.exam.home, edition.output
    # The record is saved first, so that the key of every published paper can be recovered.
    record = store.save(home, edition.record)
    note_identity(home)
    edition.freeze_latecomers()
    memo.read_by_tex = {path: inputs.stamp(path) for path in memo.read_by_tex} | edition.press.read
    memo.built, memo.stacks = built, edition.shelf.stacks
    memo.positions = edition.positions.seen
    pointer = home.store / "last"
    memo.read |= {str(record): inputs.stamp(str(record))}
    memo.read[str(pointer)] = inputs.stamp_of(record.name.encode())
    output.publish(memo)
    store.mark_last(home, record)
    warning = edition.warning
    notes = (*filter(None, [warning]), *edition.first_time, *built.notes, *output.remarks)
    return msgspec.structs.replace(built, notes=notes, warning=warning)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Collect garbage less often: papers hold no reference cycles, so it would only cost time."""
    before = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)

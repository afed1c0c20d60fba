"""Finds what was edited between building an exam and freezing it.

Papers are often frozen late, and such edits must not stop the frozen papers from being used.
"""

from contextlib import suppress

from msgspec.structs import replace

from examgen.exams import frozen_checks
from examgen.exams.exam import Exam
from examgen.exams.paths import ExamPaths
from examgen.exams.recorded import Corrections, Edits
from examgen.exams.seating import examinees
from examgen.exams.sources import source_digest
from examgen.instances.imports import forget_changed
from examgen.records import current, store
from examgen.records.record import Record, read_record
from examgen.support.errors import ExamgenError
from examgen.support.workers import Workers


def edits_since(paths: ExamPaths, record: Record) -> Edits:
    record = replace(record, edits=Edits())
    try:
        exam = Exam(paths)
    except ExamgenError:
        return Edits()  # the next command reports this fault
    try:
        current.verify_outline(exam, record)
    except ExamgenError:
        record = replace(record, edits=Edits(exam=True))
    return Edits(_questions(exam, record), record.edits.exam, _roster(exam, record))


def _questions(exam: Exam, record: Record) -> dict[str, str]:
    """The questions whose files no longer make the recorded papers."""
    forget_changed()
    corrections = Corrections(exam, record.seed, current.recorded(exam, record, strict=True))
    edited = {}
    for id in sorted({item.instance.id for paper in record.papers for item in paper.items}):
        papers = [
            replace(paper, items=tuple(item for item in paper.items if item.instance.id == id))
            for paper in record.papers
        ]
        with suppress(ExamgenError), Workers() as workers:
            digest = source_digest(exam.banks.find(id))
            if digest != record.sources.get(id):
                try:
                    corrections.apply(papers, workers)
                except ExamgenError:
                    edited[id] = digest
    return edited


def _roster(exam: Exam, record: Record) -> bool:
    """Whether a student's name differs in the exam's roster or in the roster of the last build."""
    students = []
    with suppress(ExamgenError):
        students += [examinee.student for examinee in examinees(exam, None, None, None)]
    with suppress(ExamgenError):
        if last := store.last(exam.paths):
            students += [paper.student for paper in read_record(last).papers]
    papers = {paper.variant: paper for paper in record.papers}
    return any(
        frozen_checks.renamed(papers[student.id], replace(papers[student.id], student=student))
        for student in students
        if student and student.id in papers
    )

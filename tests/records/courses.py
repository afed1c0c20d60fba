"""Small exams for the tests of records."""

from pathlib import Path

from msgspec.structs import replace

import examgen
from examgen.exams.options import Options
from examgen.exams.paths import ExamPaths
from examgen.records import store
from examgen.records.current import papers_of
from examgen.records.record import pack, read_record
from support import source, write

BODY = "Take @{a} and @{b}.\n## Part (2 points)\nWhat is their sum?\n### Answer: `s`"
DRAW = "a, b = draw.integer(10, 13), draw.integer(20, 23)"
ADD = source(BODY, DRAW, "s = a + b")
WRONG = source(BODY, DRAW, "s = a - b")


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def roster(ids, seats=None):
    rows = [f"{id},N{id}" + (f",{seats[at]}" if seats else "") for at, id in enumerate(ids)]
    write(Path("class.csv"), "\n".join(["id,name" + ",seat" * bool(seats), *rows]))


def record(path="exam.yaml", **options):
    """Draw and record the papers as `build` does, without TeX."""
    chosen = papers_of(path, Options(**{"spares": 0, **options}))
    paths = ExamPaths.of(path)
    store.mark_last(paths, store.save(paths, pack(chosen.record)))
    return {paper.variant: paper for paper in chosen.record.papers}


def freeze(path="exam.yaml"):
    papers = record(path)
    examgen.freeze(path)
    return papers


def instances(path="exam.yaml"):
    return [paper.items[0].instance for paper in papers_of(path).record.papers]


def as_if_released(change=lambda instance: instance, path="exam.frozen.json"):
    """Make the frozen file like one of version 0.1.0, which said nothing of its source files."""
    old = read_record(Path(path))
    papers = tuple(
        replace(p, items=tuple(replace(i, instance=change(i.instance)) for i in p.items))
        for p in old.papers
    )
    old = replace(old, papers=papers, made_by="0.1.0", sources={}, own_files={}, draws=None)
    Path(path).write_bytes(pack(old).dumps())

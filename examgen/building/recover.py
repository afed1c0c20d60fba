"""A paper and its key again, even where its questions are gone."""

from contextlib import suppress
from pathlib import Path

from examgen.errors import ExamgenError
from examgen.exams.home import Home
from examgen.output import output_folder
from examgen.records import store
from examgen.records.current import papers_of
from examgen.records.record import Envelope, Record, read_record
from examgen.typeset.layout import Layout
from examgen.typeset.pages import Pages
from examgen.typeset.pdf import Binder
from examgen.typeset.press import Press, Run


def recover(exam: str | Path, code: str, *, out: str | Path | None = None) -> Path:
    """Write paper.pdf and key.pdf for the paper with this code, and return their folder."""
    home, code = Home.of(exam), store.normal_code(code)
    record = _record(exam, home, code)
    paper = next(paper for paper in record.papers if paper.code == code)
    layout = Layout(paper.cover, record.templates, home.folder)
    layout.need(package for item in paper.items for package in item.instance.packages)
    pages = Pages(layout)
    folder = Path("build", f"{home.name}-{code}") if out is None else Path(out)
    with output_folder(folder, "recover") as output, Press(layout, output.scratch, 2) as press:

        def write(run: Run) -> None:
            with Binder() as binder:
                for document, _, extract in run:
                    binder.write(output.stage(document.name), [extract])

        press.on_run = write
        plan = None if paper.large_print else record.plan
        press.add([pages.paper(paper, plan, "paper.pdf")], keys=False)
        press.add([pages.key(paper, "key.pdf")], keys=True)
        press.finish()
        output.publish()
    return folder


def _record(exam: str | Path, home: Home, code: str) -> Record:
    if home.frozen.exists() and code in Envelope.read(home.frozen).codes.values():
        with suppress(ExamgenError):
            return papers_of(exam).record  # with any correction that no build has seen yet
        if not any(code in envelope.codes.values() for _, envelope in store.builds(home)):
            return read_record(home.frozen)
    return read_record(store.with_code(home, code)[0][0])

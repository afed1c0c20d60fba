"""Each paper and key as a LaTeX source that compiles by itself."""

import re
from dataclasses import replace

from examgen.exams.own_files import used_files
from examgen.exports.lms.tasks import Package
from examgen.latex.document import Document
from examgen.latex.document_writer import DocumentWriter
from examgen.latex.layout import Layout
from examgen.records.record import Record

_STEPS = re.compile(r"^\\eg(?:stem|questions|evenpages)\b|^\\begin\{egkeyed\}", re.MULTILINE)


def sources(record: Record, layout: Layout) -> Package:
    """Papers and keys go in two folders, so that a key's image never lies beside a paper."""
    papers = record.papers
    layout.need(name for paper in papers for item in paper.items for name in item.instance.packages)
    pages, files = DocumentWriter(layout), dict[str, bytes]()
    needs_lua = False
    for paper in papers:
        for document in (pages.paper(paper, record.plan_of(paper)), pages.key(paper)):
            source = _readable(layout, document)
            needs_lua |= source.startswith("% !TeX program")
            files[document.name.removesuffix(".pdf") + ".tex"] = source.encode()
            folder = document.name.partition("/")[0]
            files |= {f"{folder}/{file.name}": file.data for file in document.files}
            files |= {
                f"{folder}/{n}": data for n, data in used_files(source, layout.folder).items()
            }
    note = "Sources that begin with `% !TeX program = lualatex` must be compiled with lualatex."
    return Package(files, [note] * needs_lua)


def _readable(layout: Layout, document: Document) -> str:
    """The source with a heading comment over each question and a gap between its parts."""

    def banner(found: re.Match[str]) -> str:
        return f"%\n% {'=' * 30} Question {int(found[1]) + 1} {'=' * 30}\n"

    body = re.sub(r"(?m)^\\egat\{(\d+)\}%?\n", banner, document.body)
    head, begin, rest = layout.standalone(replace(document, body=body)).partition(
        "\\begin{document}"
    )
    # A blank line would end a paragraph, so each gap is an empty comment.
    rest = _STEPS.sub(r"%\n\g<0>", re.sub(r"(?m)^%\n(?!% =)", "", rest))
    return head + begin + rest

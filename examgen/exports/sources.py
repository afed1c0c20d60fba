"""Each paper and key as a LaTeX source that compiles by itself."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from examgen import limits
from examgen.exams.paper import Paper
from examgen.exams.plan import Plan
from examgen.exports.tasks import Package
from examgen.files import read_bytes
from examgen.typeset.document import Document
from examgen.typeset.layout import Layout
from examgen.typeset.pages import Pages

_USES = re.compile(
    r"\\(?:usepackage|RequirePackage|input|include|includegraphics) *(?:\[[^]]*\])? *\{([^{}]+)\}"
)
_ENDINGS = ("", ".sty", ".tex", ".pdf", ".png", ".jpg", ".jpeg")
_STEPS = re.compile(r"^\\eg(?:stem|questions|evenpages)\b|^\\begin\{egkeyed\}", re.MULTILINE)


def sources(papers: Sequence[Paper], plan: Plan | None, layout: Layout) -> Package:
    """Papers and keys go in two folders, so that a key's image never lies beside a paper."""
    layout.need(name for paper in papers for item in paper.items for name in item.instance.packages)
    pages, files = Pages(layout), dict[str, bytes]()
    needs_lua = False
    for paper in papers:
        for document in (pages.paper(paper, None if paper.large_print else plan), pages.key(paper)):
            source = _readable(layout, document)
            needs_lua |= source.startswith("% !TeX program")
            files[document.name.removesuffix(".pdf") + ".tex"] = source.encode()
            folder = document.name.partition("/")[0]
            files |= {f"{folder}/{file.name}": file.data for file in document.files}
            _add_own_files(source, layout.folder, folder, files)
    note = "Sources that begin with `% !TeX program = lualatex` need it for their other scripts."
    return Package(files, [note] * needs_lua)


def _readable(layout: Layout, document: Document) -> str:
    """With a banner over each question, air between parts, and no line that says nothing."""

    def banner(found: re.Match[str]) -> str:
        return f"%\n% {'=' * 30} Question {int(found[1]) + 1} {'=' * 30}\n"

    body = re.sub(r"(?m)^\\egat\{(\d+)\}%?\n", banner, document.body)
    head, begin, rest = layout.standalone(replace(document, body=body)).partition(
        "\\begin{document}"
    )
    # A blank line would end a paragraph, so the air is made of comments.
    rest = _STEPS.sub(r"%\n\g<0>", re.sub(r"(?m)^%\n(?!% =)", "", rest))
    return head + begin + rest


def _add_own_files(source: str, home: Path, folder: str, files: dict[str, bytes]) -> None:
    """The styles, inputs and logos that TeX would find beside the exam file."""
    for name in {name.strip() for found in _USES.findall(source) for name in found.split(",")}:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            continue
        places = ((base, name + end) for base in (home / "templates", home) for end in _ENDINGS)
        base, found = next(((b, n) for b, n in places if (b / n).is_file()), (home, ""))
        if found and f"{folder}/{found}" not in files:
            data = files[f"{folder}/{found}"] = read_bytes(base / found, limits.IMAGE_BYTES)
            if found.endswith((".sty", ".tex")):
                _add_own_files(data.decode(errors="replace"), home, folder, files)

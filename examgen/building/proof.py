"""Single questions through TeX, as students and as graders see them."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from examgen.building.blame import blame
from examgen.exams.own_files import own_templates
from examgen.exams.paper import Cover, Item, Paper
from examgen.instances.model import Instance
from examgen.questions.model import Question
from examgen.typeset.document import Document
from examgen.typeset.faults import TexFault
from examgen.typeset.layout import Layout
from examgen.typeset.pages import Pages
from examgen.typeset.pdf import Binder, Extract
from examgen.typeset.press import Press
from examgen.workers import cores

Proof = tuple[Question, str, Instance]  # the string names the variant


def nearby_layout(title: str = "") -> Layout:
    """With the working folder's own templates, for work without an exam file."""
    return Layout(Cover(title), own_templates(Path.cwd()))


def typeset_proofs(
    proofs: Sequence[Proof],
    replay: Callable[[str, str], str],
    target: Path | None = None,
    layout: Layout | None = None,
    keys: bool = True,
) -> None:
    """Each question and then its key, in one PDF. Without a target, only see that they compile.

    Raises `TexFault`. `replay` makes the `show` command from a question's id and a variant.
    """
    layout = layout or nearby_layout()
    layout.need(package for question, _, _ in proofs for package in question.packages)
    pages, found = Pages(layout), dict[str, Extract]()

    with tempfile.TemporaryDirectory() as scratch, Press(layout, Path(scratch), cores()) as press:
        press.on_run = lambda run: found.update((d.name, extract) for d, _, extract in run)
        order: list[Document] = []
        try:
            for at, (question, variant, instance) in enumerate(proofs):
                paper = Paper(variant, layout.cover, (Item(0, 0, instance),))
                pages.running = pages.views.inline(f"`{question.id}`")
                order.append(pages.sheet(paper, f"{at}"))
                press.add(order[-1:], keys=False)
                if keys:
                    order.append(pages.key(paper, f"{at} key"))
                    press.add(order[-1:], keys=True)
            press.finish()
        except TexFault as fault:
            raise blame(fault, layout, {q.id: q for q, _, _ in proofs}, replay) from None
        if target:
            target.parent.mkdir(parents=True, exist_ok=True)
            with Binder() as binder:
                binder.write(target, [found[document.name] for document in order])

"""How tall the parts of an exam can be, measured by TeX on a few draws."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from examgen.latex import part_sizes
from examgen.latex.document import Document, images
from examgen.latex.document_writer import DocumentWriter, natural_box
from examgen.latex.tex_process import Report
from examgen.model.paper import Item, Paper
from examgen.model.parts import Part
from examgen.text.model import Text

_TALLEST = 3  # TeX measures this many of the draws in which a part looks tallest.


@dataclass
class Size:
    """The largest size of one part among the draws that were measured."""

    part: Part
    box: tuple[float, float]
    stem: float = 0.0
    prompt: float = 0.0
    answer: float = 0.0
    text_is_drawn: bool = False  # so a draw that was not measured might take a line more
    text_varies: bool = False
    answer_varies: bool = False

    def include(self, heights: Sequence[float]) -> None:
        stem, prompt, answer = heights
        if self.answer:
            self.text_varies |= abs(stem + prompt - self.stem - self.prompt) > 1
            self.answer_varies |= abs(answer - self.answer) > 1
        self.stem, self.prompt = max(self.stem, stem), max(self.prompt, prompt)
        self.answer = max(self.answer, answer)


Sizes = dict[tuple[int, str], list[Size]]  # by slot and id
Sample = tuple[str, Item]  # with its variant


def tallest(samples: Iterable[Sample]) -> list[Sample]:
    """The draws worth measuring: for each part, those that look tallest, and the shortest."""
    guesses: dict[tuple[object, ...], dict[float, tuple[int, Sample]]] = {}
    for sample in samples:
        item = sample[1]
        for key, texts in _blocks(item):
            lines, length = sum(map(_lines, texts)), sum(map(_length, texts))
            best = guesses.setdefault((item.slot, item.instance.id, *key), {})
            if lines not in best or length > best[lines][0]:
                best[lines] = length, sample
    chosen = {
        id(best[lines][1]): best[lines][1]
        for best in guesses.values()
        for lines in (*sorted(best)[-_TALLEST:], min(best))
    }
    return list(chosen.values())


def _blocks(item: Item) -> Iterator[tuple[tuple[int, str], list[Text]]]:
    for at, part in enumerate(item.instance.parts):
        yield (at, "text"), [part.prompt] if at else [item.instance.stem, part.prompt]
        # A box has no text of its own, but each one takes room.
        yield (at, "answer"), [o.text for o in part.options] + [part.prompt] * len(part.answers[1:])


def _length(text: Text) -> int:
    return len(text.wording.source) + sum(len(value.tex or value.plain) for value in text.values)


def _lines(text: Text) -> float:
    source = text.wording.source
    lines = 1.0 + _length(text) // 80 + source.count("\n")
    for value in text.values:
        lines += value.tex.count("\\\\") + 0.3 * (r"\frac" in value.tex)
        if value.figure:
            lines += value.figure.height // 7 / 2
        if value.image:
            lines += len(value.image.file.data) // 1000  # only to tell one image from another
    return lines


def measuring(
    pages: DocumentWriter, samples: Sequence[Sample], everyone: Sequence[Sample]
) -> tuple[Document, Sizes]:
    """A document that only measures these draws, and the sizes for it to fill in."""
    sizes: Sizes = {}
    first: dict[int, int] = {}
    for _, item in everyone:
        first[item.section] = min(item.slot, first.get(item.section, item.slot))
        parts = item.instance.parts
        known = sizes.setdefault(
            (item.slot, item.instance.id), [Size(p, (0.0, 0.0)) for p in parts]
        )
        for size, part in zip(known, parts, strict=True):
            box = natural_box(part)
            texts = (part.prompt, item.instance.stem) if part is parts[0] else (part.prompt,)
            size.text_is_drawn |= any(text.values for text in texts)
            size.box = max(size.box[0], box[0]), max(size.box[1], box[1])
            size.part = max(size.part, part, key=part_sizes.working_space)
    out = []
    for at, (variant, item) in enumerate(samples):
        heading = pages.heading(item.section) if first[item.section] == item.slot else None
        view = pages.views.question(variant, item.slot + 1, item.instance, heading, key=False)
        out.append(rf"\egat{{{at}}}")
        for index, size in enumerate(sizes[item.slot, item.instance.id]):
            out += [pages.part(view, index, size.box), rf"\egmeasured{{{at} {index}}}"]
    body = "\n".join([*out, r"\csname eg@say\endcsname{pages 0}", ""])
    files = images((item.instance for _, item in samples), body)
    return Document("", body, [(v, item.instance) for v, item in samples], files), sizes


def include(sizes: Sizes, items: Sequence[Item], report: Report) -> None:
    for (at, index), heights in report.sizes.items():
        sizes[items[at].slot, items[at].instance.id][index].include(heights)


def samples_of(papers: Iterable[Paper]) -> list[Sample]:
    return [(paper.variant, item) for paper in papers for item in paper.items]

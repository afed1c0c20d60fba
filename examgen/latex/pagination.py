"""One plan of the pages for all papers, and the test that a typeset paper kept to it."""

import hashlib
import math
from dataclasses import dataclass
from itertools import groupby

from examgen.latex import part_sizes
from examgen.latex.faults import TexFault
from examgen.latex.measuring import Size, Sizes
from examgen.latex.page_style import CM, PageStyle
from examgen.latex.tex_process import Report
from examgen.model.page_plan import Frame, Placing, Plan
from examgen.model.paper import Paper

_MOST_EXTRA = 3 * CM  # the most of a page's spare room that one part gets
_SQUEEZE = 0.35  # the share of unrequested working space that may go, to save a page


@dataclass
class _Block:
    size: Size
    text: float  # with room for a longer draw
    space: float
    answer: float
    page: int = 0
    extra: float = 0.0

    @property
    def height(self) -> float:
        return self.text + self.space + self.answer + self.extra

    @property
    def spare_space(self) -> float:
        part = self.size.part
        return 0.0 if part.space is not None else part_sizes.working_space(part) * _SQUEEZE

    def frame(self) -> Frame:
        # A written part's box is its working space, so it takes whatever is spare.
        grown = self.extra * (part_sizes.works_in_box(self.size.part))
        width, height = self.size.box
        box = width, _down(height + grown)
        return Frame(self.page, _down(self.height), _down(self.answer + grown) + 0.01, box)


@dataclass
class _Question:
    blocks: list[_Block]
    stem_pages: int  # the pages that its opening text takes before the first part
    page: int = 0

    @property
    def height(self) -> float:
        return sum(block.height for block in self.blocks)

    @property
    def least(self) -> float:
        return sum(block.height - block.spare_space for block in self.blocks)


def _down(length: float) -> float:
    return math.floor(length * 100) / 100


def make_plan(source: str, sizes: Sizes, page_height: float) -> Plan:
    room_on_page = page_height - 1
    questions = {
        key: _question(key[1], parts, room_on_page) for key, parts in sorted(sizes.items())
    }
    slots = [
        {id: questions[slot, id] for slot, id in keys}
        for _, keys in groupby(questions, key=lambda key: key[0])
    ]
    pages = _PageFiller(room_on_page)
    for slot in slots:
        pages.place(list(slot.values()))
    pages.turn()
    placings = tuple(
        {id: Placing(q.page, tuple(b.frame() for b in q.blocks)) for id, q in slot.items()}
        for slot in slots
    )
    return Plan(source, placings, pages.number - 1)


def _question(id: str, sizes: list[Size], page_height: float) -> _Question:
    blocks, stem_pages = [], 0
    for size in sizes:
        part = size.part
        space = 0.0 if part_sizes.works_in_box(part) else part_sizes.working_space(part)
        # Working space that nobody asked for absorbs a longer draw by itself.
        absorbs = part.space is None and space >= PageStyle.line * 2
        lines = size.text_varies or (size.text_is_drawn and not absorbs)
        slack = lines * PageStyle.line + 1
        answer = size.answer + 1 + PageStyle.line * size.answer_varies
        block = _Block(size, size.stem + size.prompt + slack, space, answer)
        if block.height - block.spare_space > page_height and size.stem:
            stem_pages = math.ceil(size.stem / (page_height * 0.92))
            block.text -= size.stem
        if block.height - block.spare_space - slack > page_height:
            over = (block.height - block.spare_space - slack - page_height) / CM
            fault = TexFault(
                f"part ({part.label}) of `{id}` is {over:.1f} cm taller than a page",
                line=next(iter(part.prompt.wording.lines), None),
                cure="ask for less space, or move long text above the first part",
            )
            fault.question = id
            raise fault
        block.text -= max(0.0, block.height - block.spare_space - page_height)
        blocks.append(block)
    return _Question(blocks, stem_pages)


class _PageFiller:
    """Fills pages in order. The questions of a pool share one place, and count as one row."""

    def __init__(self, height: float, number: int = 1) -> None:
        self.height, self.number = height, number
        self.rows: list[list[list[_Block]]] = []

    @property
    def left(self) -> float:
        """The height that is still free if all working spaces are made as small as allowed."""
        return self.height - sum(map(_least, self.rows))

    def place(self, pool: list[_Question]) -> None:
        least = max(math.inf if q.stem_pages else q.least for q in pool)
        if least <= self.height:
            self._add([q.blocks for q in pool])
            for question in pool:
                question.page = self.number
        elif len(pool) == 1:
            self._spread(pool[0])
        else:
            self.turn()
            ends = []
            for question in pool:
                own = _PageFiller(self.height, self.number)
                own.place([question])
                own.turn()
                ends.append(own.number)
            self.number = max(ends)

    def _spread(self, question: _Question) -> None:
        if question.stem_pages or self.left < self.height * 0.45:
            self.turn()
        question.page = self.number
        self.number += question.stem_pages
        for block in question.blocks:
            self._add([[block]])
        if not question.stem_pages:
            question.page = question.blocks[0].page

    def _add(self, row: list[list[_Block]]) -> None:
        if _least(row) > self.left:
            self.turn()
        self.rows.append(row)
        for blocks in row:
            for block in blocks:
                block.page = self.number

    def turn(self) -> None:
        """Grow or shrink the working spaces until they fill this page, and start the next."""
        if not self.rows:
            return
        wanted = [max(sum(b.height for b in blocks) for blocks in row) for row in self.rows]
        spare = self.height - sum(wanted)
        if spare < 0:
            gives = [want - _least(row) for want, row in zip(wanted, self.rows, strict=True)]
            changes = [spare * give / sum(gives) for give in gives]
        else:
            growing = [max(sum(map(_can_grow, blocks)) for blocks in row) for row in self.rows]
            changes = [count * min(spare / max(sum(growing), 1), _MOST_EXTRA) for count in growing]
        for row, want, change in zip(self.rows, wanted, changes, strict=True):
            for blocks in row:
                _resize(blocks, want + change)
        self.rows, self.number = [], self.number + 1


def _least(row: list[list[_Block]]) -> float:
    return max(sum(block.height - block.spare_space for block in blocks) for blocks in row)


def _can_grow(block: _Block) -> bool:
    return part_sizes.working_space(block.size.part) > 0 and not block.size.part.options


def _resize(blocks: list[_Block], height: float) -> None:
    change = height - sum(block.height for block in blocks)
    weights = [block.spare_space if change < 0 else float(_can_grow(block)) for block in blocks]
    if sum(weights):
        for block, weight in zip(blocks, weights, strict=True):
            block.extra = change * weight / sum(weights)
    else:
        blocks[-1].answer += change  # under the options, where it looks like a margin


def overflowing(paper: Paper, plan: Plan, report: Report, page_height: float) -> list[str]:
    """The questions that, as typeset on this paper, did not fit their room."""
    ids = []
    for (at, index), (stem, prompt, answer) in report.sizes.items():
        item = paper.items[at]
        placing, part = plan.slots[item.slot][item.instance.id], item.instance.parts[index]
        frame = placing.frames[index]
        if index == 0 and frame.page != placing.page:
            stem = 0.0 if stem <= (frame.page - placing.page) * page_height else math.inf
        least = 0.0
        if not part_sizes.works_in_box(part):
            least = part_sizes.working_space(part) / 4 if part.space is None else part.space
        # Options may run a little into the gap under them; text may not run into them.
        if stem + prompt + least > frame.height - frame.answer + 0.5 or answer > frame.answer + 6:
            ids.append(item.instance.id)
    return ids


class Positions:
    """Where TeX really put each answer, compared between papers and from build to build."""

    def __init__(self, earlier: dict[str, tuple[int, int]]) -> None:
        self.seen: dict[str, tuple[int, int]] = {}
        self._earlier, self._prefix = earlier, ""

    def follow(self, setting: object) -> None:
        """Forget all positions, except those that an earlier build found with the same layout."""
        self._prefix = hashlib.sha256(repr(setting).encode()).hexdigest()[:8]
        self.seen = {k: v for k, v in self._earlier.items() if k.startswith(self._prefix)}

    def misplaced(self, paper: Paper, report: Report) -> list[str]:
        """The questions that lie elsewhere than on an earlier paper."""
        places = [
            (item.instance.id, f"{item.slot} {item.instance.id} {index}", box)
            for (at, index), box in report.boxes.items()
            for item in [paper.items[at]]
        ]
        places.append((paper.items[-1].instance.id, "pages", (report.pages, 0)))
        ids = []
        for id, key, (page, top) in places:
            first = self.seen.setdefault(f"{self._prefix} {key}", (page, top))
            if page != first[0] or abs(top - first[1]) > 1:
                ids.append(id)
        return ids[:1]

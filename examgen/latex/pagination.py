"""One plan of the pages for all papers, from the measured sizes of their parts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from examgen.latex import arranging, inserts, part_sizes
from examgen.latex.faults import TexFault
from examgen.latex.measuring import NAMED_OPENING, TEXT, Key, Measured, Size
from examgen.latex.page_breaks import Block, Gaps, PageBreaks, flowing_pages
from examgen.latex.page_style import CM, Density, PageStyle
from examgen.latex.paper_body import FLOWING_SPACE, OPENING, SHEET_OPENING
from examgen.model.page_plan import Frame, Placing, Plan
from examgen.model.paper import Cover
from examgen.model.parts import ValuePart

_LEAST_SHARE = 0.6  # of working space that the author did not set, where that saves a page
_BREAK, _BREAK_OF_SHORT_QUESTION = 0.1, 0.22  # as multiples of the cost of one more page


@dataclass
class _Cell:
    """One part in a row. Most rows have only one."""

    key: Key
    index: int
    frame: Frame
    above: float  # the stem, where it stands above a row of columns
    text: float  # with room for a longer draw
    answer: float  # without the box of a written answer
    in_box: bool  # whether its working space is its box


@dataclass(eq=False)
class _Row(Block):
    cells: list[_Cell] = field(default_factory=list)
    stem_of: Key | None = None  # A long opening text is a row of its own.

    def frames(self) -> Iterator[tuple[_Cell, Frame]]:
        above = max((cell.above for cell in self.cells), default=0)
        height = (
            self.fixed + self.space + self.padding + self.figures * self.repeats_figures - above
        )
        for cell in self.cells:
            frame, answer = cell.frame, cell.answer + self.padding + self.space * cell.in_box
            yield (
                cell,
                replace(
                    frame,
                    page=self.page,
                    height=_down(height),
                    answer=_down(height - cell.text if frame.width else answer) + 0.01,
                    box=(frame.box[0], _down(self.space)) if cell.in_box else frame.box,
                    repeats_figures=self.repeats_figures,
                ),
            )


_Pool = list[list[_Row]]


def _down(length: float) -> float:
    return math.floor(length * 100) / 100


class Pagination:
    """With a `budget` of pages, working space may shrink as far as that needs."""

    def __init__(self, cover: Cover, found: Measured, has_cover: bool, budget: int = 0) -> None:
        self.cover, self.found, self.style, self.budget = cover, found, found.style, budget
        self.height = self.style.text_height - 1
        pages, rest = max(found.others.get(tag, (0, 0.0)) for tag in (OPENING, NAMED_OPENING))
        own_pages = has_cover or pages > 0 or rest > 0.85 * self.height
        self._cover_pages = pages + 1 if own_pages else 0
        self._opening = 0.0 if own_pages else math.ceil(rest) + 1.0
        self._sheet_opening = math.ceil(found.others.get(SHEET_OPENING, (0, 0.0))[1]) + 1.0
        self._inserts = [self._insert_rows(number) for number in range(len(cover.inserts))]

    def plan(self, source: str) -> tuple[Plan, int]:
        """The plan, and its pages with the cover. If the budget is too small, it takes more."""
        questions, sheet = self._pools(on_sheet=False), list[_Pool]()
        left = self.budget - self._cover_pages if self.budget else None
        if self.style.layout == "answer-sheet":
            sheet = self._pools(on_sheet=True)
            sheet_breaks = PageBreaks(sheet, self.height)
            if self.budget:
                left = (self.budget - sheet_breaks.fewest_pages) // 2 * 2 - self._cover_pages
        padded = self.style.layout in ("exam", "answer-sheet")

        def is_odd(pages: int) -> bool:
            return padded and (self._cover_pages + pages) % 2 == 1

        pages, gaps = PageBreaks(questions, self.height, left).apply(1, is_odd)
        sheet_page = 0
        if sheet:
            pages += is_odd(pages)
            left = self.budget - self._cover_pages - pages if self.budget else None
            sheet_page = pages + 1
            count, more = PageBreaks(sheet, self.height, left).apply(sheet_page, lambda _: False)
            pages, gaps = pages + count, gaps | more
        rows = [row for pool in questions + sheet for rows in pool for row in rows]
        asked = sum(row.asked for row in rows)
        got = sum(min(row.space + row.beside, row.asked) for row in rows)
        plan = Plan(
            source,
            self._placings(questions, sheet, gaps),
            pages,
            self.style.density,
            round(got / asked, 2) if asked else 1.0,
            self._opening,
            tuple(
                (own[0].page, own[-1].page + max(own[-1].whole_pages - 1, 0)) if own else (0, 0)
                for own in self._inserts
            ),
            sheet_page,
            self._sheet_opening if sheet else 0,
        )
        return plan, self._cover_pages + pages

    def flowing_plan(self, source: str, orders: Sequence[Sequence[Key]]) -> tuple[Plan, int]:
        """The largest share with which papers fit the budget, if questions come in these orders."""
        papers = [[self._in_order(order, False), self._in_order(order, True)] for order in orders]

        def pages(share: float) -> int:
            most = 0
            for questions, sheet in papers:
                count = self._cover_pages + flowing_pages(questions, share, self.height)
                if sheet:
                    count += count % 2 + flowing_pages(sheet, share, self.height)
                most = max(most, count)
            return most

        share = next((n / 20 for n in range(20, 0, -1) if pages(n / 20) <= self.budget), 0.0)
        return Plan(source, (), pages(share), self.style.density, share), pages(share)

    def largest_questions(self) -> list[tuple[float, str]]:
        """Each question's least size in pages, and its id."""
        sizes = {
            key[1]: sum(
                row.height_at(0) / self.height + row.whole_pages
                for row in self.rows(key, False) + self.rows(key, True)
            )
            for key in self.found.parts
        }
        return sorted(((size, id) for id, size in sizes.items()), reverse=True)

    def _in_order(self, order: Sequence[Key], on_sheet: bool) -> list[_Row]:
        if on_sheet and self.style.layout != "answer-sheet":
            return []
        rows = [row for pool in self._before(0, on_sheet) for row in pool[0]]
        for place, key in enumerate(order, start=1):
            for row in self.rows(key, on_sheet):
                row.fixed += FLOWING_SPACE * self.style.answers_in_place
                row.beside = 0
                rows.append(row)
            rows += [row for pool in self._before(place, on_sheet) for row in pool[0]]
        return rows

    def _pools(self, on_sheet: bool) -> list[_Pool]:
        pools = self._before(0, on_sheet)
        for slot, placings in enumerate(self.found.arranged):
            pool = [self.rows((slot, id), on_sheet) for id in sorted(placings)]
            if any(cell.frame.joins for cell in pool[0][0].cells[:1]):
                # The questions of two places share a row, which must hold any of them.
                row, *others = (rows[0] for rows in pools.pop() + pool)
                pool = [[_joined(row, others)]]
            pools += [pool, *self._before(slot + 1, on_sheet)]
        return pools

    def _before(self, place: int, on_sheet: bool) -> list[_Pool]:
        """What comes before the question in this place."""
        opening = self._sheet_opening if on_sheet else self._opening
        pools = [[[_Row(opening)]]] if opening and not place else []
        for insert, rows in zip(self.cover.inserts, self._inserts, strict=False):
            if rows and insert.place == place and not on_sheet:
                pools.append([rows])
        return pools

    def _insert_rows(self, number: int) -> list[_Row]:
        if (TEXT, number) in self.found.others:
            pages, rest = self.found.others[TEXT, number]
            return [_Row(0, whole_pages=pages)] * (pages > 0) + [_Row(rest)]
        pages = len(inserts.whole_pages(self.cover, number))
        return [_Row(0, whole_pages=pages)] * (pages > 0)

    def rows(self, key: Key, on_sheet: bool) -> list[_Row]:
        """Raises `TexFault` if a part is taller than a page."""
        placing, rows = self.found.arranged[key[0]][key[1]], list[_Row]()
        sizes = (self.found.sheet if on_sheet else self.found.parts)[key]
        for index, frame in enumerate(placing.sheet if on_sheet else placing.frames):
            *stem, row = self._part_rows(key, index, frame, sizes[index], on_sheet)
            rows += [_joined(rows.pop(), [row])] if frame.joins and rows else [*stem, row]
        short = sum(row.height_at(0.8) for row in rows) <= self.height
        figures = 0.0 if on_sheet else self.found.figures.get(key, 0.0)
        for row in rows[1:]:
            row.break_cost = _BREAK_OF_SHORT_QUESTION if short else _BREAK
            if not rows[0].stem_of:
                row.figures = figures
        return rows

    def _part_rows(
        self, key: Key, index: int, frame: Frame, size: Size, on_sheet: bool
    ) -> list[_Row]:
        """The part's row, after one for its opening text if the two do not fit one page."""
        part, line = size.part, PageStyle.line
        has_answer = on_sheet or self.style.answers_in_place
        in_box = has_answer and part_sizes.works_in_box(part)
        space = 0.0 if on_sheet else arranging.working_space(part, self.style)
        # Working space that nobody asked for absorbs a longer draw by itself.
        absorbs = part.space is None and space >= line * 2 and not self.budget
        slack = 1 + line * (size.text_varies or (size.text_is_drawn and not absorbs))
        if not has_answer:
            slack = 1 + line / 4 * size.text_is_drawn  # The parts of a page share what they have.
        answer = size.answer + 1 + line * size.answer_varies * has_answer - frame.box[1] * in_box
        above = size.stem if frame.width else 0.0
        cell = _Cell(
            key, index, frame, above, size.stem - above + size.prompt + slack, answer, in_box
        )
        row = _Row(
            above + cell.text + answer,
            frame.box[1] if in_box else space,
            0.0 if self.budget else _LEAST_SHARE if part.space is None else 1.0,
            arranging.least_box(frame.box[1]) * in_box,
            self._beside(frame, size) if space else 0.0,
            grows=not part.options,
            cells=[cell],
        )
        if frame.prompt_width:
            row.fixed = size.stem + max(size.prompt + slack + self.style.gap, answer)
            row.beside = min(row.beside, max(0.0, answer - size.prompt - slack))
        rows = [row]
        if row.height_at(0) > self.height and size.stem:
            pages = math.ceil(size.stem / (self.height * 0.92))
            rows.insert(0, _Row(0, whole_pages=pages, stem_of=key))
            row.fixed -= size.stem
        if (over := row.height_at(0) - self.height) > slack:
            excess = (over - slack) / CM
            fault = TexFault(
                f"part ({part.label}) of `{key[1]}` is {excess:.1f} cm taller than a page",
                line=next(iter(part.prompt.wording.lines), None),
                cure="ask for less space, or move long text above the first part",
            )
            fault.question = key[1]
            raise fault
        row.fixed -= max(0.0, over + 1e-6)
        return rows

    def _beside(self, frame: Frame, size: Size) -> float:
        """The height of working space that the free room beside a part's boxes is worth."""
        part = size.part
        if self.style.density < Density.SIDE_BY_SIDE or not isinstance(part, ValuePart):
            return 0.0
        free = 1 - arranging.boxes_width(part, frame) / self.style.text_width
        return (size.answer - self.style.gap) * free if free > 0.25 else 0.0

    def _placings(
        self, questions: list[_Pool], sheet: list[_Pool], gaps: Gaps
    ) -> tuple[dict[str, Placing], ...]:
        slots = [dict(sorted(placings.items())) for placings in self.found.arranged]
        for pools, frames, gap in ((questions, "frames", "gap"), (sheet, "sheet", "sheet_gap")):
            for row in (row for pool in pools for rows in pool for row in rows):
                if row.stem_of:
                    slot, id = row.stem_of
                    slots[slot][id] = replace(slots[slot][id], page=row.page)
                for cell, frame in row.frames():
                    placing = slots[cell.key[0]][cell.key[1]]
                    own = list(getattr(placing, frames))
                    own[cell.index] = frame
                    changes = {frames: tuple(own), gap: gaps.get(row)}
                    placing = replace(placing, page=placing.page or row.page, **changes)
                    slots[cell.key[0]][cell.key[1]] = placing
        return tuple(slots)


def _joined(row: _Row, others: Sequence[_Row]) -> _Row:
    row.cells += [cell for other in others for cell in other.cells]
    row.asked = max(row.asked, *(other.asked for other in others))
    row.fixed = max(c.above for c in row.cells) + max(c.text + c.answer for c in row.cells)
    return row

"""Papers, keys and the sign-in list as LaTeX."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import SimpleNamespace

from examgen.escaping.escape import escape
from examgen.escaping.pylatex_calls import ruled_table
from examgen.latex import part_sizes
from examgen.latex.document import Document, images
from examgen.latex.layout import Layout
from examgen.latex.scan_marks import scan_command
from examgen.latex.views import QuestionView, Views
from examgen.model.instructions import rules_for
from examgen.model.page_plan import Frame, Placing, Plan
from examgen.model.paper import Heading, Item, Paper
from examgen.model.parts import Part

_LARGE = 0.75  # for boxes and space in large print, whose whole page is then enlarged by 1.65
_LETTER = 8  # the rough width of a unit's letter with its spacing, in points
_TABLE_COLUMNS, _LARGE_TABLE_COLUMNS = 11, 6
_BLANK_CELL = r"\rule[-8pt]{0pt}{25pt}\makebox[1.9em]{}"
_SIGN_IN_ROWS = 28
_COVER_PAGES = 16  # more than any cover has, even with a formula sheet in large print


class DocumentWriter:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.language = layout, layout.language
        self.views = Views(layout.language)
        self._points_tables = lru_cache(None)(self._tables)
        cover, say = layout.cover, self.language.say
        when = [self.language.date(cover.date), cover.time]
        when.append(say("minutes", n=cover.minutes) if cover.minutes else "")
        self.exam = SimpleNamespace(
            title=escape(cover.title),
            course=escape(cover.course),
            when=r"\enspace\textperiodcentered\enspace ".join(escape(w) for w in when if w),
            instructions=self.views.inline(cover.instructions),
        )
        self.running = ": ".join(filter(None, (self.exam.course, self.exam.title)))

    def paper(self, paper: Paper, plan: Plan | None, name: str = "") -> Document:
        """Without a plan, the parts flow down the pages as they come."""
        out = [r"\begingroup\eglarge" * paper.large_print]
        if self.layout.scan and paper.code:
            parts = sum(len(item.instance.parts) for item in paper.items)
            out.append(scan_command(paper.code, (plan.pages if plan else 3 * parts) + _COVER_PAGES))
        out.append(rf"\egbegin{{{self.running}}}{{{self._identity(paper)}}}{{}}")
        out.append(self.layout.render("cover.tex.j2", exam=self.exam, paper=self._cover(paper)))
        out += [r"\egquestions", *self._body(paper, plan)]
        out.append(r"\egevenpages\egend" + r"\endgroup" * paper.large_print)
        return _document(name or f"papers/{paper.file_stem}.pdf", out, paper)

    def sheet(self, paper: Paper, name: str) -> Document:
        """The questions alone, without a cover."""
        head = rf"\egbegin{{{self.running}}}{{{self._identity(paper)}}}{{}}"
        return _document(name, [head, *self._body(paper, None), r"\egend"], paper)

    def _body(self, paper: Paper, plan: Plan | None) -> list[str]:
        out, page = [], 1
        for at, item, view in self._questions(paper, key=False):
            placing = plan.slots[item.slot][item.instance.id] if plan else None
            if placing is None:
                out.append(r"\egkeep")
            elif placing.page != page:
                out.append(rf"\egpage{{{placing.page}}}")
            out.append(rf"\egat{{{at}}}")
            out += self._parts(at, item, view, placing, paper.large_print)
            page = placing.frames[-1].page if placing else page
        if plan:
            out.append(rf"\egpage{{{plan.pages + 1}}}")
        return out

    def _parts(
        self, at: int, item: Item, view: QuestionView, placing: Placing | None, large: bool
    ) -> Iterator[str]:
        page = placing.page if placing else 0
        for index, part in enumerate(item.instance.parts):
            tag = f"{{{at} {index}}}"
            if placing:
                frame = placing.frames[index]
                turn = frame.page if frame.page != page else 0
                if turn and index:
                    yield rf"\egpage{{{turn}}}"
                yield self.part(view, index, _box(part, frame))
                after_stem = 0 if index else turn
                yield rf"\egplanned{tag}{{{frame.height}}}{{{frame.answer:.2f}}}{{{after_stem}}}"
                page = frame.page
            else:
                width, height = natural_box(part)
                space = 0 if part_sizes.works_in_box(part) else part_sizes.working_space(part)
                if large:
                    # The unit is printed inside the box, and must leave room to write.
                    unit = _LETTER * sum(map(str.isalnum, part.unit))
                    width = min(round(width * _LARGE + unit), 220)
                    height = min(round(height * _LARGE), 300)
                    space *= _LARGE
                yield self.part(view, index, (width, height))
                yield rf"\egflowing{tag}{{{space + 4:.2f}}}"
            if index == 0 and len(view.parts) > 1:
                yield self._continued(view.number)
        yield r"\egmark{}"

    def part(self, view: QuestionView, index: int, box: tuple[float, float]) -> str:
        """A part's three boxes, of which the first part's holds the question's opening text."""
        macro, part = self.layout.macro, view.parts[index]
        heading = "" if index else macro("question.tex.j2", "heading", view)
        prompt = macro("question.tex.j2", "prompt", view, part)
        answer = macro("question.tex.j2", "answer", part, *box) if part.area is None else part.area
        gap = rf"\par\kern{self.layout.style.gap:g}pt"
        areas = rf"\egareas{{{view.number}{part.label}}}"
        return f"\\egstem\n{heading}\\egprompt{areas}\n{prompt}\\eganswer\n{answer}{gap}"

    def key(self, paper: Paper, name: str = "") -> Document:
        say = self.layout.say
        head = rf"{{{self.running}}}{{{self._identity(paper)}}}{{{say['key']}}}"
        out = [rf"\egbeginkey{head}{{{say['key_warning']}}}"]
        for at, _, view in self._questions(paper, key=True):
            out.append(r"\eggoodbreak\vskip8pt" * (at > 0) + f"\n\\egat{{{at}}}")
            out.append(self._continued(view.number) + r"\nobreak")
            out.append(self.layout.macro("key.tex.j2", "question", view) + r"\nobreak\egmark{}")
        out.append(r"\egend")
        return _document(name or f"keys/{paper.file_stem}.pdf", out, paper)

    def sign_in(self, papers: Sequence[Paper]) -> Document:
        students = [paper.student for paper in papers if paper.student]
        rows = [(escape(s.seat), escape(s.name), escape(s.id)) for s in students]
        rows += [("", "", "")] * (len(papers) - len(students))
        pages = [rows[at : at + _SIGN_IN_ROWS] for at in range(0, len(rows), _SIGN_IN_ROWS)]
        head = rf"\egbegin{{{self.running}}}{{{self.exam.when}}}{{}}" + self.long()
        body = self.layout.render("sign-in.tex.j2", pages=pages)
        return Document("sign-in.pdf", f"{head}\n{body}\\egend\n")

    def long(self) -> str:
        return rf"\eglong\def\egpagelabel#1#2{{{self.layout.page_label('page_alone')}}}"

    def _continued(self, number: int) -> str:
        return rf"\egmark{{{escape(self.language.say('continued', n=number))}}}"

    def _questions(self, paper: Paper, key: bool) -> Iterator[tuple[int, Item, QuestionView]]:
        section = None
        for at, item in enumerate(paper.items):
            heading = self.heading(item.section) if item.section != section else None
            section = item.section
            yield at, item, self.views.question(paper.variant, at + 1, item.instance, heading, key)

    def heading(self, section: int) -> Heading:
        return self.layout.cover.sections[section]

    def _identity(self, paper: Paper) -> str:
        if not paper.code:
            return escape(paper.variant)
        name = rf"\egname{{{escape(paper.student.name)}}}" if paper.student else ""
        variant = f"{self.layout.say['variant']} {escape(paper.variant)}"
        return rf"{name}{variant}\quad\textbf{{{paper.code}}}"

    def _cover(self, paper: Paper) -> SimpleNamespace:
        student, minutes, say = paper.student, paper.cover.minutes, self.language.say
        own_time = ""
        if student and student.extra_time:
            own_time = say("extra_time", n=student.extra_time)
            own_time = say("your_time", n=student.minutes(minutes)) if minutes else own_time
        points = tuple(item.instance.points for item in paper.items)
        rules = rules_for([part for item in paper.items for part in item.instance.parts])
        return SimpleNamespace(
            variant=escape(paper.variant),
            code=paper.code,
            name=escape(student.name or student.id) if student else "",
            student_id=escape(student.id) if student and student.name else "",
            seat=escape(student.seat) if student else "",
            own_time=escape(own_time),
            rules=[self.layout.say[rule] for rule in ("rule_boxes", *rules)],
            points_tables=self._points_tables(points, paper.large_print),
        )

    def _tables(self, points: tuple[float, ...], large: bool) -> list[str]:
        say, number = self.language.say, self.language.number
        columns = [(str(at), number(p)) for at, p in enumerate(points, start=1)]
        columns.append((say("total"), number(round(sum(points), 6))))
        tables, count = [], -(-len(columns) // (_LARGE_TABLE_COLUMNS if large else _TABLE_COLUMNS))
        size = -(-len(columns) // count)
        for start in range(0, len(columns), size):
            names, values = zip(*columns[start : start + size], strict=True)
            rows = [say("question"), *names], [say("points_heading"), *values]
            score = [escape(say("score")), *[_BLANK_CELL] * len(names)]
            tables.append(ruled_table([*([*map(escape, row)] for row in rows), score]))
        return tables


def natural_box(part: Part) -> tuple[float, float]:
    if part_sizes.works_in_box(part):
        return 0.0, round(part_sizes.working_space(part), 2)
    return part_sizes.box_size(part)


def _box(part: Part, frame: Frame) -> tuple[float, float]:
    return frame.box if part_sizes.works_in_box(part) or frame.box[0] else natural_box(part)


def _document(name: str, lines: list[str], paper: Paper) -> Document:
    body = "\n".join(lines) + "\n"
    instances = [item.instance for item in paper.items]
    return Document(name, body, [(paper.variant, i) for i in instances], images(instances, body))

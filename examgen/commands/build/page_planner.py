"""The plan of an exam's pages: made from a fixed sample of draws, and then kept."""

import hashlib
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from examgen.exams import pools
from examgen.exams.assemble import Assembly
from examgen.exams.exam import Exam
from examgen.exams.options import Options
from examgen.exams.points import worth
from examgen.exams.seating import Examinee
from examgen.instances.make import draw_instance
from examgen.latex import measuring
from examgen.latex.blame import blame
from examgen.latex.document_writer import DocumentWriter
from examgen.latex.faults import TexFault
from examgen.latex.layout import Layout
from examgen.latex.measuring import Key, Measured, Sample
from examgen.latex.page_style import Density, PageStyle
from examgen.latex.pagination import Pagination
from examgen.latex.tex_pool import TexPool
from examgen.model.instance import Instance
from examgen.model.page_plan import Plan
from examgen.model.paper import Cover, Item, Paper
from examgen.records.paper_codes import with_code
from examgen.support.errors import ExamgenError, plural
from examgen.support.files import write_whole

_DRAWS = 12  # for each slot, and at least _FEWEST of each question that can fill it
_FEWEST = 4
_TEMPLATES = ("question.tex.j2", "compact.tex.j2", "strip.tex.j2", "answer-sheet.tex.j2")
_ORDERS = 60  # of a shuffled exam, that are tried before any paper is typeset
# For each density, the share of working space below which the next density is tried.
_ENOUGH = (0.9, 0.8, 0.4, 0.0)
_ENOUGH_ON_A_QUIZ = {1: 0.15, 2: 0.5}  # the share that is worth it, to fit so many pages
_STEPS = (
    "narrower margins",
    "figures beside their text",
    "smaller type",
)


class Planner:
    def __init__(self, made: Assembly, pages: DocumentWriter, tex_pool: TexPool) -> None:
        self.made, self.pages, self.tex_pool = made, pages, tex_pool
        self._path = made.exam.paths.store / "plan"
        self._drawn: dict[tuple[str, int], Instance | ExamgenError] = {}

    def template(self) -> Paper:
        """A paper without a student, on which to mark the answer regions in Gradescope."""
        made = self.made
        if made.printed:  # a frozen exam draws nothing, since its questions may have changed
            items = next(iter(made.printed.values())).items
        else:
            chosen = pools.picks(made.exam, made.slots, made.seed, "template")
            items = tuple(self._samples(at, entry.id, 1)[0][1] for at, entry in enumerate(chosen))
        return Paper(self.pages.language.say("template"), made.cover, items)

    def kept(self, earlier: Sequence[Plan]) -> Plan | None:
        """The first of the earlier builds' plans, or else the last one made, that still applies."""
        plans = list(earlier)
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            digest, _, data = self._path.read_bytes().partition(b"\n")
            plans += [msgspec.json.decode(data, type=Plan)] * (digest == _digest(data))
        source = self._source() if plans else ""
        return next((plan for plan in plans if plan.source == source), None)

    def keep(self, plan: Plan) -> None:
        data = msgspec.json.encode(plan)
        write_whole(self._path, _digest(data) + b"\n" + data, private=True)

    def plan(self, papers: Sequence[Paper], also: Sequence[Paper] = ()) -> Plan:
        """Plan for the sample draws, any of `papers` that look taller, and all of `also`."""
        samples = [
            sample
            for at, slot in enumerate(self.made.slots)
            for entry in slot.candidates
            for sample in self._samples(at, entry.id, max(_DRAWS // len(slot.candidates), _FEWEST))
        ]
        cover, source = self.made.cover, self._source()
        usual = self.pages.layout.style.usual_density
        everyone = samples + measuring.samples_of(papers)
        chosen = measuring.tallest(everyone) + measuring.samples_of(also)

        @cache
        def pagination(density: int, budget: int) -> Pagination:
            style = replace(self.pages.layout.style, density=density)
            return Pagination(cover, measured(style), self.pages.opening.is_cover(style), budget)

        @cache
        def measured(style: PageStyle) -> Measured:
            run_tex = self.tex_pool.measure
            return measuring.measure(self.pages, style, chosen, everyone, run_tex, self.template())

        def within(budget: int) -> tuple[Plan, int]:
            """The least dense plan that leaves enough working space, and its pages."""
            for density in range(usual, len(Density)):
                found = pagination(density, budget)
                orders = self._orders([*papers, *also]) if cover.shuffle else ()
                plan, pages = found.flowing_plan(source, orders) if orders else found.plan(source)
                if pages <= budget and plan.share >= _ENOUGH[density]:
                    break
            return plan, pages

        if cover.pages:
            plan, pages = within(cover.pages)
            if pages > cover.pages:
                raise self._too_long(pages, pagination(plan.density, cover.pages))
            return plan
        plan, pages = pagination(usual, 0).plan(source)
        if cover.page_layout == "quiz" and pages <= 3:
            for budget, enough in _ENOUGH_ON_A_QUIZ.items():
                if pages <= budget and not cover.shuffle:
                    break
                short, count = within(budget)
                if count <= budget and short.share >= enough:
                    return short
        return Plan(source, (), 0, usual) if cover.shuffle else plan

    def _orders(self, papers: Sequence[Paper]) -> list[list[Key]]:
        """The order of the questions on these papers, and on many more that might be drawn."""
        made, orders = self.made, [[(i.slot, i.instance.id) for i in p.items] for p in papers]
        for variant in [*(who.variant for who in made.people[:_ORDERS]), "template"]:
            chosen = pools.picks(made.exam, made.slots, made.seed, variant)
            order = pools.printed_order(made.exam, chosen, made.seed, variant)
            orders.append([(at, chosen[at].id) for at in order])
        return orders

    def _too_long(self, pages: int, densest: Pagination) -> ExamgenError:
        most = ", ".join(f"{id} ({size:.1f})" for size, id in densest.largest_questions()[:3])
        cause = (
            f"the paper needs {pages} pages even with no spare working space, but `pages` is "
            f"{self.made.cover.pages}; these questions take the most pages: {most}"
        )
        return self.made.exam.fault(cause, ("pages",), "allow more pages, or remove a question")

    def _samples(self, at: int, id: str, count: int) -> list[Sample]:
        """Sample draws are on no student's paper, so a fault stops the build only if all fail."""
        slot, samples = self.made.slots[at], list[Sample]()
        for number in range(1, count + _FEWEST):
            variant = f"sample-{number}"
            if (id, number) not in self._drawn:
                try:
                    question = self.made.questions[id]
                    self._drawn[id, number] = draw_instance(question, self.made.seed, variant)
                except ExamgenError as error:
                    error.variant, error.replay = variant, self.made.replay(id, variant)
                    self._drawn[id, number] = error
            drawn = self._drawn[id, number]
            if isinstance(drawn, Instance):
                samples.append(
                    (variant, Item(at, slot.section, worth(drawn, slot.points, slot.bonus)))
                )
            if len(samples) == count:
                break
        if not samples and isinstance(drawn, ExamgenError):
            raise drawn
        return samples

    def _source(self) -> str:
        layout = self.pages.layout
        # Only what students see counts here, so that correcting a solution does not move a box.
        shown = [
            (at, entry.id, slot.section, self._samples(at, entry.id, 1)[0][1].instance.printed)
            for at, slot in enumerate(self.made.slots)
            for entry in slot.candidates
        ]
        cover, templates = layout.cover, [layout.source(name) for name in _TEMPLATES]
        # The title and instructions matter only where they share a page with questions.
        on_its_own = cover.page_layout == "exam" and not (cover.pages or cover.inserts)
        settings = (cover.sections, cover.shuffle) if on_its_own else (cover.settings, cover.layout)
        facts = layout.head, layout.preamble, templates, layout.say, settings, cover.design, shown
        return _digest(msgspec.json.encode(facts)).decode()


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:24].encode()


def plan_without_building(exam: Exam, layout: Layout, seed: str, papers: Sequence[Paper]) -> Plan:
    """The plan that a build of these papers would make."""
    made = Assembly(exam, seed, [Examinee("001", None)], Options(), with_code)
    layout.need(made.packages)
    with tempfile.TemporaryDirectory() as scratch, TexPool(layout, Path(scratch), 1) as tex_pool:
        try:
            return Planner(made, DocumentWriter(layout), tex_pool).plan(papers)
        except TexFault as fault:
            raise blame(fault, layout, made.questions, made.replay, exam.path) from None


def fitting_notes(cover: Cover, plan: Plan | None) -> list[str]:
    """What was done to fit the pages, and how much working space is left."""
    squeezed_quiz = plan and cover.page_layout == "quiz" and plan.pages <= 2 and plan.share < 1
    if not (plan and (cover.pages or squeezed_quiz)):
        return []
    style = PageStyle(cover.paper, cover.page_layout)
    steps = _STEPS[style.usual_density : plan.density]
    fit = f"To fit {plural(cover.pages or plan.pages, 'page')}"
    listed = " and ".join(filter(None, [", ".join(steps[:-1]), *steps[-1:]]))
    notes = [f"{fit}, the paper has {listed}."] if steps else []
    if style.answers_in_place:
        notes.append(f"The parts got {plan.share:.0%} of the working space that they ask for.")
    elif plan.share < 1:
        notes.append(f"Written answers got {plan.share:.0%} of the space that they ask for.")
    return [" ".join(notes)] if notes else []

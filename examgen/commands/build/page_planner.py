"""The plan of an exam's pages: made from a fixed sample of draws, and then kept."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from examgen.exams import pools
from examgen.exams.assemble import Assembly
from examgen.exams.points import worth
from examgen.instances.make import draw_instance
from examgen.latex import measuring
from examgen.latex.document_writer import DocumentWriter
from examgen.latex.measuring import Sample
from examgen.latex.pagination import make_plan
from examgen.latex.tex_pool import TexPool
from examgen.model.instance import Instance
from examgen.model.page_plan import Plan
from examgen.model.paper import Item, Paper
from examgen.support.errors import ExamgenError
from examgen.support.files import write_whole

_DRAWS = 12  # for each slot, and at least _FEWEST of each question that can fill it
_FEWEST = 4


class Planner:
    def __init__(self, made: Assembly, pages: DocumentWriter, tex_pool: TexPool) -> None:
        self.made, self.pages, self.tex_pool = made, pages, tex_pool
        self._path = made.exam.home.store / "plan"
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
        everyone = samples + measuring.samples_of(papers)
        chosen = measuring.tallest(everyone) + measuring.samples_of(also)
        document, found = measuring.measuring(self.pages, chosen, everyone)
        measuring.include(found, [item for _, item in chosen], self.tex_pool.measure(document))
        return make_plan(self._source(), found, self.pages.layout.text_height)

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
                samples.append((variant, Item(at, slot.section, worth(drawn, slot.points))))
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
        template = layout.source("question.tex.j2")
        facts = layout.head, layout.preamble, template, layout.say, layout.cover.sections, shown
        return _digest(msgspec.json.encode(facts)).decode()


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:24].encode()

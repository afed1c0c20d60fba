"""From an exam and the people who sit it, to papers."""

import shlex
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from examgen.errors import ExamgenError, short_path
from examgen.exams import frozen, pools
from examgen.exams.drawing import Answers, Wanted, draw_question
from examgen.exams.exam import Exam
from examgen.exams.paper import Item, Paper
from examgen.exams.points import worth
from examgen.exams.seating import Sitter, in_seat_order, neighbours
from examgen.instances.imports import forget_changed
from examgen.instances.model import Instance
from examgen.questions.bank import Entry
from examgen.questions.model import Question
from examgen.questions.parse import load_question
from examgen.workers import Workers

_FIRST_BATCH, _BATCH = 8, 24  # small, so that TeX can start on the first while we draw the rest
# Workers pay off once a paper takes longer to draw than to typeset, and enough are left.
_SLOW_PAPER, _LONG_JOB = 0.012, 1.5  # seconds


class Options(NamedTuple):
    """What a command can ask for in place of the exam file's settings."""

    variants: int | None = None
    roster: str | Path | None = None
    seed: int | str | None = None
    spares: int | None = None


class Assembly:
    """`printed` are frozen papers: they keep their givens, and others yield to them.

    `upgraded` says that another version of examgen made those.
    """

    def __init__(
        self,
        exam: Exam,
        seed: str,
        people: Sequence[Sitter],
        options: Options,
        printed: Sequence[Paper] = (),
        planned: Mapping[int, set[str]] | None = None,
        upgraded: bool = False,
    ) -> None:
        forget_changed()
        self.exam, self.seed, self.options = exam, seed, options
        self.printed = {paper.variant: paper for paper in printed}
        everyone = {p.variant: Sitter(p.variant, p.student) for p in printed}
        self.people = in_seat_order(list((everyone | {s.variant: s for s in people}).values()))
        self.neighbours = neighbours(self.people, self.printed)
        self.slots = exam.slots
        for paper in printed:
            frozen.verify_outline(exam, paper)
        if planned:
            # A late student's questions must be ones that the printed layout has room for.
            self.slots = tuple(
                replace(slot, candidates=tuple(e for e in slot.candidates if e.id in planned[at]))
                for at, slot in enumerate(exam.slots)
            )
        self.entries = {entry.id: entry for slot in self.slots for entry in slot.candidates}
        self.questions: dict[str, Question] = {
            id: load_question(entry.path, id) for id, entry in self.entries.items()
        }
        pools.verify_totals(exam, self.slots, lambda entry: self.questions[entry.id].points)
        self.narrow: set[str] = set()  # questions on which some neighbours share their answers
        self.corrections = frozen.Corrections(upgraded)
        self._answers: dict[str, dict[str, Answers]] = defaultdict(dict)
        for paper in printed:
            for item in paper.items:
                self._answers[item.instance.id][paper.variant] = item.instance.computed_answers

    def papers(self, jobs: int = 1) -> list[Paper]:
        return [paper for batch in self.batches(jobs) for paper in batch]

    def batches(self, jobs: int = 1) -> Iterator[list[Paper]]:
        """The papers in printing order. Slow questions get more processes."""
        done, size = 0, _FIRST_BATCH
        with Workers() as workers:
            while done < len(self.people):
                people = self.people[done : done + size]
                start = time.thread_time()
                papers = self._batch(people, workers)
                each = (time.thread_time() - start) / len(people)
                if done and each > _SLOW_PAPER and each * (len(self.people) - done) > _LONG_JOB:
                    workers.start(min(jobs, len(self.entries)) - 1)
                done, size = done + len(people), _BATCH if done else _FIRST_BATCH
                yield papers

    def instance(self, id: str, variant: str) -> Instance:
        """One question of one paper, drawing no more than that takes."""
        people = self.people[: [s.variant for s in self.people].index(variant) + 1]
        chosen = {sitter.variant: self._chosen(sitter.variant) for sitter in people}
        ids = [entry.id for entry in chosen[variant]]
        if id not in ids:
            cause = f"variant {variant} does not have the question `{id}`"
            raise ExamgenError(cause, self.exam.path, cure=f"it has {', '.join(ids)}")
        only = {v: [entry for entry in entries if entry.id == id] for v, entries in chosen.items()}
        with Workers() as workers:
            instance = self._draw(only, workers)[variant, id]
        return worth(instance, self.slots[ids.index(id)].points)

    def _chosen(self, variant: str) -> list[Entry]:
        """By slot."""
        if paper := self.printed.get(variant):
            items = sorted(paper.items, key=lambda item: item.slot)
            return [self.entries[item.instance.id] for item in items]
        return pools.picks(self.exam, self.slots, self.seed, variant)

    def _batch(self, people: Sequence[Sitter], workers: Workers) -> list[Paper]:
        chosen = {sitter.variant: self._chosen(sitter.variant) for sitter in people}
        drawn = self._draw(chosen, workers)
        papers = []
        for variant, student in people:
            entries, before = chosen[variant], self.printed.get(variant)
            order = pools.printed_order(self.exam, entries, self.seed, variant)
            items = tuple(
                Item(at, slot.section, worth(drawn[variant, entries[at].id], slot.points))
                for at in ([item.slot for item in before.items] if before else order)
                for slot in [self.slots[at]]
            )
            paper = Paper(variant, self.exam.cover, items, student)
            if before:
                paper = frozen.corrected(self.exam, before, paper, self.corrections)
            papers.append(paper if before else paper.with_code())
        return papers

    def _draw(
        self, chosen: dict[str, list[Entry]], workers: Workers
    ) -> dict[tuple[str, str], Instance]:
        wanted: dict[Entry, list[Wanted]] = defaultdict(list)
        for variant, entries in chosen.items():
            paper = self.printed.get(variant)
            printed = {item.instance.id: item.instance for item in paper.items} if paper else {}
            for entry in entries:
                wanted[entry].append(
                    Wanted(variant, self.neighbours[variant], printed.get(entry.id))
                )
        tasks = []
        for entry, wants in wanted.items():
            answers = self._answers[entry.id]
            known = {v: answers[v] for want in wants for v in want.neighbours if v in answers}
            tasks.append((entry, self.seed, wants, known, self.corrections.upgraded))
        drawn = {}
        try:
            for at, result in workers.run(draw_question, tasks):
                entry, _, wants, *_ = tasks[at]
                self.corrections.kept.update([entry.id] * result.unsolved)
                if result.clashes:
                    self.narrow.add(entry.id)
                for want, instance in zip(wants, result.instances, strict=True):
                    drawn[want.variant, entry.id] = instance
                    self._answers[entry.id][want.variant] = instance.computed_answers
        except ExamgenError as error:
            id = next((e.id for e in wanted if e.path == error.file), None)
            if id and error.variant:
                error.replay = self.replay(id, error.variant)
            raise
        return drawn

    def replay(self, id: str, variant: str) -> str:
        """The command that makes this instance again."""
        home = self.exam.home
        if variant not in self.neighbours:  # one of the draws that the pages are planned from
            words = [short_path(self.entries[id].path), "--seed", self.seed]
        else:
            words = [id, "--exam", home.name if home.bundled else short_path(home.file)]
            for name in ("roster", "seed", "spares"):
                if (value := getattr(self.options, name)) is not None:
                    words += [f"--{name}", str(value)]
        flag = [f"--variant={variant}"] if variant.startswith("-") else ["--variant", variant]
        return shlex.join(["examgen", "show", *words, *flag])

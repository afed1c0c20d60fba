"""The draws that `check` makes. Each has a name, so that `examgen show` can make it again."""

import time
from collections.abc import Callable
from typing import NamedTuple

from examgen.commands.show.command import DEFAULT_SEED, FIRST_VARIANT, replay_command
from examgen.instances.chance import Chance, Rejected, Stream, Walk
from examgen.instances.guard import Guard
from examgen.instances.make import too_many_rejections, try_instance
from examgen.instances.solving import Givens, Solver
from examgen.model.instance import Instance
from examgen.questions.question import Question
from examgen.support import limits


class Case(NamedTuple):
    number: int  # the variant's number, which also seeds the order of the options
    path: tuple[int, ...] | None = None  # the choices made, if every possible draw is tried
    weight: float = 1.0  # how likely a paper is to get this draw, relative to the others

    @property
    def variant(self) -> str:
        return f"{self.number:03}"

    def replay(self, question: Question) -> str:
        command = replay_command(question, DEFAULT_SEED, self.variant, self.path)
        reshuffled = self.path is not None and self.variant != FIRST_VARIANT
        return command + f" --variant {self.variant}" * reshuffled


class Drawer:
    """`shown_as` is the id under which `show` will draw this question."""

    def __init__(self, question: Question, shown_as: str) -> None:
        self.question, self.shown_as = question, shown_as
        first, code = question.program.blocks.get("draw", (0, ""))
        self.draw_lines = range(first, first + code.count("\n") + 1)
        self.on_try: Callable[[Case, int], None] = lambda _, __: None
        self.watch: Callable[[Chance], Chance] = lambda chance: chance

    def make(self, case: Case, rejections: list[Rejected]) -> Instance | None:
        """Returns None if the case's path is rejected. Rejected tries are added to the list."""
        chance = self._chance(case)
        give_up = time.monotonic() + 3 * limits.QUESTION_SECONDS
        while len(rejections) < limits.REDRAWS and time.monotonic() < give_up:
            self.on_try(case, len(rejections))
            try:
                shuffle = DEFAULT_SEED, case.variant
                return try_instance(self.question, self.watch(chance), shuffle)
            except Rejected as rejection:
                rejections.append(rejection.with_traceback(None))
            if not isinstance(chance, Stream):
                return None
            chance.next_try()
        raise too_many_rejections(self.question, rejections)

    def givens(self, chance: Chance) -> Givens:
        """Runs only the draw block, which may raise `Rejected`."""
        with Guard(self.question) as guard:
            return Solver(self.question, guard).draw(chance)

    def givens_of(self, case: Case, tries: int) -> Givens:
        chance = self._chance(case)
        for _ in range(tries):
            assert isinstance(chance, Stream)
            chance.next_try()
        return self.givens(chance)

    def _chance(self, case: Case) -> Stream | Walk:
        if case.path is None:
            return Stream(DEFAULT_SEED, self.shown_as, case.variant)
        return Walk(case.path)

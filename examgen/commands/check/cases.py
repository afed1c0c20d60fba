"""One draw that `check` makes, named so that `examgen show` can make it again."""

import time
from collections.abc import Callable
from typing import NamedTuple

from examgen.commands.show.command import DEFAULT_SEED, FIRST_VARIANT, replay_command
from examgen.instances.chance import Chance, Rejected, Stream, Walk
from examgen.instances.guard import Guard
from examgen.instances.make import hopeless, try_instance
from examgen.instances.solving import Givens, Solver
from examgen.model.instance import Instance
from examgen.questions.question import Question
from examgen.support import limits


class Case(NamedTuple):
    number: int  # of the variant, which also seeds the order of the options
    path: tuple[int, ...] | None = None  # of choices, where the space is walked
    weight: float = 1.0  # how likely a paper is to get it, beside the others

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
        self.on_try: Callable[[Case, int], None] = lambda _, __: None
        self.watch: Callable[[Chance], Chance] = lambda chance: chance

    def make(self, case: Case, rejections: list[Rejected]) -> Instance | None:
        """None where a walk's path is rejected. `rejections` gets the tries that were."""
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
        raise hopeless(self.question, rejections)

    def givens(self, chance: Chance) -> Givens:
        """From the draw block alone, which may raise `Rejected`."""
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

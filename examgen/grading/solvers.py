"""The questions' solvers, run again on a printed paper's givens, with values put in on the way."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from examgen.errors import ExamgenError
from examgen.exams.exam import Exam
from examgen.exports.dependence import Dependence, assigned_by
from examgen.instances.chance import Stream
from examgen.instances.draw import Draw
from examgen.instances.guard import Guard
from examgen.instances.imports import forget_changed, imported
from examgen.instances.model import Instance, Part
from examgen.instances.noise import without_noise
from examgen.instances.parts import PartMaker
from examgen.instances.sections import Sections
from examgen.instances.solving import Names, Solver, run
from examgen.questions.code import VALUES
from examgen.questions.model import PartPlan, Question
from examgen.questions.parse import load_question
from examgen.values.answers import Answer, make_answer
from examgen.values.data import simplest

IMPORT_SECONDS = 120

Swaps = Mapping[str, Callable[[Any], Any]]  # by name: from the solver's value to the one to use


class Steps:
    """A solve block, compiled statement by statement."""

    def __init__(self, question: Question) -> None:
        self.question, program = question, question.program
        statements = program.body("solve") + program.values()
        self.assigns = [assigned_by(statement) - {VALUES} for statement in statements]
        self.codes = [program.compile([statement]) for statement in statements]
        self.last = {name: at for at, names in enumerate(self.assigns) for name in names}

    @cached_property
    def dependence(self) -> Dependence:
        return Dependence(self.question)

    def run(self, names: Names, swaps: Swaps) -> Names:
        """A statement that fails loses its names, so only the parts that need them go without."""
        names["require"] = lambda _: None
        for at, (code, assigned) in enumerate(zip(self.codes, self.assigns, strict=True)):
            try:
                run(code, names)
            except Exception:
                for name in assigned:
                    names.pop(name, None)
            for name in assigned:
                if name in swaps and self.last[name] == at and name in names:
                    try:
                        names[name] = swaps[name](names[name])
                    except (ValueError, TypeError, ArithmeticError):
                        del names[name]
        return names


class Solved:
    """One printed question, solved as it stands or with some values swapped."""

    def __init__(self, steps: Steps, instance: Instance, swaps: Swaps, seconds: float = 0) -> None:
        self.steps, self.instance, self.seconds = steps, instance, seconds
        self.plans = {plan.label: plan for plan in steps.question.parts}
        with self.guard() as guard:
            self.solver = Solver(steps.question, guard)
            self.solver.remarks = []
            self.names = steps.run(self.solver.start(instance.givens), swaps)

    def guard(self) -> Guard:
        return Guard(self.steps.question, self.seconds)

    def value(self, line: int) -> Any:
        return self.names[VALUES].get(line)

    def part(self, printed: Part) -> Part | None:
        """The printed part, with the key that these values give; None if they give none."""
        with self.guard(), suppress(Exception):
            plan = self.plans[printed.label]
            return self._choice(printed, plan) if printed.options else self._boxes(printed, plan)
        return None

    def _choice(self, printed: Part, plan: PartPlan) -> Part:
        maker = PartMaker(self.solver, self.names, Sections(self.steps.question, self.names), None)
        now = maker.make(plan, lambda: Draw(Stream("unused")), printed)
        pairs = zip(printed.options, now.options, strict=True)
        return replace(printed, options=tuple(replace(o, right=n.right) for o, n in pairs))

    def _boxes(self, printed: Part, plan: PartPlan) -> Part:
        assert plan.answer
        answers = answers_like(self.names[VALUES][plan.answer.line], printed.answers, printed)
        mistakes = []
        for mistake in printed.mistakes:
            with suppress(Exception):
                if (wrong := plan.mistakes[mistake.number].value) is not None:
                    values = answers_like(self.names[VALUES][wrong.line], answers, printed)
                    mistakes.append(replace(mistake, answers=values))
        return replace(printed, answers=answers, mistakes=tuple(mistakes))

    def evaluate(self, source: str) -> Any:
        """An instructor's Python expression, as an `### Answer` heading would hold."""
        with self.guard():
            return eval(source, self.names)


def answers_like(value: Any, keys: tuple[Answer, ...], part: Part) -> tuple[Answer, ...]:
    """A solver's value as the part's boxes. Those that a mapping leaves out keep their key."""
    boxes = {str(k): v for k, v in value.items()} if isinstance(value, Mapping) else {"": value}
    if not boxes.keys() <= {key.label for key in keys}:
        raise ExamgenError("this does not match the answer's boxes")
    answers = []
    for key in keys:
        if key.label in boxes:
            asked = part.places, part.within, key.any_order, part.significant, part.percent
            made = make_answer(boxes[key.label], key.label, *asked)
            made = replace(made, spelling=key.spelling, form=key.form)
            # The key's may have been widened for a rounded aid, but a relative one does not carry.
            key = made if part.significant or part.percent else _as_wide(made, key)
        answers.append(key)
    return tuple(answers)


def _as_wide(made: Answer, key: Answer) -> Answer:
    if not key.tolerances:
        return made.widened(key.tolerance)
    if len(own := made.entry_tolerances) != len(key.tolerances):
        return made.widened(min(key.tolerances))
    return made.with_tolerances(list(map(max, own, key.tolerances)))


class Original(Solved):
    """As it stands. `sound` says whether that is still the recorded key."""

    def __init__(self, steps: Steps, instance: Instance) -> None:
        seen: dict[str, Any] = {}

        def noting(name: str) -> Callable[[Any], Any]:
            def note(value: Any) -> Any:
                seen[name] = simplest(value)
                return value

            return note

        super().__init__(steps, instance, {name: noting(name) for name in _asked(steps)})
        with self.guard():
            # A value that a helper function goes on to change cannot be swapped at that point.
            now = {name: simplest(self.names.get(name)) for name in seen}
            self.swappable = {n for n, then in seen.items() if then is now[n] or then == now[n]}
            without_noise(self.solver, instance.givens, self.names)
        self.sound = all(map(self._reproduces, instance.parts))

    def shown(self, part: Part) -> set[str]:
        """The solver's names whose values the stem or this part's prompt prints."""
        tags = self.steps.dependence.printed[part.label]
        return {name for line, name in tags if line in self._lines and name in self.names}

    @cached_property
    def _lines(self) -> set[int]:
        """The file's lines that this draw keeps in its stem and prompts, without options."""
        lines: set[int] = set()
        with suppress(ExamgenError), self.guard():  # the text may have been edited since
            sections = Sections(self.steps.question, self.names)
            for section in (0, *(plan.prompt for plan in self.plans.values())):
                lines.update(sections.asked(section)[0].wording.lines)
        return lines

    def _reproduces(self, printed: Part) -> bool:
        if not (printed.answers or printed.options):
            return True
        now = self.part(printed)
        return now is not None and now.answer == printed.answer


def _asked(steps: Steps) -> set[str]:
    sources = (plan.answer.source for plan in steps.question.parts if plan.answer)
    nodes = (node for source in sources for node in ast.walk(ast.parse(source.strip())))
    return {node.id for node in nodes if isinstance(node, ast.Name)} & steps.last.keys()


class Solvers:
    """Loads each question when it is first needed, and keeps track of those that have changed."""

    def __init__(self, exam: Exam) -> None:
        forget_changed()
        self.exam = exam
        self.missing: set[str] = set()  # ids whose files are gone or no longer run
        self.changed: set[str] = set()  # ids whose solvers now give another key
        self._steps: dict[str, Steps | None] = {}
        self._solved: dict[int, tuple[Instance, Original | None]] = {}

    def of(self, instance: Instance) -> Original | None:
        """The solver, provided that it still gives the recorded key."""
        if id(instance) not in self._solved:
            self._solved[id(instance)] = instance, self._solve(instance)
        return self._solved[id(instance)][1]

    def disagrees(self, instance: Instance) -> bool:
        return self.of(instance) is None and instance.id in self.changed

    def _solve(self, instance: Instance) -> Original | None:
        if (steps := self.steps(instance.id)) is None:
            return None
        with suppress(ExamgenError):
            if (solved := Original(steps, instance)).sound:
                return solved
        self.changed.add(instance.id)
        return None

    def steps(self, id: str) -> Steps | None:
        if id not in self._steps:
            try:
                question = load_question(self.exam.banks.find(id).path, id)
                with Guard(question, IMPORT_SECONDS):
                    imported(question.program)
                self._steps[id] = Steps(question)
            except ExamgenError:
                self._steps[id] = None
                self.missing.add(id)
        return self._steps[id]

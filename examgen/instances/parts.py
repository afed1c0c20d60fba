"""One part of an instance: its answers, mistakes, options and rubric."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from examgen.errors import ExamgenError, suggest
from examgen.instances import options
from examgen.instances.aids import Aided
from examgen.instances.draw import Draw
from examgen.instances.model import Mistake, Option, Part, PartKind, RubricLine
from examgen.instances.sections import Sections
from examgen.instances.solving import Names, Solver
from examgen.questions.code import VALUES
from examgen.questions.filters import round_
from examgen.questions.model import PartPlan
from examgen.rounding import Rounded
from examgen.text.model import EMPTY
from examgen.values.answers import Answer, make_answer
from examgen.values.data import simplest


class PartMaker:
    def __init__(
        self, solver: Solver, names: Names, sections: Sections, aided: Aided | None
    ) -> None:
        self.solver, self.names, self.sections, self.aided = solver, names, sections, aided

    def make(self, plan: PartPlan, shuffler: Callable[[], Draw], printed: Part | None) -> Part:
        """`printed` is this part on a paper that must not change."""
        sections = self.sections
        self.solver.guard.line = plan.line
        prompt, listed = sections.asked(plan.prompt)
        value = self.names[VALUES][plan.answer.line] if plan.answer else None
        places = _places(plan, value)
        answers = self._answers(plan, value, places) if plan.answer else ()
        mistakes = self._mistakes(plan, value, places, answers)
        self.solver.guard.line = plan.line
        kind = _kind(plan, bool(listed))
        chosen: tuple[Option, ...] = ()
        if listed or plan.choices:
            if listed:
                candidates = options.from_list(listed, sections)
            else:
                candidates = options.from_mistakes(answers, mistakes, plan.unit)
                answers, mistakes = (), ()
            if printed:
                # A second [x] corrects the key; the paper still asks what it asked.
                if {kind, printed.kind} == {"single", "select all"}:
                    kind = printed.kind
                chosen = options.as_printed(printed, candidates, plan)
            else:
                chosen = options.choose(candidates, plan, shuffler(), self.solver.reject)
        return Part(
            plan.label,
            plan.points,
            kind,
            sections.fill(prompt),
            sections.text(plan.solution) if plan.solution else EMPTY,
            answers,
            chosen,
            mistakes,
            self._rubric(plan),
            plan.space,
            places,
            plan.tolerance,
            plan.unit,
            plan.accept,
            plan.manual,
            plan.significant,
            plan.percent,
        )

    def _answers(self, plan: PartPlan, value: Any, places: int | None) -> tuple[Answer, ...]:
        assert plan.answer
        self.solver.guard.line = plan.answer.line
        answers = []
        for key, item in _boxes(value).items():
            label = "" if key is None else str(key)
            answer = _answer(item, label, places, plan, plan.any_order)
            if (plan.tolerance or plan.percent) and not answer.accepts(item):
                cause = "the tolerance is finer than the digits of the key"
                raise ExamgenError(cause, cure="ask for more `places`, or widen the tolerance")
            answers.append(self.aided.widened(answer, item, plan, key) if self.aided else answer)
        if plan.accept and not self._judge(plan)(simplest(value)):
            cause = f"`{plan.accept}` does not accept the key's own answer"
            raise ExamgenError(cause, cure="mend the function or the answer")
        return tuple(answers)

    def _judge(self, plan: PartPlan) -> Callable[[Any], Any]:
        judge = self.names.get(plan.accept)
        if not callable(judge):
            functions = [name for name, value in self.names.items() if callable(value)]
            cure = suggest(plan.accept, functions, "define it in the solve block")
            raise ExamgenError(f"no function is named `{plan.accept}`", line=plan.line, cure=cure)
        return judge  # type: ignore[no-any-return]

    def _mistakes(
        self, plan: PartPlan, right: Any, places: int | None, answers: tuple[Answer, ...]
    ) -> tuple[Mistake, ...]:
        mistakes = []
        for number, mistake in enumerate(plan.mistakes):
            self.solver.guard.line = mistake.line
            note = self.sections.text(mistake.section)
            if mistake.value is None:
                mistakes.append(Mistake(mistake.points, note, (), number))
                continue
            value = self.names[VALUES][mistake.line]
            if value is None:  # it cannot be made on this draw
                continue
            boxes, wrong = _boxes(right), _boxes(value)
            if not wrong.keys() <= boxes.keys():
                cure = "give a mapping with some of the answer's labels, or one value for one box"
                raise ExamgenError("this mistake does not match the answer's boxes", cure=cure)
            values = tuple(
                _answer(wrong[key], answer.label, places, plan, answer.any_order)
                if key in wrong
                else answer
                for key, answer in zip(boxes, answers, strict=True)
            )
            if plan.accept:
                whole = value if None in wrong else boxes | wrong
                passes = self._judge(plan)(simplest(whole))
            else:
                passes = all(a.accepts(v.value) for a, v in zip(answers, values, strict=True))
            if passes:
                cure = "mend it, or give None on the draws where it makes no difference"
                self.solver.reject("this mistake gives the right answer", mistake.line, cure)
            # Nonsense in one box would leave the others their share; a known mistake does too.
            untouched = 0 if plan.accept else 1 - len(wrong) / len(boxes)
            points = max(mistake.points, round(plan.points * untouched, 2))
            mistakes.append(Mistake(points, note, values, number))
        return tuple(mistakes)

    def _rubric(self, plan: PartPlan) -> tuple[RubricLine, ...]:
        if plan.rubric is None:
            return ()
        lines = tuple(RubricLine(*line) for line in self.sections.rubric(plan.rubric))
        total = sum(line.points for line in lines)
        if abs(total - plan.points) > 1e-6:
            cause = f"the rubric adds up to {total:g}, but the part is worth {plan.points:g}"
            raise ExamgenError(cause, cure="change the points of one of them")
        return lines


def _answer(value: Any, label: str, places: int | None, plan: PartPlan, any_order: bool) -> Answer:
    if plan.choices and places:
        value = round_(value, places)  # or 6.50 would stand out beside 26 and 15
    answer = make_answer(
        value, label, places, plan.tolerance, any_order, plan.significant, plan.percent
    )
    if plan.spelling or plan.form:
        return replace(answer, spelling=plan.spelling, form=plan.form)
    return answer


def _boxes(value: Any) -> dict[Any, Any]:
    return dict(value) if isinstance(value, Mapping) and value else {None: value}


def _places(plan: PartPlan, value: Any) -> int | None:
    """An answer that the solver rounded makes the paper ask for that precision."""
    if plan.places is None and not plan.significant and isinstance(value, Rounded):
        return max(0, -int(value.digits.as_tuple().exponent))
    return plan.places


def _kind(plan: PartPlan, listed: bool) -> PartKind:
    if listed and plan.answer:
        cure = "mark the right option with [x] and write a bare ### Answer, or use `choices 4`"
        raise ExamgenError("this part has both options and a computed answer", cure=cure)
    if listed:
        return "true/false" if plan.true_false else "select all" if plan.select_all else "single"
    if plan.pick or plan.select_all or plan.true_false:
        raise ExamgenError("this part has no options", cure="list them as `- [x] …` and `- [ ] …`")
    if plan.answer:
        return "single" if plan.choices else "value"
    if plan.solution is None and plan.rubric is None:
        raise ExamgenError("this part has no answer", cure="add `### Answer` or options under it")
    return "written"

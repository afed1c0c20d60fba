"""One part of an instance: its answers, mistakes, options and rubric."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from examgen.errors import ExamgenError, suggest
from examgen.instances import options
from examgen.instances.aids import Aided
from examgen.instances.digits import verify_places
from examgen.instances.draw import Draw
from examgen.instances.model import Mistake, Option, Part, PartKind, RubricLine
from examgen.instances.sections import Sections
from examgen.instances.solving import Names, Solver
from examgen.questions.code import VALUES
from examgen.questions.filters import round_
from examgen.questions.model import PartPlan
from examgen.rounding import Rounded
from examgen.text.model import EMPTY
from examgen.values.answers import Answer, around_true_value, rounded_answer
from examgen.values.comparing import matches
from examgen.values.data import simplest
from examgen.values.precision import Precision


class PartMaker:
    def __init__(
        self, solver: Solver, names: Names, sections: Sections, aided: Aided | None
    ) -> None:
        self.solver, self.names, self.sections, self.aided = solver, names, sections, aided

    def make(self, plan: PartPlan, shuffler: Callable[[], Draw], printed: Part | None) -> Part:
        """If the part is already on paper, `printed` holds it, and its options stay the same."""
        sections = self.sections
        self.solver.guard.line = plan.line
        prompt, listed = sections.asked(plan.prompt)
        value = self.names[VALUES][plan.answer.line] if plan.answer else None
        places = _places(plan, value)
        asked = Precision(places, plan.significant, plan.tolerance, plan.percent)
        # Draws are judged, and options are made, by the rounded digits alone. Seeds depend on that.
        answers = self._answers(plan, value, asked) if plan.answer else ()
        mistakes = self._mistakes(plan, value, asked, answers)
        if answers and not plan.choices:
            answers, mistakes = self._around_true_values(plan, value, asked, answers, mistakes)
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
        ).with_fair_mistakes()

    def _answers(self, plan: PartPlan, value: Any, asked: Precision) -> tuple[Answer, ...]:
        assert plan.answer
        self.solver.guard.line = plan.answer.line
        # Givens that are pinned or already printed must give their key, whatever it looks like.
        if asked.places is not None and self.solver.remarks is None:
            verify_places(self.solver.question, plan, value, asked.places)
        answers = []
        for key, item in _boxes(value).items():
            answer = _answer(item, "" if key is None else str(key), asked, plan, plan.any_order)
            if asked.is_stated and not answer.accepts(item):
                cause = "a student who rounds as this part asks would miss its tolerance"
                cure = "ask for more `places` or `significant` digits, or widen the tolerance"
                raise ExamgenError(cause, cure=cure)
            answers.append(self._widened(answer, item, plan, key))
        if plan.accept and not self._judge(plan)(simplest(value)):
            cause = f"`{plan.accept}` does not accept the key's own answer"
            raise ExamgenError(cause, cure="mend the function or the answer")
        return tuple(answers)

    def _widened(self, answer: Answer, value: Any, plan: PartPlan, key: Any) -> Answer:
        return self.aided.widened(answer, value, plan, key) if self.aided else answer

    def _around_true_values(
        self,
        plan: PartPlan,
        value: Any,
        asked: Precision,
        rounded: tuple[Answer, ...],
        mistakes: tuple[Mistake, ...],
    ) -> tuple[tuple[Answer, ...], tuple[Mistake, ...]]:
        """The finished keys of a part's boxes, and its mistakes with their right boxes counted."""
        boxes = _boxes(value)
        answers = []
        for (key, item), before in zip(boxes.items(), rounded, strict=True):
            answer = around_true_value(before, item, asked)
            if self.aided and answer != before:
                # Room for an aid is measured again from the true value, and never shrinks.
                narrow = _answer(item, before.label, asked, plan, plan.any_order)
                answer = self._widened(around_true_value(narrow, item, asked), item, plan, key)
                if before != narrow:
                    each = map(max, answer.entry_tolerances, before.entry_tolerances)
                    answer = answer.with_tolerances(list(each))
            answers.append(answer)
        kept = []
        for mistake in mistakes:
            if (expression := plan.mistakes[mistake.number].value) is None:
                kept.append(mistake)
                continue
            wrong = _boxes(self.names[VALUES][expression.line])
            values = tuple(
                around_true_value(before, wrong[key], asked) if key in wrong else answer
                for key, before, answer in zip(boxes, mistake.answers, answers, strict=True)
            )
            mistake = replace(mistake, answers=values)
            # A single box with an unchanged key was compared already, when the draw was judged.
            if not plan.accept and (len(values) > 1 or answers[0].exact is not None):
                mistake = _counted(mistake, answers)
            if mistake.right_boxes < len(values):
                kept.append(mistake)
            elif not asked.is_stated:
                # The author calls this value wrong, as 0.12 is where 0.125 must be rounded up.
                return rounded, tuple(_counted(mistake, rounded) for mistake in mistakes)
        return tuple(answers), tuple(kept)

    def _judge(self, plan: PartPlan) -> Callable[[Any], Any]:
        judge = self.names.get(plan.accept)
        if not callable(judge):
            functions = [name for name, value in self.names.items() if callable(value)]
            cure = suggest(plan.accept, functions, "define it in the solve block")
            raise ExamgenError(f"no function is named `{plan.accept}`", line=plan.line, cure=cure)
        return judge  # type: ignore[no-any-return]

    def _mistakes(
        self, plan: PartPlan, right: Any, asked: Precision, answers: tuple[Answer, ...]
    ) -> tuple[Mistake, ...]:
        mistakes = []
        for number, mistake in enumerate(plan.mistakes):
            self.solver.guard.line = mistake.line
            note = self.sections.text(mistake.section)
            if mistake.value is None:
                mistakes.append(Mistake(mistake.points, note, (), number))
                continue
            value = self.names[VALUES][mistake.line]
            if value is None:  # Nobody can make this mistake on this draw.
                continue
            boxes, wrong = _boxes(right), _boxes(value)
            if not wrong.keys() <= boxes.keys():
                cure = "give a mapping with some of the answer's labels, or one value for one box"
                raise ExamgenError("this mistake does not match the answer's boxes", cure=cure)
            values = tuple(
                _answer(wrong[key], answer.label, asked, plan, answer.any_order)
                if key in wrong
                else answer
                for key, answer in zip(boxes, answers, strict=True)
            )
            if plan.accept:
                whole = value if None in wrong else boxes | wrong
                passes = self._judge(plan)(simplest(whole))
            else:
                pairs = zip(answers, values, strict=True)
                passes = all(matches(a, v.value, loosely=True) for a, v in pairs)
            if passes:
                cure = "mend it, or give None on the draws where it makes no difference"
                self.solver.reject("this mistake gives the right answer", mistake.line, cure)
            # The boxes that a mistake leaves out are right, and keep their share as an option too.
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


def _counted(mistake: Mistake, answers: Sequence[Answer]) -> Mistake:
    pairs = zip(answers, mistake.answers, strict=False)
    return replace(mistake, right_boxes=sum(a == v or a.accepts(v.value) for a, v in pairs))


def _answer(value: Any, label: str, asked: Precision, plan: PartPlan, any_order: bool) -> Answer:
    if plan.choices and asked.places:
        value = round_(value, asked.places)  # Or else 6.50 would stand out beside 26 and 15.
    answer = rounded_answer(value, label, asked, any_order)
    if asked.is_stated and not answer.accepts(value):
        # The usual digits are too few for this tolerance, so the key gets more.
        answer = replace(around_true_value(answer, value, asked), exact=None)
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

"""What the templates are given: plain objects whose text is LaTeX already."""

from dataclasses import dataclass, field
from functools import lru_cache

from examgen.errors import ExamgenError
from examgen.escaping.escape import escape
from examgen.exams.language import Language
from examgen.exams.paper import Heading
from examgen.instances.model import Instance, Option, Part
from examgen.text.latex import to_latex, value_latex
from examgen.text.model import Text, markdown
from examgen.typeset.faults import TexFault
from examgen.values.answers import Answer
from examgen.values.data import real
from examgen.values.printing import printed, scientific
from examgen.values.shown import Shown

_SHORT_ROW = 64  # characters of options that fit on one line, bubbles included


@dataclass(slots=True)
class PartView:
    """Holds nothing of the key."""

    label: str
    points: str
    kind: str
    prompt: str
    note: str
    unit: str
    boxes: list[str]
    options: list[tuple[str, str]]
    short_options: bool


@dataclass(slots=True)
class KeyView:
    answers: list[str]
    remark: str
    options: list[tuple[bool, str]]
    solution: str
    mistakes: list[tuple[str, str, str]]
    rubric: list[tuple[str, str]]


@dataclass(slots=True)
class QuestionView:
    number: int
    title: str
    points: str
    section: str
    section_instructions: str
    stem: str
    parts: list[PartView]
    keyed: list[tuple[PartView, KeyView]] = field(default_factory=list)


class Views:
    def __init__(self, language: Language) -> None:
        self.language, self.comma = language, language.comma
        self.points = lru_cache(None)(lambda points: escape(language.points(points)))
        self.tolerance = lru_cache(None)(self._tolerance)
        self.inline = lru_cache(None)(lambda source: inline(self.text(markdown(source))))

    def text(self, text: Text) -> str:
        return to_latex(text, self.comma) if text.wording.source else ""

    def question(
        self, variant: str, number: int, instance: Instance, section: Heading | None, key: bool
    ) -> QuestionView:
        try:
            parts = [self._part(part) for part in instance.parts]
            keys = [self._key(part) for part in instance.parts] if key else []
            return QuestionView(
                number,
                self.inline(instance.title),
                self.points(instance.points),
                escape(section.title) if section else "",
                self.inline(section.instructions) if section else "",
                self.text(instance.stem),
                parts,
                list(zip(parts, keys, strict=False)),
            )
        except ExamgenError as error:
            raise TexFault.of(error, variant, instance) from None

    def _part(self, part: Part) -> PartView:
        options = part.options
        return PartView(
            part.label,
            self.points(part.points),
            part.kind,
            self.text(part.prompt),
            escape(self.language.how_to_answer(part)),
            self.inline(part.unit),
            [self.inline(answer.label) for answer in part.answers],
            [(option.letter, self.text(option.text)) for option in options],
            bool(options)
            and len(options) * (6 + max(_width(o.text) for o in options)) <= _SHORT_ROW,
        )

    def _key(self, part: Part) -> KeyView:
        say = self.language.say
        answers = [self.answer(answer, part.unit, tolerance=True) for answer in part.answers]
        if part.options:
            answers = [escape(self.choice(part) or say("none_right"))]
        return KeyView(
            answers,
            escape(say("others_accepted")) if part.answers and (part.accept or part.manual) else "",
            [(option.right, self._reason(option)) for option in part.options],
            self.text(part.solution),
            [
                (self.points(m.points), self.wrong(m.answers, part.answers), self.text(m.note))
                for m in part.mistakes
            ],
            [(self.language.number(line.points), self.text(line.text)) for line in part.rubric],
        )

    def _reason(self, option: Option) -> str:
        if option.unjudged:
            return rf"\textbf{{{escape(self.language.say('unjudged'))}}}"
        return self.text(option.reason) + f" [{self.points(option.points)}]" * bool(option.points)

    def choice(self, part: Part) -> str:
        if part.kind != "true/false":
            return part.letters.replace(",", ", ")
        say = self.language.say
        return ", ".join(
            f"{o.letter}: {say('is_true' if o.right else 'is_false')}" for o in part.options
        )

    def value(self, shown: Shown) -> str:
        return value_latex(shown, self.comma)

    def answer(self, answer: Answer, unit: str = "", tolerance: bool = False) -> str:
        latex = self.value(answer.shown)
        if answer.kind == "boolean":
            latex = escape(self.language.say(f"is_{answer.shown.plain}"))
        if (
            answer.kind == "expression"
            and answer.tolerance
            and (number := real(answer.value)) is not None
        ):
            latex += rf" $\approx$ {self.value(printed(number))}"
        if tolerance and answer.tolerance:
            latex += rf"\ {self.tolerance(*answer.stated_tolerances)}"
        if unit:
            latex += rf"\ {self.inline(unit)}"
        return rf"{self.inline(answer.label)}:\ {latex}" if answer.label else latex

    def _tolerance(self, *tolerances: float) -> str:
        """Several are those of an array's entries."""
        numbers = (
            self.language.number(t) if not t or 1e-6 < t < 1e7 else self.value(scientific(t))
            for t in tolerances
        )
        return rf"($\pm$\,{('; ' if self.comma else ', ').join(numbers)})"

    def wrong(self, answers: tuple[Answer, ...], right: tuple[Answer, ...]) -> str:
        """The boxes that a mistake changes."""
        changed = [a for a, r in zip(answers, right, strict=False) if a.shown != r.shown]
        return "; ".join(rf"\egfit{{{self.answer(answer)}}}" for answer in changed)


def inline(latex: str) -> str:
    """Without the marks of lines, for text that is not from the body of a question."""
    return latex.replace("%:0\n", "%\n").removeprefix("%\n")


def _width(text: Text) -> int:
    source = text.wording.source
    if "\n" in source or "$$" in source or any(v.figure or v.image for v in text.values):
        return _SHORT_ROW
    return len(source) + sum(len(value.plain) - 1 for value in text.values)

"""Today's key for a question on a recorded paper. What the paper prints never changes."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from examgen.exams import comparing
from examgen.exams.derived import DrawBlock, formulas
from examgen.exams.points import worth
from examgen.instances.chance import Stream
from examgen.instances.guard import Guard
from examgen.instances.make import pinned_instance
from examgen.instances.solving import Givens, Solver
from examgen.model.instance import Instance
from examgen.model.parts import Part, ValuePart, WithOptions
from examgen.questions.bank import Entry
from examgen.questions.code import VALUES
from examgen.questions.parse import load_question, parse_question
from examgen.questions.question import Question
from examgen.support import files_read, limits
from examgen.support.errors import ExamgenError
from examgen.support.files import BANK, read_text
from examgen.text.model import EMPTY
from examgen.values.answers import make_answer

_FIRST_TRIES = 40  # of a paper's own draws, when looking for a correction in the draw block
# Faults in the author's own Python, which no new rule of examgen can have caused.
_PYTHON_FAULT = re.compile(r"\w+(Error|Exception)\b|unknown name|a check failed")
_CODE_OR_TEXT = re.compile(
    r"(?P<code>^ *(?P<fence>```+|~~~+) *python +(?:draw|solve|check)\b.*\n(?:.*\n)*? *(?P=fence).*"
    r"|^ *#+ *(?:Part|Answer|Mistake)\b.*)|^.+",
    re.MULTILINE | re.IGNORECASE,
)


class History(NamedTuple):
    """What is known of a question's file since its papers were recorded."""

    edited: bool | None  # None where the record does not say what the file was like
    upgraded: bool  # whether another version of examgen made the record
    excused: bool  # whether it had these very edits when the papers were frozen
    strict: bool  # whether an edit to what is printed is an error, even if the key stays
    cure: str  # for such an error
    formulas: Mapping[str, str]  # as `derived.formulas` gave them then


class Printed(NamedTuple):
    variant: str
    instance: Instance
    points: float  # what the exam gives the question; 0 leaves it its own


class Corrected(NamedTuple):
    instances: list[Instance]
    notes: list[str]


class _StuckError(ExamgenError):
    """A correction in the draw block that cannot take effect."""


def is_bundled(entry: Entry) -> bool:
    return entry.path.is_relative_to(BANK.resolve())


def source_digest(entry: Entry) -> str:
    """A digest of a question's file and of the helper modules that it names."""
    texts = [read_text(entry.path)]
    if not is_bundled(entry):
        folders = dict.fromkeys((entry.path.parent, entry.path.parents[entry.id.count("/")]))
        seen = set[Path]()
        for text in texts:
            for name in re.findall(r"(?m)^\s*(?:from|import)\s+(\w+)", text):
                found = (p for f in folders for p in (f / f"{name}.py", *f.glob(f"{name}/**/*.py")))
                new = sorted({path for path in found if path.is_file()} - seen)
                seen.update(new)
                texts += map(read_text, new)
    return files_read.stamp_of("\0".join(texts).encode())


def correct_question(
    entry: Entry, seed: str, printed: Sequence[Printed], history: History
) -> Corrected:
    """Raises `ExamgenError` where the author may have corrected a key and it cannot follow."""
    bundled = is_bundled(entry)
    try:
        question = load_question(entry.path, entry.id)
    except ExamgenError as error:
        old = [one.instance for one in printed]
        if bundled or history.excused or history.edited is False:
            return Corrected(old, [_cannot_run(entry.id, error)])
        if not history.upgraded or _is_python_fault(error):
            raise
        try:
            corrector = _Corrector(_code_only(entry), seed, history, bundled)
        except ExamgenError:
            if history.edited:
                raise error from None
            return Corrected(old, [_cannot_run(entry.id, error)])
        return Corrected([corrector.despite(error, one) for one in old], list(corrector.notes))
    corrector = _Corrector(question, seed, history, bundled)
    return Corrected(corrector.all(printed), list(corrector.notes))


def _code_only(entry: Entry) -> Question:
    """The question without its text, which a new version may refuse although it was printed."""
    source = _CODE_OR_TEXT.sub(lambda found: found["code"] or "", read_text(entry.path))
    return parse_question(source, entry.path.absolute(), entry.id)


class _Corrector:
    def __init__(self, question: Question, seed: str, history: History, bundled: bool) -> None:
        self.question, self.seed, self.history = question, seed, history
        # Only an upgrade changes a bundled question, and its user cannot undo that.
        self.keeps_on_change = bundled or history.excused
        self.may_have_fixes = not bundled and history.edited is not False
        self.notes: dict[str, None] = {}
        self._redrawn: str | None = None  # a given that only drawing again could correct
        self._not_found: list[Printed] = []

    @cached_property
    def block(self) -> DrawBlock:
        return DrawBlock(self.question)

    def all(self, printed: Sequence[Printed]) -> list[Instance]:
        made = {one.variant: self._one(one, _FIRST_TRIES) for one in printed}
        if self._not_found and not self._redrawn:
            then, block = self.history.formulas, self.block
            edited = [n for n, code in formulas(self.question).items() if then.get(n, code) != code]
            handled = block.repeatable | block.fixed | block.drawn
            self._redrawn = next(
                (n for n in edited if n not in handled and n in printed[0].instance.givens), None
            )
        if self._redrawn:
            again, self._not_found = self._not_found, []
            for one in again:
                made[one.variant] = self._one(one, limits.REDRAWS)
                if self._not_found:
                    error = self._stuck(self._redrawn, "it cannot be worked out for every paper")
                    if not self.history.excused:
                        raise error
                    self._note(_cannot_run(self.question.id, error))
                    return [one.instance for one in printed]
        return list(made.values())

    def _one(self, printed: Printed, tries: int) -> Instance:
        try:
            try:
                new = self._solved(printed, tries)
            except ExamgenError as error:
                return self.despite(error, printed.instance)
            return self._as_printed(printed.instance, new)
        except ExamgenError as error:
            error.variant = printed.variant
            raise

    def _pinned(self, printed: Printed, fixes: Givens) -> Instance:
        old, shuffle = printed.instance, (self.seed, printed.variant)
        return worth(
            pinned_instance(self.question, old.givens | fixes, shuffle, old), printed.points
        )

    def _solved(self, printed: Printed, tries: int) -> Instance:
        """The question with the recorded draws, and with any correction in its draw block."""
        if not self.may_have_fixes:
            return self._pinned(printed, {})
        old = printed.instance
        fixes = self.block.recomputed(old.givens)
        added = {name: value for name, value in fixes.items() if name not in old.givens}
        if fixes != added and not self._prints(printed, fixes, old):
            plain = self._pinned(printed, added)
            shown = [n for n in fixes if not self._prints(printed, added | {n: fixes[n]}, plain)]
            for name in shown:
                self._keep_printed(name)
            fixes = self.block.recomputed(old.givens, shown)
        new = self._pinned(printed, fixes)
        return self._drawn_again(printed, new, tries) or new

    def _prints(self, printed: Printed, fixes: Givens, like: Instance) -> bool:
        with suppress(ExamgenError):
            return self._pinned(printed, fixes).printed == like.printed
        return False

    def _keep_printed(self, name: str) -> None:
        if name in [spec.answer.source.strip() for spec in self.question.parts if spec.answer]:
            raise self._stuck(name, "the papers print its old value")
        self._note(
            f"The draw block of {self.question.id} now gives `{name}` another value. "
            "The papers print the old one, so their keys still use it."
        )

    def _drawn_again(self, printed: Printed, new: Instance, tries: int) -> Instance | None:
        """The paper's own draw, if it prints the same values and now has another key."""
        block = self.block
        if new.givens.keys() <= block.drawn | block.repeatable:
            return None
        for givens in block.draws(Stream(self.seed, self.question.id, printed.variant), tries):
            if not (changed := block.differing(new.givens, givens)):
                return None
            if not block.drawn.isdisjoint(changed) or not self._prints(printed, givens, new):
                continue
            again = self._pinned(printed, givens)
            shows_values = any(text.values for text in comparing.printed_texts(new))
            if not shows_values or comparing.same_key(new, again):
                return None
            self._redrawn = changed[-1]
            return again
        self._not_found.append(printed)
        return None

    def _stuck(self, name: str, why: str) -> ExamgenError:
        cause = f"`{name}` is now computed in another way in the draw block, but {why}"
        cure = "move it to the solve block, and work it out there from the values that are printed"
        return _StuckError(cause, self.question.path, self.block.line_of(name), cure)

    def despite(self, error: ExamgenError, old: Instance) -> Instance:
        """A new version may refuse a question that an earlier one printed."""
        history = self.history
        if self.keeps_on_change or history.edited is False:
            self._note(_cannot_run(old.id, error))
            return old
        if not history.upgraded or _is_python_fault(error) or isinstance(error, _StuckError):
            raise error
        try:
            with Guard(self.question) as guard:
                solver = Solver(self.question, guard)
                solver.remarks = []
                values = solver.solve(old.givens | self.block.recomputed(old.givens))[VALUES]
        except ExamgenError:
            if history.edited:
                raise
            self._note(_cannot_run(old.id, error))
            return old
        lines = {spec.label: spec.answer.line for spec in self.question.parts if spec.answer}
        parts = tuple(
            _with_value(part, values[lines[part.label]], error) if part.label in lines else part
            for part in old.parts
        )
        self._note(
            f"Only the answers in the boxes of {old.id} follow its solver. Its options and "
            f"solutions stay as recorded, because of this fault in its file: {error.cause}"
        )
        return replace(old, parts=parts)

    def _as_printed(self, old: Instance, new: Instance) -> Instance:
        if old.printed == new.printed:
            return _with_text_of(old, new)
        history = self.history
        by_author = history.edited is not False and (
            not history.upgraded or comparing.reworded(old, new)
        )
        if not (self.keeps_on_change or by_author or comparing.reworded(old, new)):
            if comparing.same_values(old, new, compare_images=not history.upgraded):
                return _with_text_of(old, new)
            by_author = not history.upgraded  # an image or a data file has changed
        same_key = comparing.same_key(old, new)
        by_upgrade = history.upgraded and history.edited is False
        refused = history.strict and by_author
        if not (self.keeps_on_change or by_upgrade) and (refused or not same_key):
            what, line = comparing.difference(old, new)
            cause = f"{what} of `{old.id}` would change on the paper"
            cause = (
                f"the exam is frozen, but {cause}" if refused else f"{cause}, and so would its key"
            )
            raise ExamgenError(cause, self.question.path, line, history.cure)
        self._note(f"{old.id} would now print differently, so it and its key stay as recorded.")
        if not same_key:
            self._note(
                f"The file of {old.id} now gives other answers than the recorded key. "
                "To correct that key, make the file print what the papers do."
            )
        return old

    def _note(self, note: str) -> None:
        self.notes[note] = None


def _is_python_fault(error: ExamgenError) -> bool:
    return bool(_PYTHON_FAULT.match(error.cause))


def _cannot_run(id: str, error: ExamgenError) -> str:
    place = f"line {error.line}" if error.line else "its file"
    return (
        f"{id} and its key stay as recorded, and no correction to it takes effect, "
        f"because of a fault in {place}: {error.cause}"
    )


def _with_text_of(old: Instance, new: Instance) -> Instance:
    """The recorded text is kept to the letter, so that the pages are set exactly as before."""
    parts = []
    for was, part in zip(old.parts, new.parts, strict=True):
        if isinstance(part, WithOptions):
            pairs = zip(was.options, part.options, strict=True)
            part = replace(part, options=tuple(replace(now, text=o.text) for o, now in pairs))
        parts.append(replace(part, prompt=was.prompt))
    return replace(new, stem=old.stem, parts=tuple(parts))


def _with_value(part: Part, value: object, error: ExamgenError) -> Part:
    """The part with the solver's value as its key. Its old solution goes if that is wrong now."""
    boxes = {str(k): v for k, v in value.items()} if isinstance(value, Mapping) else {"": value}
    if not isinstance(part, ValuePart):
        return part
    if boxes.keys() != {answer.label for answer in part.answers}:
        raise error
    if all(answer.accepts(boxes[answer.label]) for answer in part.answers):
        return part
    answers = tuple(
        make_answer(
            boxes[a.label],
            a.label,
            part.places,
            part.within,
            a.any_order,
            part.significant,
            part.percent,
        )
        for a in part.answers
    )
    return replace(part, answers=answers, mistakes=(), solution=EMPTY)

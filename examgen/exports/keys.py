"""A part's answer, solution, mistakes and rubric as HTML, for web pages and LMS files alike."""

from examgen.exports.media import Medium
from examgen.instances.model import Mistake, Part
from examgen.text.html import framed, value_html
from examgen.values.answers import Answer
from examgen.values.data import real
from examgen.values.printing import printed


def answer_html(answer: Answer, medium: Medium, unit: str = "", tolerance: bool = False) -> str:
    if answer.kind == "boolean":
        html = medium.say(f"is_{answer.shown.plain}")
    else:
        html = value_html(answer.shown, medium)
    if tolerance and answer.tolerance:
        if answer.kind == "expression" and (number := real(answer.value)) is not None:
            html += f" ≈ {value_html(printed(number), medium)}"
        each = map(medium.language.number, answer.stated_tolerances)
        html += f" (±\u2009{('; ' if medium.comma else ', ').join(each)})"
    if unit:
        html += f" {medium.inline(unit)}"
    return f"{medium.inline(answer.label)}: {html}" if answer.label else html


def key_html(part: Part, medium: Medium, options: bool = True) -> str:
    """Without `options`, a choice part's own list is left to show which are right, and why."""

    def lead(label: str, extra: str = "") -> str:
        return f"<strong>{medium.say(label)}{extra}:</strong>"

    out = []
    if part.answers:
        boxes = "; ".join(answer_html(a, medium, part.unit, True) for a in part.answers)
        remark = f"<em>{medium.say('others_accepted')}</em>" if part.accept or part.manual else ""
        out.append(framed(lead("answer"), f"<p>{boxes}</p>", remark))
    elif part.options:
        out.append(framed(lead("answer"), f"<p>{_choice(part, medium)}</p>"))
        if options:
            out += [
                "<ul>",
                *(_option(part, at, medium) for at in range(len(part.options))),
                "</ul>",
            ]
    if part.solution:
        out.append(framed(lead("solution"), medium.blocks(part.solution)))
    for mistake in part.mistakes:
        opening = lead("mistake", f" ({medium.points(mistake.points)})")
        note = framed(f"{opening} {_wrong(mistake, part, medium)}", medium.blocks(mistake.note))
        out.append(f'<div class="mistake">{note}</div>')
    if part.rubric:
        number = medium.language.number
        lines = "".join(
            f'<li data-points="{line.points:g}">'
            f"[{number(line.points)}] {medium.inline(line.text)}</li>"
            for line in part.rubric
        )
        out.append(f'<p>{lead("rubric")}</p><ul class="rubric">{lines}</ul>')
    return "".join(out)


def truth(right: bool, medium: Medium) -> str:
    return medium.say("is_true" if right else "is_false")


def _choice(part: Part, medium: Medium) -> str:
    if part.kind == "true/false":
        return ", ".join(f"{o.letter}: {truth(o.right, medium)}" for o in part.options)
    return part.letters.replace(",", ", ") or medium.say("none_right")


def _option(part: Part, at: int, medium: Medium) -> str:
    option = part.options[at]
    earns = f" [{medium.points(option.points)}]" if option.points else ""
    reason = f"<br><em>{medium.inline(option.reason)}</em>" if option.reason else ""
    mark = "✓" if option.right else "✗"
    return f"<li>{mark} {option.letter}. {medium.inline(option.text)}{earns}{reason}</li>"


def _wrong(mistake: Mistake, part: Part, medium: Medium) -> str:
    """The boxes that a mistake changes."""
    pairs = zip(mistake.answers, part.answers, strict=False)
    changed = [answer_html(wrong, medium) for wrong, right in pairs if wrong.shown != right.shown]
    return "; ".join(changed) + "." * bool(changed)

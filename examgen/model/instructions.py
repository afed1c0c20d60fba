"""What a paper tells students about how to answer, beyond a question's own words."""

from collections.abc import Sequence
from typing import assert_never

from examgen.model.parts import Part, SelectAll, SingleChoice, TrueFalse, ValuePart, WrittenPart
from examgen.text.language import Language

_RULES = ("rule_precision", "rule_share", "rule_select")  # in the order of the cover


def how_to_answer(part: Part, language: Language) -> str:
    """The note after a prompt: how many options to choose, or how to round."""
    match part:
        case ValuePart() | WrittenPart():
            return _about_values(part, language)
        case SingleChoice():
            return language.say("single")
        case SelectAll():
            return language.say("select_all")
        case TrueFalse():
            return language.say("true_false")
        case _:
            assert_never(part)


def _about_values(part: Part, language: Language) -> str:
    notes = []
    if part.places is not None:
        label = f"places_{part.places}" if part.places < 2 else "places"
        notes.append(language.say(label, n=part.places))
    if part.significant:
        notes.append(language.say("significant", n=part.significant))
    if part.percent:
        notes.append(language.say("within", n=f"{language.number(part.percent)}%"))
    if part.within:
        notes.append(language.say("within", n=language.number(part.within)))
    if any(answer.any_order for answer in part.answers):
        notes.append(language.say("any_order"))
    for answer in part.answers[:1]:  # All boxes of a part share these settings.
        if answer.form not in ("", "any"):
            notes.append(language.say(f"form_{answer.form}"))
        if answer.spelling in ("match case", "code"):
            notes.append(language.say("match_case"))
    return " ".join(notes)


def rules_for(parts: Sequence[Part]) -> list[str]:
    """The labels of the general rules that students need for these parts."""
    needed = {rule for part in parts for rule in _rules(part)}
    return [rule for rule in _RULES if rule in needed]


def _rules(part: Part) -> list[str]:
    match part:
        case ValuePart():
            numbers = any(answer.kind not in ("text", "boolean") for answer in part.answers)
            return ["rule_precision"] * numbers + ["rule_share"] * (len(part.answers) > 1)
        case SelectAll():
            return ["rule_select"]
        case TrueFalse():
            return ["rule_share"]
        case SingleChoice() | WrittenPart():
            return []
        case _:
            assert_never(part)

"""A question as an exam has adapted it. Here the parts are chosen and given new labels."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from examgen.model.adaptation import Adaptation
from examgen.questions.bank import Entry
from examgen.questions.parse import load_question
from examgen.questions.question import Question
from examgen.support.errors import ExamgenError
from examgen.text.syntax import MATHS

_LABEL = r"\([a-z](?:\.[ivx]+)?\)(?: ?\([ivx]+\))?"
# "(a)" names a part, unless it follows a word such as "panel". "part a" does so too.
_MENTION = re.compile(
    rf"(?i:\b(?:panel|figure|plot|graph|curve|case|option|equation)s? {_LABEL}"
    rf"(?:(?:,| and| or) {_LABEL})*)"
    rf"|(?P<bracketed>(?<![\w)\]]){_LABEL})"
    r"|(?P<word>(?i:\b(?:part|teil|partie|apartado) ))(?P<bare>[a-z](?:\.[ivx]+)?)\b(?!['’-])"
)


class AdaptationError(ExamgenError):
    """The fault is in the exam file, which the caller should name."""


class Mention(NamedTuple):
    line: int
    label: str  # of the part that is left out
    on_paper: bool  # If not, it is in the key.


def load_adapted(entry: Entry, adaptation: Adaptation | None) -> Question:
    return adapted(load_question(entry.path, entry.id), adaptation)


@lru_cache(maxsize=512)
def adapted(question: Question, adaptation: Adaptation | None) -> Question:
    if adaptation is None:
        return question
    if not adaptation.parts:
        return replace(question, adaptation=adaptation)
    labels, parts = _new_labels(question, adaptation.parts), []
    texts: tuple[int, ...] = ()  # Text above a part that is left out may be needed by later ones.
    for part in question.parts:
        texts += part.texts_above
        if part.label in labels:
            if missing := [label for label in part.needs if label not in labels]:
                cause = f"part ({part.label}) of `{question.id}` needs part ({missing[0]})"
                raise AdaptationError(cause, cure=f"add {missing[0]} to `parts`")
            needs = tuple(labels[label] for label in part.needs)
            parts.append(replace(part, label=labels[part.label], needs=needs, texts_above=texts))
            texts = ()
    kept = sum(part.points for part in parts) / (sum(p.points for p in question.parts) or 1)
    return replace(question, parts=tuple(parts), adaptation=adaptation, labels=labels, share=kept)


def _new_labels(question: Question, wanted: tuple[str, ...]) -> dict[str, str]:
    """By its label in the file, the label on the paper of each part and subpart that is kept."""
    known = [part.label for part in question.parts]
    for label in wanted:
        if label not in known and label not in (other[0] for other in known):
            cause = f"`{question.id}` has no part ({label})"
            raise AdaptationError(cause, cure=f"its parts are {', '.join(known)}")
    kept = [label for label in known if label in wanted or label[0] in wanted]
    labels = dict(zip(dict.fromkeys(k[0] for k in kept), string.ascii_lowercase, strict=False))
    for letter, new in list(labels.items()):
        subparts, numbered = ([k for k in some if k[:2] == f"{letter}."] for some in (kept, known))
        labels |= {old: new + place[1:] for old, place in zip(subparts, numbered, strict=False)}
    return labels


def _mentions(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each place outside maths and code where the text names a part, with that part's label."""
    prose = MATHS.sub(lambda found: re.sub(".", "_", found[0]), text)
    found = [m for m in _MENTION.finditer(prose) if m["bracketed"] or m["bare"]]
    for match in found:
        label = match["bare"] or ".".join(re.findall("[a-z]+", match["bracketed"]))
        if not (match["bracketed"] and _is_a_list(prose, match)):
            yield match, label


def _is_a_list(prose: str, match: re.Match[str]) -> bool:
    """Whether the paragraph numbers its own items, as in "Find (a) the mean and (b) the mode"."""
    start, end = prose.rfind("\n\n", 0, match.start()) + 1, prose.find("\n\n", match.end())
    paragraph = prose[start : end if end > 0 else None]
    item = r"(?<!\bparts )(?<!\bpart )(?<!\bfrom )(?<!\bin )(?<!\bof )\({}\) (?!and\b|or\b|to\b)\S"
    return all(re.search(item.format(letter), paragraph, re.I) for letter in "ab")


@lru_cache(maxsize=4096)
def relabelled(text: str, pairs: tuple[tuple[str, str], ...]) -> str:
    """The text with the new label wherever it names a part."""
    labels = dict(pairs)
    for match, label in reversed(list(_mentions(text))):
        if (new := labels.get(label, label)) != label:
            group = "bare" if match["bare"] else "bracketed"
            spelt = re.sub("[a-z]+", "{}", match[group]).format(*new.split("."))
            text = text[: match.start(group)] + spelt + text[match.end(group) :]
    return text


def dropped_mentions(question: Question) -> list[Mention]:
    """Where the text that an exam keeps names a part that it leaves out."""
    if not question.labels:
        return []
    whole = load_question(question.path, question.id)
    dropped = {name for part in whole.parts for name in (part.label, part.label[0])}
    dropped -= question.labels.keys()
    asked, keyed = set(question.asked_sections), set[int | None]()
    for part in question.parts:
        keyed |= {part.solution, part.rubric, *(mistake.section for mistake in part.mistakes)}
    found = []
    for section, (text, lines) in enumerate(question.body.sections()):
        for match, label in _mentions(text) if section in asked | keyed else ():
            if label in dropped:
                at = text.count("\n", 0, match.start())
                is_reason = text.split("\n")[at].lstrip().startswith(">") and "- [" in text
                found.append(Mention(lines[at], label, section in asked and not is_reason))
    return found

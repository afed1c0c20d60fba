"""`examgen list`: the questions on offer, without running any of them."""

from collections.abc import Callable
from typing import NamedTuple

from examgen.questions.bank import Banks, Entry
from examgen.questions.search import search
from examgen.questions.specs import KINDS, FrontMatter
from examgen.support.errors import ExamgenError, suggest


class Listed(NamedTuple):
    id: str
    title: str
    topic: str
    kind: str
    tags: tuple[str, ...]
    minutes: float
    path: str
    fault: str = ""  # why its front matter cannot be read


def list_questions(
    word: str = "", *, topic: str = "", tag: str = "", kind: str = "", banks: Banks | None = None
) -> list[Listed]:
    """Each word must occur in a question's id, topic, title, tags or text."""
    banks = banks or Banks.nearby()
    everything = [_listed(entry) for entry in banks.entries.values()]
    tests: dict[str, tuple[str, Callable[[Listed], set[str]]]] = {
        "topic": (topic.rstrip("/*"), lambda q: {q.topic, q.topic.partition("/")[0]}),
        "tag": (tag, lambda q: set(q.tags)),
        "kind": (kind, lambda q: {q.kind}),
    }
    found = everything
    for name, (wanted, held) in tests.items():
        if wanted:
            known = {value.casefold() for q in everything for value in held(q) if value}
            if wanted.casefold() not in known | set(KINDS if name == "kind" else ()):
                raise ExamgenError(
                    f"no question has the {name} `{wanted}`", cure=suggest(wanted, known)
                )
            found = [q for q in found if wanted.casefold() in map(str.casefold, held(q))]
    by_id = {question.id: question for question in found}
    return [by_id[entry.id] for entry in search(word, [*map(banks.find, by_id)], banks)]


def _listed(entry: Entry) -> Listed:
    try:
        front, fault = entry.front(), ""
    except ExamgenError as error:
        front, fault = FrontMatter(), str(error)
    minutes = int(front.minutes) if front.minutes == int(front.minutes) else front.minutes
    return Listed(
        entry.id, front.title, entry.topic, front.kind, front.tags, minutes, str(entry.path), fault
    )

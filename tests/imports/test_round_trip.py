"""Each bundled exam, exported to Moodle and imported again, keeps its keys."""

import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest

import examgen
from examgen.commands.import_questions import _joined
from examgen.imports import reading
from examgen.imports.model import Found
from examgen.instances.make import pinned_instance
from examgen.questions.parse import load_question
from examgen.support.files import BANK
from examgen.text.plain import to_plain

GAP = re.compile(r"\{\d+:(\w+):(.*?)(?<!\\)\}", re.DOTALL)


def exported_keys(text):
    """The keys of a cloze, read without the importer: numbers, words and places of options."""
    typed, chosen = [], []
    for kind, body in GAP.findall(text):
        options = body.split("~")
        if kind == "NM":
            typed.append(tuple(map(Decimal, options[0][1:].split(":"))))
        elif kind.startswith("SA"):
            typed.append(options[0][1:].replace("\\", ""))
        else:
            chosen.append((len(options), sum(option[0] == "=" for option in options), options))
    return typed, chosen


def letters(text):
    return "".join(re.findall(r"[a-z\d]", re.sub(r"&amp;.*?;|<.*?>|\\[a-z]+", "", text.lower())))


@pytest.mark.parametrize("exam", sorted(path.stem for path in (BANK / "exams").glob("*.yaml")))
def test_an_exported_exam_keeps_its_answers(here, exam):
    examgen.export(exam, to="moodle", variants=2, seed="7")
    source = next(here.rglob("moodle.xml"))
    clozes = {
        question.findtext("name/text"): question.findtext("questiontext/text")
        for question in ElementTree.parse(source).findall("question[@type='cloze']")
    }
    reading.read(source, found := Found())
    items, seen = _joined(found), set()
    assert found.losses == []
    for at, item in enumerate(items):
        for member in item.members:
            for name, data in member.pictures.items():
                (here / name).parent.mkdir(exist_ok=True)
                (here / name).write_bytes(data)
            assert not member.unfit, member.doubts
        (path := here / f"q{at}.md").write_text(item.draft.text(item.first))
        question = load_question(path, path.stem)
        versions = re.search(r"version = draw.integer\(1, (\d+)", question.source)
        givens = [{"version": n + 1} for n in range(int(versions[1]))] if versions else [{}]
        instances = [pinned_instance(question, pinned, ("1",)) for pinned in givens]
        for name in {member.name for member in item.members} & clozes.keys():
            assert any(has_keys(i, *exported_keys(clozes[name])) for i in instances), (name, path)
            seen.add(name)
    assert seen == clozes.keys() != set()


def has_keys(instance, typed, chosen):
    boxes = [answer for part in instance.parts for answer in part.answers]
    lists = [part.options for part in instance.parts if part.options]
    if (len(boxes), len(lists)) != (len(typed), len(chosen)):
        return False
    for key in typed:
        box = next((box for box in boxes if fits(box, key)), None)
        if box is None:
            return False
        boxes.remove(box)
    for options, (count, right, written) in zip(lists, chosen, strict=True):
        wanted = {
            letters(re.sub(r"^=(?:[A-Z]\. )?", "", re.split(r"(?<!\\)#", text)[0]))
            for text in written
            if text[0] == "="
        }
        given = [letters(to_plain(option.text)) for option in options if option.right]
        if (len(options), len(given)) != (count, right) or set(given) != wanted:
            return False
    return True


def fits(box, key):
    if isinstance(key, str):
        return box.accepts(key)
    value, within = key
    inside = (value, value - within * Decimal("0.99"), value + within * Decimal("0.99"))
    outside = value + 3 * within + (1 + abs(value)) / 100
    return all(box.accepts(float(x)) for x in inside) and not box.accepts(float(outside))

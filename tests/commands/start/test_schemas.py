"""The JSON Schemas agree with examgen's own reading of a file."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

import examgen
from examgen.questions.bank import walk
from examgen.support.files import BANK
from examgen.support.yaml_files import read_settings
from schemas import MODELS, SCHEMAS, schema_text
from support import ROOT, W10


def faults(name, text):
    validator = jsonschema.Draft7Validator(json.loads((SCHEMAS / name).read_text()))
    return [error.message for error in validator.iter_errors(yaml.safe_load(text))]


@pytest.mark.parametrize("name", MODELS)
def test_the_shipped_schema_is_current(name):
    text = (SCHEMAS / name).read_text()
    assert text == schema_text(name), "run: python -m schemas"
    jsonschema.Draft7Validator.check_schema(json.loads(text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("exam.json", "date: 2027-03-04\ntime: 10:30\ntitle: 2027\npaper: A4\ncourse:"),
        ("exam.json", "date: 4 March\nseed: abc\nshuffle: 'yes'\nbanks: questions"),
        ("exam.json", "questions: [a, {pick: 1, from: 'a/*', tag: calc}, {from: [a], tag: [b]}]"),
        ("exam.json", "sections: [{title: A, questions: [{id: a, points: 1.5}]}]"),
        ("question.json", "title: A\ntags: cnn, calc\nminutes: 2.5\npackages: bm"),
    ],
)
def test_both_accept(name, text):
    read_settings(text, MODELS[name][0], Path(name))
    assert faults(name, text) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("exam.json", "varaints: 3"),
        ("exam.json", "variants: 0"),
        ("exam.json", "paper: A5"),
        ("exam.json", "questions: [{pick: 1, form: a}]"),
        ("exam.json", "sections: [{titel: A, questions: [a]}]"),
        ("exam.json", "sections: [{title: A}]"),
        ("question.json", "tag: [a]"),
        ("question.json", "minutes: long"),
    ],
)
def test_both_refuse(name, text):
    with pytest.raises(examgen.ExamgenError):
        read_settings(text, MODELS[name][0], Path(name))
    assert faults(name, text)


def test_every_exam_that_we_ship_or_document_is_valid(here):
    examgen.init(".")
    files = [here / "exam.yaml", W10 / "exam.yaml", *BANK.glob("exams/*.yaml")]
    texts = [file.read_text(encoding="utf-8") for file in files]
    assert (here / texts[0].split("\n")[0].partition("$schema=")[2]).is_file()
    for page in (ROOT / "docs").glob("*.md"):
        examples = re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text(encoding="utf-8"))
        texts += [text for text in examples if re.search("(?m)^(questions|sections):", text)]
    assert [fault for text in texts for fault in faults("exam.json", text)] == []


def test_the_front_matter_of_every_bundled_question_is_valid():
    fronts = [entry.path.read_text(encoding="utf-8").split("---\n")[1] for entry in walk(BANK)]
    assert fronts and not [fault for text in fronts for fault in faults("question.json", text)]

"""Reads Moodle XML as Moodle's importer does, and marks responses as its grader does."""

import base64
import html
import re
from dataclasses import dataclass, field
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d*):(NM|SAC?|M[CR][VH]?S?):(.+?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=|%-?\d+(?:\.\d+)?%)?(.+?)(?:(?<!\\)#(.*))?", re.DOTALL)
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def decoded(text):
    once = re.sub(r"&(amp|lt|gt|quot|#\d+);", lambda entity: html.unescape(entity[0]), text)
    return once.replace("\\}", "}").replace("\\#", "#")


class Gap:
    def __init__(self, weight, kind, body):
        self.weight, self.kind = int(weight or 1), kind
        self.alternatives = []  # (fraction, answer, feedback)
        for text in re.split(r"(?<!\\)~", body):
            mark, answer, feedback = ALTERNATIVE.fullmatch(text).groups()
            fraction = 1.0 if mark == "=" else float(mark.strip("%")) / 100 if mark else 0.0
            self.alternatives.append((fraction, decoded(answer), decoded(feedback or "")))
            assert kind != "NM" or re.fullmatch(f"{NUMBER}(:{NUMBER})?", answer), answer
            assert "@@PLUGINFILE@@" not in text, "an image in a gap is not imported"
        assert any(fraction == 1 for fraction, _, _ in self.alternatives), "no right answer"
        assert kind[0] != "M" or len(self.alternatives) > 1, "a choice needs two options"

    @property
    def options(self):
        return [answer for _, answer, _ in self.alternatives]

    def mark(self, response):
        """The share earned and the feedback. A choice is answered by the start of its text."""
        if self.kind.startswith("MR"):
            rights = sum(fraction > 0 for fraction, _, _ in self.alternatives)
            default = all(fraction in (0, 1) for fraction, _, _ in self.alternatives)
            ticked = [f for f, answer, _ in self.alternatives if answer.startswith(tuple(response))]
            return max(sum(f or -default for f in ticked) / rights, 0), ""
        for fraction, answer, feedback in self.alternatives:
            if self._matches(answer, response):
                return fraction, feedback
        return 0, ""

    def _matches(self, answer, response):
        if self.kind == "NM":
            if not re.fullmatch(NUMBER, response):
                return False
            value, tolerance = map(float, [*answer.split(":"), 0][:2])
            slack = 1e-14 * max(tolerance, abs(value), 1e-14)
            return value - (tolerance + slack) <= float(response) <= value + (tolerance + slack)
        if self.kind in ("SA", "SAC"):
            pieces = (piece.replace("\\*", "*") for piece in re.split(r"(?<!\\)\*", answer))
            return re.fullmatch(
                ".*".join(map(re.escape, pieces)), response.strip(), re.I * (self.kind == "SA")
            )
        return answer.startswith(response)


@dataclass
class Question:
    category: list
    kind: str
    name: str
    stem: str  # as a student sees it, with ⎵ for each gap
    feedback: str
    for_grader: str
    grade: float
    files: dict
    gaps: list = field(default_factory=list)

    def share(self, *responses):
        marks = (g.weight * g.mark(r)[0] for g, r in zip(self.gaps, responses, strict=True))
        return sum(marks) / self.grade


def read_moodle(path):
    questions, category = [], None
    for node in ElementTree.fromstring(path.read_bytes().decode("utf-8")):
        if node.get("type") == "category":
            levels = re.split(r"(?<!/)/(?!/)", node.findtext("category/text"))
            category = [level.replace("//", "/") for level in levels]
            assert all(0 < len(level) <= 255 for level in category)
        else:
            questions.append(_question(node, category))
    return questions


def _question(node, category):
    assert node.get("type") in ("cloze", "essay", "description")
    texts, files = {}, {}
    for tag in ("questiontext", "generalfeedback", "graderinfo"):
        texts[tag] = node.findtext(f"{tag}/text") or ""
        own = {f.get("name"): base64.b64decode(f.text) for f in node.findall(f"{tag}/file")}
        assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', texts[tag])) == set(own)
        assert not texts[tag] or node.find(tag).get("format") == "html"
        assert not node.findall(f"{tag}/text/*")
        files[tag] = own
    stem, feedback, for_grader = texts.values()
    gaps, grade = [], float(node.findtext("defaultgrade") or 0)
    if node.get("type") == "cloze":
        assert not re.search(r"\{#\d+\}", stem), "Moodle would make this an input box"
        gaps = [Gap(*found) for found in GAP.findall(stem)]
        stem, grade = GAP.sub("⎵", stem), sum(gap.weight for gap in gaps)
        assert gaps and grade < 100_000
        assert not re.search(r"\{[\d.]*:[A-Z]+:", stem), "a broken gap shows its answer"
    name = node.findtext("name/text")
    return Question(
        category, node.get("type"), name, stem, feedback, for_grader, grade, files, gaps
    )

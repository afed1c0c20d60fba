"""Reads a QTI package by the patterns that Canvas picks out, and marks responses as it does."""

import re
import zipfile
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

IDENT = re.compile(r"[A-Za-z]\w*")


def parsed(data):
    root = ElementTree.fromstring(data)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


class Item:
    def __init__(self, node):
        self.node, self.ident, self.title = node, node.get("ident"), node.get("title")
        fields = {f[0].text: f[1].text for f in node.iter("qtimetadatafield")}
        self.kind = fields["question_type"].removesuffix("_question")
        self.stem = node.findtext("presentation/material/mattext")
        self.feedback = {
            f.get("ident"): f.findtext(".//mattext") for f in node.iter("itemfeedback")
        }
        shown = {d.get("linkrefid") for d in node.iter("displayfeedback")}
        assert shown == set(self.feedback)
        assert len(self.stem) <= 16_384
        self.tests = [
            c.find("conditionvar") for c in node.iter("respcondition") if c.findall("setvar")
        ]
        self.lists = {
            lid.findtext("material/mattext"): {
                label.get("ident"): label.findtext("material/mattext")
                for label in lid.iter("response_label")
            }
            for lid in node.iter("response_lid")
        }
        assert all(self.stem.count(f"[{name}]") == 1 for name in self.lists if name)
        assert not list(node.iter("vargt"))

    def share(self, *responses):
        """Options are answered by their letters, and blanks in the order of the text."""
        first, right = responses[0], [e.text for t in self.tests for e in t.iter("varequal")]
        if self.kind == "numerical":
            typed = Decimal(first).quantize(Decimal("0.0001"), ROUND_HALF_UP)
            ranges = (
                [Decimal(t.findtext(tag)) for tag in ("vargte", "varlte")] for t in self.tests
            )
            return float(any(low <= typed <= high for low, high in ranges))
        if self.kind == "short_answer":
            return float(first.strip().lower() in map(str.lower, right))
        if self.kind in ("multiple_choice", "multiple_answers"):
            wrong = [e.text for e in self.tests[0].findall(".//not/varequal")]
            ticked = [i for i, text in self.lists[None].items() if text[0] in first]
            right = [ident for ident in right if ident not in wrong]
            return max(sum(1 if ident in right else -1 for ident in ticked), 0) / len(right)
        names = sorted(self.lists, key=lambda name: self.stem.index(f"[{name}]"))
        earned = 0
        for name, response in zip(names, responses, strict=True):
            texts = [
                text.lower()
                for ident, text in self.lists[name].items()
                if self.kind == "fill_in_multiple_blanks" or ident in right
            ]
            earned += response.strip().lower() in texts
        return earned / len(names)


@dataclass
class Group:
    title: str
    points: float
    items: list


@dataclass
class Quiz:
    settings: dict
    groups: list
    images: dict


def read_canvas(path):
    with zipfile.ZipFile(path) as archive:
        manifest = parsed(archive.read("imsmanifest.xml"))
        files = {file.get("href"): archive.read(file.get("href")) for file in manifest.iter("file")}
    main = manifest.find(".//resource[@type='imsqti_xmlv1p2']")
    source = files[main.find("file").get("href")]
    assessment = parsed(source).find("assessment")
    meta = parsed(files[f"{assessment.get('ident')}/assessment_meta.xml"])
    assert meta.get("identifier") == assessment.get("ident")
    groups = []
    for section in assessment.findall("section/section"):
        assert section.findtext(".//selection_number") == "1" and not section.findall("section")
        points = float(section.findtext(".//points_per_item"))
        groups.append(Group(section.get("title"), points, [*map(Item, section.findall("item"))]))
    idents = [item.ident for group in groups for item in group.items]
    assert len(set(idents)) == len(idents) and all(map(IDENT.fullmatch, idents))
    used = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', source.decode()))
    assert used <= set(files) and b"base64" not in source and b"<svg" not in source
    return Quiz({f.tag: f.text for f in meta}, groups, {name: files[name] for name in used})

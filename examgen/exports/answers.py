"""answers.csv and answers.json."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from examgen.exams.paper import Paper
from examgen.instances.model import Part, json_answers, json_givens, whole
from examgen.sheets import csv_bytes
from examgen.text.plain import to_plain
from examgen.values.rounding import snap

JSON_VERSION = 1
COLUMNS = ("variant", "student_id", "question", "part", "points", "answer", "tolerance")


def answers_csv(papers: Sequence[Paper]) -> bytes:
    return csv_bytes([COLUMNS, *answer_rows(papers)])


def answer_rows(papers: Sequence[Paper]) -> Iterator[tuple[object, ...]]:
    for paper in papers:
        student_id = paper.student.id if paper.student else ""
        for _, instance, part in paper.numbered_parts():
            numeric = any(answer.kind not in ("text", "boolean") for answer in part.answers)
            tolerance = f"{snap(part.tolerance):f}" if numeric else ""
            answer = part.answer
            if answer[:1] == "-" and part.answers[0].kind == "expression":
                answer = f"({answer})"  # a spreadsheet would take -x for a formula
            yield (
                paper.variant,
                student_id,
                instance.id,
                part.label,
                whole(part.points),
                answer,
                tolerance,
            )


def answers_json(papers: Sequence[Paper]) -> bytes:
    cover = papers[0].cover
    data = {"version": JSON_VERSION, "title": cover.title, "variants": list(map(_paper, papers))}
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def _paper(paper: Paper) -> msgspec.Raw:
    questions = [
        {
            "number": number,
            "id": item.instance.id,
            "given": json_givens(item.instance.givens),
            "parts": [_part(part) for part in item.instance.parts],
        }
        for number, item in enumerate(paper.items, start=1)
    ]
    data = {
        "variant": paper.variant,
        "student_id": paper.student.id if paper.student else None,
        "name": paper.student.name if paper.student else None,
        "code": paper.code,
        "points": whole(paper.points),
        "questions": questions,
    }
    return msgspec.Raw(msgspec.json.encode(data))


def _part(part: Part) -> dict[str, Any]:
    mistakes = [
        {"points": whole(m.points), "answer": json_answers(m.answers), "note": to_plain(m.note)}
        for m in part.mistakes
    ]
    mistakes += [
        {"points": whole(o.points), "answer": o.letter, "note": to_plain(o.reason)}
        for o in part.options
        if o.points
    ]
    return {
        "label": part.label,
        "kind": part.kind,
        "points": whole(part.points),
        "answer": part.answer_json,
        "tolerance": whole(part.tolerance) if part.answers else None,
        "mistakes": mistakes,
    }

"""JSON Schemas for editors. `make schemas` writes the shipped ones anew."""

import json
from typing import Any

import msgspec

from examgen.exams.schema import ExamFile
from examgen.questions.specs import FrontMatter
from examgen.support.files import SCHEMAS, write_whole

MODELS = {
    "exam.json": (ExamFile, "examgen exam file"),
    "question.json": (FrontMatter, "examgen question front matter"),
}
Schema = dict[str, Any]


def schema_text(name: str) -> str:
    model, title = MODELS[name]
    definitions = msgspec.json.schema(model)["$defs"]
    for definition in definitions.values():
        required = definition.get("required", ())
        definition["properties"] = {
            key: _as_typed(key, field, key in required)
            for key, field in definition["properties"].items()
        }
    schema = {"$schema": "http://json-schema.org/draft-07/schema#"}
    schema |= definitions.pop(model.__name__) | {"title": title}
    schema |= {"definitions": definitions} if definitions else {}
    return json.dumps(schema, indent=2).replace("#/$defs/", "#/definitions/") + "\n"


def _as_typed(key: str, field: Schema, required: bool) -> Schema:
    """The model has the values once read; a file may spell them in more ways."""
    about = {"description": field.pop("description")}
    if default := field.pop("default", None):
        about["default"] = default
    ways = field.get("anyOf", [field])
    if key == "date":  # unquoted, which some YAML readers turn into a type that JSON lacks
        return about | {"not": {"type": ["array", "object"]}}
    if "enum" in field:
        ways.append(_any_case(field["enum"]))
    elif field.get("type") == "boolean":
        ways.append(_any_case(["true", "false", "yes", "no", "on", "off"]))
    elif field.get("type") == "string" and "pattern" not in field:
        field["type"] = ["string", "number"]
    elif field.get("type") == "array":
        items = field["items"]
        if items == {"type": "string"}:
            items["type"] = ["string", "number"]
        # One item needs no brackets, and neither do words between commas.
        ways += [{"type": "string"}] if "pattern" in items else items.get("anyOf", [items])
    return about | {"anyOf": ways + [{"type": "null"}] * (not required)}


def _any_case(words: list[str]) -> Schema:
    spelt = ("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return {"type": "string", "pattern": f"^({'|'.join(spelt)})$"}


if __name__ == "__main__":
    for file in MODELS:
        write_whole(SCHEMAS / file, schema_text(file).encode())

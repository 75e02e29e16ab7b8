"""JSON Schemas for files, and their rules in words, generated from their dataclasses."""

import json
from collections.abc import Iterable
from typing import Any

from engine.ecs.entries import Kind
from engine.ecs.field_types import LARGEST
from engine.files.table_keys import Schema, count_numbers, keys_of, summary

_NOUNS = {"integer": "whole number", "string": "text", "boolean": "true or false"}
_BOUNDS = {"exclusiveMinimum": ">", "minimum": "≥", "exclusiveMaximum": "<", "maximum": "≤"}


def json_schema(
    title: str,
    header: type,
    kinds: Iterable[Kind] = (),
    required: Iterable[str] = (),
) -> str:
    """Draft 7, the newest that TOML editors all read."""
    top = _table(header)
    definitions = {}
    for kind in kinds:
        definitions[kind.name] = _table(kind.component)
        one = {"$ref": f"#/definitions/{kind.name}"}
        many = {"type": "array", "items": one, **({"maxItems": 1} if kind.single else {})}
        top["properties"][kind.name] = {"anyOf": [one, many]}
    top["required"] += required
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
    return json.dumps(head | top | {"definitions": definitions}, indent=1) + "\n"


def _table(component: type) -> Schema:
    keys = keys_of(component).values()
    return {
        "description": summary(component),
        "type": "object",
        "properties": {key.name: _draft_seven(key.schema) for key in keys},
        "required": [key.name for key in keys if key.required],
        "additionalProperties": False,
    }


def _draft_seven(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.replace("prefixItems", "items"): _draft_seven(v) for key, v in value.items()}
    return [_draft_seven(each) for each in value] if isinstance(value, list) else value


def describe(schema: Schema) -> str:
    """What a value must be, in a few words."""
    if "enum" in schema:
        return " or ".join(map(json.dumps, schema["enum"]))
    if count := count_numbers(schema):
        return f"{count} numbers"
    if "items" in schema:
        return f"list, each {describe(schema['items'])}"
    limits = [
        f"{sign} {schema[bound]:.3g}"
        for bound, sign in _BOUNDS.items()
        if abs(schema.get(bound, LARGEST)) < LARGEST
    ]
    noun = schema.get("type", "value")
    return f"{_NOUNS.get(noun, noun)} {', '.join(limits)}".strip()

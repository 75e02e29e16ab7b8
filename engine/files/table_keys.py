"""A dataclass's fields as a file's keys: the one source of schemas, references and forms."""

import ast
import dataclasses
import inspect
import itertools
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from engine.files.validation import adapter

Schema = dict[str, Any]

# pydantic leaves a bound under its own name when it tightens an earlier one.
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


@dataclass(frozen=True)
class Key:
    name: str
    schema: Schema
    """JSON Schema for its value."""
    required: bool

    @property
    def about(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def default(self) -> Any:
        return self.schema.get("default")

    @property
    def type(self) -> str:
        return str(self.schema.get("type", ""))

    @property
    def choices(self) -> list[Any]:
        return [False, True] if self.type == "boolean" else self.schema.get("enum", [])

    @property
    def is_number(self) -> bool:
        return self.type in ("number", "integer")

    @property
    def is_picture(self) -> bool:
        return self.schema.get("contentMediaType") == "image/png"

    @property
    def numbers(self) -> int:
        """How many numbers it lists, if that is fixed, or else 0."""
        return count_numbers(self.schema)


def count_numbers(schema: Schema) -> int:
    items = schema.get("prefixItems", [])
    return len(items) if all(each.get("type") in ("number", "integer") for each in items) else 0


class _Lenient(GenerateJsonSchema):
    """A field that no file could hold does not cost the others their schema."""

    def emit_warning(self, kind: object, detail: str) -> None:
        pass

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> Schema:
        return {}


@cache
def keys_of(component: type) -> dict[str, Key]:
    whole = adapter(component).json_schema(schema_generator=_Lenient)
    definitions = whole.get("$defs", {})
    table = _tidy(whole["items"], definitions)
    notes = _field_notes(component)
    keys = {}
    for field in dataclasses.fields(component):
        if field.init:
            schema = table["properties"][field.name]
            if field.name in notes:
                schema["description"] = notes[field.name]
            required = field.name in table.get("required", ())
            keys[field.name.lower()] = Key(field.name.lower(), schema, required)
    return keys


def summary(component: type) -> str:
    """The first paragraph of its docstring, unless `dataclass` made that up."""
    text = inspect.getdoc(component) or ""
    made_up = text.startswith(f"{component.__name__}(")
    return "" if made_up else " ".join(text.split("\n\n")[0].split())


def _tidy(schema: Schema, definitions: Schema, within: tuple[str, ...] = ()) -> Schema:
    """A copy with references filled in, and without titles or null, which TOML lacks."""
    out = {key: value for key, value in schema.items() if key != "title" and value is not None}
    if name := out.pop("$ref", "").rpartition("/")[2]:
        out |= {} if name in within else _tidy(definitions[name], definitions, (*within, name))
        return out

    def inner(each: Schema) -> Schema:
        return _tidy(each, definitions, within)

    for key, value in list(out.items()):
        if key in _BOUNDS:
            out[_BOUNDS[key]] = out.pop(key)
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            out[key] = inner(value)
        elif key in ("anyOf", "prefixItems"):
            out[key] = [inner(each) for each in value if each.get("type") != "null"]
        elif key == "properties":
            out[key] = {field: inner(each) for field, each in value.items()}
    return out.pop("anyOf")[0] | out if len(out.get("anyOf", ())) == 1 else out


def _field_notes(component: type) -> dict[str, str]:
    """The string under each field, here or in a base class. Only the source holds them."""
    notes = {}
    for base in reversed(component.__mro__[:-1]):
        try:
            body = getattr(ast.parse(textwrap.dedent(inspect.getsource(base))).body[0], "body", [])
        except (OSError, TypeError, SyntaxError):
            continue
        for pair in itertools.pairwise(body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                    notes[name] = " ".join(note.split())
    return notes

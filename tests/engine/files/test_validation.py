import json
from dataclasses import dataclass, field
from typing import Annotated, Literal

import jsonschema
import pytest
from pydantic import Field

from engine import FileError, Number, Point, Whole
from engine.files.documents import parse_document
from engine.files.json_schema import json_schema
from engine.files.table_keys import keys_of, summary
from engine.files.validation import build, check_format
from tests.support.manual import key_entry


@dataclass
class Coil:
    turns: Whole = 1


@dataclass
class Magnet:
    """It pulls.

    More words.
    """

    at: Point
    B: Annotated[Number, Field(ge=0, le=2)] = 1.0
    """The field."""
    pole: Literal["north", "south"] = "north"
    coil: Coil | None = None
    tags: list[str] = field(default_factory=list)


def read(text):
    document = parse_document(text, "file")
    return build(Magnet, document.data, document)


def test_whole_and_decimal_numbers_stand_for_each_other():
    magnet = read("AT = [1, 2.0]\nb = 2\ncoil.turns = 3.0")
    assert magnet == Magnet((1.0, 2.0), 2.0, coil=Coil(3))


def test_every_fault_is_listed_with_its_line():
    with pytest.raises(FileError) as caught:
        read('at = [nan]\nB = 3\npole = "nort"\ntagz = []\n[coil]\ntrns = true')
    assert sorted(map(str, caught.value.problems)) == [
        "file:1: at: has too few values: [nan].",
        "file:1: at[1]: should be a finite number, not nan.",
        "file:2: b: should be at most 2, not 3.",
        "file:3: pole: cannot be 'nort'. Did you mean 'north'?",
        "file:4: tagz: is not a known key. Did you mean 'tags'?",
        "file:6: coil.trns: is not a known key. Did you mean 'turns'?",
    ]


@pytest.mark.parametrize("version", ["2", "0", "true", '"one"', "nan", "0x" + "f" * 9000])
def test_an_unknown_format_is_refused(version):
    with pytest.raises(FileError, match="file:1: format"):
        check_format(parse_document(f"format = {version}", "file"), 1)


def test_keys_carry_their_notes_defaults_and_limits():
    keys = keys_of(Magnet)
    assert summary(Magnet) == "It pulls."
    assert summary(Coil) == ""
    assert [key.name for key in keys.values() if key.required] == ["at"]
    assert keys["pole"].choices == ["north", "south"]
    assert key_entry(keys["b"]) == "`b=1.0` (0…2): The field."


def test_the_json_schema_refuses_what_the_loader_does():
    schema = json.loads(json_schema("Magnet", Magnet))
    jsonschema.Draft7Validator.check_schema(schema)
    valid = jsonschema.Draft7Validator(schema).is_valid
    assert valid({"at": [1, 2], "b": 2, "coil": {"turns": 2}})
    for fault in ({"b": 3}, {"at": [1, "x"]}, {"pole": "up"}, {"coil": {"trns": 1}}, {"x": 1}):
        assert not valid({"at": [1, 2]} | fault)

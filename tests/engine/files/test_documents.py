import codecs
import unicodedata
from dataclasses import make_dataclass

import pytest

from engine import FileError, Point
from engine.files.documents import (
    MAX_FILE_BYTES,
    MAX_TEXT,
    MAX_VALUES,
    parse_document,
    read_document,
)
from engine.files.literals import read_value, write_value
from engine.files.validation import build
from engine.notices import plain

TEXT = 'name = "Café 量子"\nnote = """\n[Not]\nKey = 1"""\n[[wall]]\nx = 1\n[[wall]]\nx = 2\n'
DATA = {"name": "Café 量子", "note": "[Not]\nKey = 1", "wall": [{"x": 1}, {"x": 2}]}


def problems(text):
    with pytest.raises(FileError) as caught:
        parse_document(text, "file")
    return caught.value.problems


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("x = ", "x\u00a0=\u3000").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("name", "NAME").replace("wall", "Wall", 1).replace("x =", "X =").encode(),
    ],
    ids=lambda _: "",
)
def test_every_way_of_saving_a_file_reads_alike(tmp_path, raw):
    (path := tmp_path / "my level é.toml").write_bytes(raw)
    assert read_document(path).data == DATA


def test_a_legacy_code_page_is_refused_at_its_line(tmp_path):
    (path := tmp_path / "old.toml").write_bytes('a = 1\nb = "Café"'.encode("cp1252"))
    with pytest.raises(FileError, match=r"old.toml:2: .*Save it again as UTF-8"):
        read_document(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "big.toml").write_bytes(b"#" * (MAX_FILE_BYTES + 1))
    with pytest.raises(FileError, match="limit of 1,000,000 bytes"):
        read_document(path)


def test_keys_are_located_past_strings_that_look_like_keys():
    document = parse_document(TEXT, "file")
    assert str(document.problem(("wall", 1, "x"), "is odd.")) == "file:8: wall[2].x: is odd."
    assert document.problem(("key",), "").line is None


def test_every_slip_is_reported_with_its_remedy():
    found = problems("a = word\nb = 0,5\nfine = 1\nc = “x”\nd = .5\ne = True\nf = (1, 2)")
    tips = ["in quotes", "with a point", "straight quotes", "0.5", "lower case", "square brackets"]
    assert [problem.line for problem in found] == [1, 2, 4, 5, 6, 7]
    assert all(tip in problem.cause for tip, problem in zip(tips, found, strict=True))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("depth = 0,1", "0.1"),
        ("depth=-2,25  # in metres, or so", "-2.25"),
        ("depth = ,5", "0.5"),
        ("depth = 1,5e-3", "1.5e-3"),
        ("depth = 1,000", "1.000 or 1000"),
        ("hole = {at = [1,2], depth = 0,1}", "0.1"),
        ("at = [0,05, 3]", "0.05"),
        ("at = [1,5; 2,5]", "1.5"),
    ],
)
def test_a_decimal_comma_gets_the_number_that_was_meant(line, meant):
    assert f"Did you mean {meant}?" in problems(line)[0].cause


@pytest.mark.parametrize(
    ("value", "meant"),
    [("[77,5, 128]", "77.5"), ("[\n1,\n-0,5 # y\n]", "-0.5"), ('["0,1", 2]', "0.1")],
)
def test_so_does_one_that_is_sound_toml(value, meant):
    document = parse_document(f"at = {value}", "file")
    with pytest.raises(FileError, match=rf"Did you mean {meant}\?"):
        build(make_dataclass("Spot", [("at", Point)]), document.data, document)


def test_an_unclosed_list_is_one_problem():
    assert len(problems("a = [1, 2\nb = 3\nc = 4")) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\nA = 2", "given twice"),
        ("a = [" + "1," * MAX_VALUES + "]", "limit is 75,000"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "[" * 20 + "]" * 20, "nested too deeply"),
        ("a." * 50_000 + "a = 1", "nested too deeply"),
        ('"a".' * 50_000 + "a = 1", "nested too deeply"),
        (f'a = "{"x" * (MAX_TEXT + 1)}"', "limit is 10,000"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_ambiguous_or_too_much_is_refused(text, cause):
    assert cause in problems(text)[0].cause


def test_control_characters_are_spelt_out():
    document = parse_document(r'name = "\u001b[2J\u202eab\u009b"', "file")
    assert document.data["name"] == r"\x1b[2J\u202eab\x9b"
    assert "\x1b" not in str(document.problem(("\x1b[2J",), "\x1b"))
    assert plain("ψ\tשלום\n") == "ψ\tשלום\n"


@pytest.mark.parametrize("value", [1, -0.25, True, 'a "b"\n', [[1, 2.5]], {"a b": [1], "c": {}}])
def test_a_value_is_read_as_it_was_written(value):
    assert read_value(write_value(value)) == value


def test_typed_values_may_be_casual():
    assert [read_value(text) for text in (".5", "-.5", "5.", "True")] == [0.5, -0.5, 5, True]
    assert read_value("1 2.5", as_list=True) == read_value("1, 2.5", as_list=True) == [1, 2.5]
    assert read_value("0,5") == "0,5"

"""Refusing a replay that is too much, before parsing makes an object of each of its values."""

import re

from engine.errors import FileError, Problem

MAX_BYTES = 50_000_000
# A recording spends at least 7 bytes on a list and 5 on a value, so only the bytes limit it.
MAX_LISTS = 7_500_000
MAX_VALUES = 11_000_000
MAX_LOOSE = 50_000
"""Values that are no part of a well-formed command, outcome or break."""

_TEXT = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_NUMBERS = r"\[[-+.0-9eE, \t\n]*+\]"
_ROW = r"\[ [-0-9][-+.0-9eE, \t\n]*+\]"
_ARGUMENT = rf"{_TEXT} : (?:{_TEXT}|[-+.\w]++|\[[-+.0-9eE, \t\n]{{,200}}+\])"
_ARGS = rf"\{{ (?:{_ARGUMENT} ,?+ ){{,8}}+\}}"
_KEY = rf'"step" : [.0-9]++|"action" : {_TEXT}|"args" : {_ARGS}|"released" : (?:true|false)'
# The parts that may be long, for as far as they are well formed. A space stands for any spacing.
_LONG_PARTS = (
    rf'commands" : \[ (?:\{{ (?:(?:{_KEY}) ,?+ ){{2,4}}+\}} ,?+ )*+',
    rf'outcomes" : \{{ (?:{_TEXT} : \[ (?:{_ROW} ,?+ )*+(?:\] ,?+ )?+){{,1000}}+',
    rf'breaks" : {_NUMBERS}',
    rf'source" : {_TEXT}',
)
_LONG = re.compile(re.sub(r" (?!\\t)", r"\\s*+", f'"(?:{"|".join(_LONG_PARTS)})|\\Z'))


def check_size(text: str, file: str) -> None:
    for mark, things, limit in (("[", "lists", MAX_LISTS), (",", "values", MAX_VALUES)):
        if (count := text.count(mark)) > limit:
            raise FileError(Problem(file, f"holds {count:,} {things}, and the limit is {limit:,}."))
    loose = start = 0
    for part in _LONG.finditer(text):
        loose += 1 + sum(text.count(mark, start, part.start()) for mark in ",[{")
        if loose > MAX_LOOSE:
            cause = (
                "is not a replay, or is damaged from here on. It holds more than the limit of "
                f"{MAX_LOOSE:,} values outside well-formed commands, outcomes and breaks."
            )
            raise FileError(Problem(file, cause, text.count("\n", 0, start) + 1))
        start = part.end()

"""Refusing a replay that is too much, before parsing makes an object of each of its values."""

import re

from engine.errors import FileError, Problem

MAX_BYTES = 50_000_000
# A recording spends at least 7 bytes on a list and 5 on a value, so only the bytes limit it.
MAX_LISTS = 7_500_000
MAX_VALUES = 11_000_000
MAX_LOOSE = 50_000
"""Values that are no part of a sound list of commands, outcomes or breaks."""

# In these patterns ~ stands for any spacing.
_TEXT = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_ROW = r"\[~[-0-9][-+.0-9eE,\s]*+\]"
_ARGUMENT = rf"{_TEXT}~:~(?:{_TEXT}|[-+.\w]++|\[[-+.0-9eE,\s]{{,200}}+\])"
_STEP, _ACTION = r'"step"~:~[0-9]++~,?+~', rf'"action"~:~{_TEXT}~,?+~'
_REST = rf'(?:(?:"args"~:~\{{~(?:{_ARGUMENT}~,?+~){{,8}}+\}}|"released"~:~\w++)~,?+~){{,2}}+'
_COMMAND = rf"\{{~{_REST}(?:{_STEP}{_REST}{_ACTION}|{_ACTION}{_REST}{_STEP}){_REST}\}}"
# The parts that may be long. An empty group marks where one stops being well formed.
_LONG_PARTS = (
    rf'commands"~:~\[~(?:{_COMMAND}~,?+~)*+(?:\]|())',
    rf'outcomes"~:~\{{~(?:{_TEXT}~:~\[~(?:{_ROW}~,?+~)*+\]?+~,?+~){{,1000}}+(?:\}}|())',
    r'breaks"~:~\[[0-9,\s]*+(?:\]|())',
    rf'source"~:~{_TEXT}',
)
_LONG = re.compile(f'"(?:{"|".join(_LONG_PARTS)})|\\Z'.replace("~", r"\s*+"))


def check_size(text: str, file: str) -> None:
    for mark, things, limit in (("[", "lists", MAX_LISTS), (",", "values", MAX_VALUES)):
        if (count := text.count(mark)) > limit:
            raise FileError(Problem(file, f"holds {count:,} {things}, and the limit is {limit:,}."))
    loose = start = 0
    for part in _LONG.finditer(text):
        end = part.end() if part.lastindex else part.start()
        loose += 1 + sum(text.count(mark, start, end) for mark in ",[{")
        if loose > MAX_LOOSE:
            line = text.count("\n", 0, end if part.lastindex else start) + 1
            cause = (
                "is not a replay, or is damaged here. It holds more than the limit of "
                f"{MAX_LOOSE:,} values outside sound lists of commands, outcomes and breaks."
            )
            raise FileError(Problem(file, cause, line))
        start = part.end()

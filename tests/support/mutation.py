"""Spoiling a TOML file in the ways that a hand might, and in some that none would."""

import re

from hypothesis import strategies as st

_VALUES = ["nan", "-inf", "-1", "0", "1e308", "1e-320", "9" * 30, "true", '""', '"x"', "[]"]
_VALUES += ["[[]]", "{}", "[1]", "[1, 2, 3]", "1979-05-27", '"\\u001b[2J"', "0.5", "7", "900"]
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


@st.composite
def mutated(draw, paths):
    lines = draw(st.sampled_from(paths)).read_text(encoding="utf-8").split("\n")
    for _ in range(draw(st.integers(1, 3))):
        index = draw(st.integers(0, len(lines) - 1))
        line, value = lines[index], draw(st.sampled_from(_VALUES))
        cut = draw(st.integers(0, len(line)))
        changes = [
            line[:cut] + _NUMBER.sub(value.replace("\\", "\\\\"), line[cut:], count=1),
            f"{line.partition('=')[0]}= {value}",
            line[:cut] + line[cut + 1 :],
            line[:cut] + draw(st.characters(codec="utf-8")) + line[cut:],
            line.upper(),
            draw(st.sampled_from(lines)),
            "",
        ]
        lines[index] = draw(st.sampled_from(changes))
    return "\n".join(lines)

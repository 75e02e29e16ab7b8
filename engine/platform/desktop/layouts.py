"""Naming a key on any keyboard layout: by what it types, and failing that by where it lies."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

# The keys that type, as a US keyboard has them, row by row.
_TOP = (*"1234567890", "MINUS", "EQUAL")
_UPPER = (*"QWERTYUIOP", "BRACKETLEFT", "BRACKETRIGHT")
_HOME = (*"ASDFGHJKL", "SEMICOLON", "APOSTROPHE", "QUOTELEFT")
_LOWER = ("BACKSLASH", *"ZXCVBNM", "COMMA", "PERIOD", "SLASH")

SCAN_CODES = {
    code: name
    for first, row in ((2, _TOP), (16, _UPPER), (30, _HOME), (43, _LOWER))
    for code, name in enumerate(row, first)
}
_MAC_CODES = {
    code: name
    for codes, row in (
        ((18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24), _TOP),
        ((12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30), _UPPER),
        ((0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50), _HOME),
        ((42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44), _LOWER),
    )
    for code, name in zip(codes, row, strict=True)
}
_LETTERS = frozenset(ascii_uppercase)


@dataclass(frozen=True)
class Place:
    """A key itself, whatever modifiers do to its symbol between its press and its release."""

    code: int
    plain: str = ""
    """What it types with no modifier, if that has a name."""
    usual: str = ""
    """Its name on a US keyboard, if it is to answer to that."""

    def names(self, typed: str, modified: bool) -> list[str]:
        """All that a press may mean, the likeliest first. A bare digit key is always its digit."""
        digit = self.usual if self.usual.isdigit() and not modified else ""
        return [name for name in dict.fromkeys((digit, typed, self.plain, self.usual)) if name]


def pc_place(code: int, layout: Mapping[int, str]) -> Place:
    """A key takes its US name if it has none of its own, or if no other key has that one."""
    usual, own = SCAN_CODES.get(code, ""), layout[code]
    taken = {layout[each] for each, name in SCAN_CODES.items() if not name.isdigit()}
    return Place(code, own, "" if own and usual in taken and not usual.isdigit() else usual)


def mac_place(code: int, own: str) -> Place:
    """The rest of the layout is unknown here. Greek and Hebrew have punctuation for Q and W."""
    usual = _MAC_CODES.get(code, "")
    taken = own in _LETTERS or usual in _LETTERS - {"Q", "W"}
    return Place(code, own, "" if own and taken and not usual.isdigit() else usual)

"""What the world's scripts need of a line: letters that join, and reading right to left."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

# Latin, Greek, Cyrillic and symbols are drawn a character at a time, in order.
_INTRICATE = re.compile(
    "[^\0-\u02ff\u0370-\u0482\u1e00-\u200a\u2010-\u2027\u2030-\u205f\u2070-\u20cf\u2100-\u2bff]"
)
_JOINERS = "\u200c\u200d"
_VIRAMA = 9
_LONGEST = 24
_MIRRORED = str.maketrans("()[]{}<>«»‹›⟨⟩≤≥", ")(][}{><»«›‹⟩⟨≥≤")
# A letter for each of Unicode's classes of direction. The others are neutral, "n".
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ","}


def is_plain(text: str) -> bool:
    return text.isascii() or not _INTRICATE.search(text)


def clusters(text: str) -> Sequence[str]:
    """The letters with their marks, which no break or caret may part."""
    if is_plain(text):
        return text
    found: list[str] = []
    for char in text:
        last = found[-1] if found else " " * _LONGEST
        conjunct = char.isalpha() and unicodedata.combining(last[-1]) == _VIRAMA
        mark = char in _JOINERS or unicodedata.category(char).startswith("M")
        if (conjunct or mark) and len(last) < _LONGEST:
            found[-1] += char
        else:
            found.append(char)
    return found


def runs(text: str) -> Sequence[str]:
    """What a font must shape as a whole: a word in a script that joins, or else one cluster."""
    if is_plain(text):
        return text
    found: list[str] = []
    for cluster in clusters(text):
        last = found[-1] if found else " " * _LONGEST
        if len(last) < _LONGEST and _joins(cluster[0]) and _script(cluster) == _script(last):
            found[-1] += cluster
        else:
            found.append(cluster)
    return found


def _joins(char: str) -> bool:
    wide = unicodedata.east_asian_width(char) == "W"
    return unicodedata.category(char) in ("Lo", "Lm") and not wide


def _script(text: str) -> str:
    return unicodedata.name(text[0], "").partition(" ")[0] if text[0].isalpha() else ""


def reads_leftwards(text: str) -> bool:
    """As its first letter does."""
    kinds = (unicodedata.bidirectional(char) for char in text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def arranged(text: str) -> list[tuple[int, str, bool]]:
    """The runs from left to right: where each starts, how it looks, and if it reads leftwards."""
    pieces = runs(text)
    starts = itertools.accumulate(map(len, pieces), initial=0)
    order = list(zip(starts, pieces, _levels(pieces), strict=False))
    for depth in (2, 1):
        groups = itertools.groupby(order, lambda each: each[2] >= depth)  # noqa: B023
        order = [each for deep, group in groups for each in list(group)[:: -1 if deep else 1]]
    return [
        (start, piece.translate(_MIRRORED) if level == 1 else piece, level == 1)
        for start, piece, level in order
    ]


def _levels(pieces: Sequence[str]) -> list[int]:
    """Unicode's bidirectional algorithm (UAX #9), without its overrides and embeddings."""
    kinds = "".join(_CLASSES.get(unicodedata.bidirectional(piece[0]), "n") for piece in pieces)
    base = "R" if reads_leftwards("".join(pieces)) else "L"

    def rule(pattern: str, old: str, new: str) -> None:
        nonlocal kinds
        table = str.maketrans(old, new * len(old))
        kinds = re.sub(pattern, lambda match: match[0].translate(table), kinds)

    kinds = base + kinds + base
    rule("A[^LRA]*", "1", "2")  # W2
    rule("A", "A", "R")  # W3
    rule("(?<=1)[+,](?=1)", "+,", "1")  # W4
    rule("(?<=2),(?=2)", ",", "2")
    rule("(?<!%)%+(?=1)|(?<=1)%+", "%", "1")  # W5
    rule("[+%,]", "+%,", "n")  # W6
    rule("L[^LR]*", "1", "L")  # W7
    kinds = _pair_brackets(kinds, pieces)  # N0
    rule("(?<=L)n+(?=L)", "n", "L")  # N1
    rule("(?<=[R12])n+(?=[R12])", "n", "R")
    rule("n+", "n", base)  # N2
    return [1 if kind == "R" else 0 if kind == base else 2 for kind in kinds[1:-1]]


def _pair_brackets(kinds: str, pieces: Sequence[str]) -> str:
    """Both brackets of a pair go the same way."""
    base, pairs = kinds[0], []
    unclosed: list[tuple[int, str]] = []
    for index, piece in enumerate(pieces, 1):
        if piece in ("(", "[", "{") and len(unclosed) < _LONGEST:
            unclosed.append((index, piece.translate(_MIRRORED)))
        elif any(piece == closer for _, closer in unclosed):
            while (opened := unclosed.pop())[1] != piece:
                pass
            pairs.append((opened[0], index))
    ways, resolved = list(re.sub("[12]", "R", kinds)), list(kinds)
    for start, end in sorted(pairs):
        if inside := set(ways[start:end]) - {"n"}:
            before = next(ways[index] for index in range(start, -1, -1) if ways[index] != "n")
            way = base if base in inside else before
            ways[start] = ways[end] = resolved[start] = resolved[end] = way
    return "".join(resolved)

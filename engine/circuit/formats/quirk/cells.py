"""What the names in Quirk's cells stand for."""

import math
import re
import unicodedata

import numpy as np

from engine.circuit.decompose import controlled, matrix_size
from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import read_angle
from engine.circuit.gates import Amplitudes, Gate, H, S, T, X, Y, Z
from engine.circuit.limits import check_size
from engine.circuit.operations import Act, Operation, inverse
from engine.circuit.rotations import IDLE, SDG, SX, SXDG, TDG, Rotation

# Quirk keeps a matrix as it was typed, perhaps to three decimals.
_ROUNDING = 2e-3

RESET = "ZDetectControlReset"
NAMES = {H: "H", X: "X", Y: "Y", Z: "Z", S: "Z^½", T: "Z^¼", IDLE: "…"}
NAMES |= {SDG: "Z^-½", TDG: "Z^-¼", SX: "X^½", SXDG: "X^-½"}
# The value that each asks for, after a gate that turns its axis to Z.
CONTROLS: dict[str, tuple[int, Gate | None]] = {
    **{"•": (1, None), "◦": (0, None), RESET: (1, None)},
    **{"⊖": (1, H), "⊕": (0, H), "(/)": (1, SX), "⊗": (0, SX)},
}
STARTS = {"0": (), "1": (X,), "+": (H,), "-": (X, H), "i": (H, S), "-i": (H, SDG)}

_GATES = {name: gate for gate, name in NAMES.items()}
_EIGHTHS = {"NeGate": 4, "i": 2, "-i": -2, "√i": 1, "√-i": -1}
_POWER = re.compile(r"([XYZ])\^(-?)(?:([½⅓¼⅛])|⅟([₁-₉][₀-₉]{0,3}))")
_FAMILY = re.compile(r"(Bloch|Amps|Chance|Sample|Density|QFT†?|rev|inc|dec)([1-9][0-9]?)?")
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_FUNCTIONS = "sqrt|exp|ln|a?(?:sin|cos|tan)"


def read_cell(name: str, argument: object) -> tuple[int, list[Operation]]:
    """The height of a cell that works alone, and what it does to the wires from its own down."""
    if family := _FAMILY.fullmatch(name):
        check_size(wires=(height := int(family[2] or 1)))
        return height, _family(family[1], height)
    return 1, [] if name == "…" else [controlled(_gate(name, argument), 0)]


def _gate(name: str, argument: object) -> Gate:
    if name in _GATES:
        return _GATES[name]
    if name in _EIGHTHS:
        return Rotation("GPHASE", _EIGHTHS[name] * math.pi / 4)
    if found := _POWER.fullmatch(name):
        axis, sign, fraction, below = found.groups()
        amount = unicodedata.numeric(fraction) if fraction else 1 / int(_digits(below))
        return _power(axis, -amount if sign else amount)
    if re.fullmatch(r"[XYZ]\^ft|R[xyz]ft", name) and isinstance(argument, str | int | float):
        amount = _formula(str(argument))
        return Rotation(name[:2].upper(), amount) if name[0] == "R" else _power(name[0], amount)
    if re.search(r"\^-?f?t$|[XYZ]t$|ft$|⌈t|[Cc]ounting|<t|>t", name):
        raise CircuitError("it changes with time, and a circuit here does not.")
    raise CircuitError("it is not a gate that can be run here.")


def _digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("⁄", "/")


def _power(axis: str, exponent: float) -> Gate:
    angle = exponent * math.pi
    if axis == "Z":
        return Rotation("P", angle)
    quarter = math.pi / 2 if axis == "X" else 0
    return Rotation("U", angle, -quarter, quarter, angle / 2)


def _family(name: str, height: int) -> list[Operation]:
    """Each reads its wires as a number, with the top one as the lowest bit."""
    wires = range(height)
    steps = [controlled(Act.SWAP, wire, wires[~wire]) for wire in range(height // 2)]
    if name.startswith("QFT"):
        for wire in wires:
            turns = (Rotation("P", math.pi / 2 ** (wire - other)) for other in range(wire))
            steps += [controlled(turn, other, wire) for other, turn in enumerate(turns)]
            steps.append(controlled(H, wire))
        return steps if name == "QFT" else inverse(steps)
    carries = [controlled(X, *range(wire + 1)) for wire in wires]
    return {"rev": steps, "dec": carries, "inc": carries[::-1]}.get(name, [])


def _formula(text: str) -> float:
    """Quirk lets a product go without its *, and a function of one number without brackets."""
    text = text[:2001].lower().replace("π", "pi").replace("√", "sqrt").replace("arc", "a")
    words = re.findall(rf"{_NUMBER}|{_FUNCTIONS}|pi|\S", text)
    if "t" in words:
        raise CircuitError("its formula changes with time, and a circuit here does not.")
    # Quirk reads -2^2 and 2^3^2 from the left, where the usual rule does not.
    if re.search(r"(\^|(^|[-+*/(^]) *+-) *+([\w. ]++|\([^()]*+\) *+)\^", text):
        raise CircuitError("its formula is ambiguous. Put brackets round each power in it.")
    joined, before = "", ""
    for word in words:
        value = f"({_digits(word)})" if re.fullmatch("[¼-¾⅐-⅞]", word) else word
        if re.fullmatch(_FUNCTIONS, before):
            value = value if word == "(" else f"({value})"
        elif re.search(r"[\w.)]$", joined) and re.match(r"[\w.(]", value):
            value = f"*{value}"
        joined, before = joined + value, word
    return read_angle(joined)(())


def read_matrix(text: str) -> Amplitudes:
    """The nearest unitary to one such as {{√½,-√½i},{0.5-½i,0.5+½i}}."""
    text = re.sub(r"\s", "", text)
    rows = [row.split(",") for row in text[2:-2].split("},{")]
    size = len(rows)
    if text[:2] + text[-2:] != "{{}}" or size < 2 or size & size - 1 or {*map(len, rows)} != {size}:
        raise CircuitError("its matrix is not a square of 2, 4, 8 or more rows.")
    check_size(operations=matrix_size(size.bit_length() - 1))
    matrix = np.array([[_entry(entry) for entry in row] for row in rows])
    if abs(matrix).max() < 2:
        left, sizes, right = np.linalg.svd(matrix)
        if abs(sizes - 1).max() < _ROUNDING:
            return np.asarray(left @ right)
    raise CircuitError("its matrix is not unitary.")


def _entry(text: str) -> complex:
    # In a matrix, Quirk's sines and cosines take degrees.
    if not text or re.search("sin|cos|tan", text.lower()):
        raise CircuitError(f"its matrix holds {text[:20]!r}. Write a number such as 0.6-0.8i.")
    terms = filter(None, re.split(r"(?<![0-9.][eE])(?=[-+])", text))
    return sum(
        _formula(term[:-1] + " 1") * 1j if re.search("(?<![pP])i$", term) else _formula(term)
        for term in terms
    )

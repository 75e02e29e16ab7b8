"""States as people write them, such as |0+⟩ − i|1−⟩: the top wire first, and not normalised."""

import cmath
import math
import re
from functools import reduce

import numpy as np

from engine.circuit import CircuitError
from engine.circuit.analysis import bits, wire_count
from engine.circuit.gates import Amplitudes, H

_LETTERS = {"0": np.eye(2)[0], "1": np.eye(2)[1], "+": H.matrix[0], "-": H.matrix[1]}
_TERM = r"([+-]?)(i?)([ωw]?)\|([01+-]+)[>⟩]"
_EIGHTHS = ("+", "+ω", "+i", "+iω", "−", "−ω", "−i", "−iω")
_ROUNDING = 1e-6


def read_ket(text: str, wires: int) -> Amplitudes:
    """ω, or w, is an eighth of a turn. A single term needs no brackets."""
    text = re.sub("[−–]", "-", "".join(text.lower().split()))
    text = f"|{text}>" if re.fullmatch("[01+-]+", text) else text
    if not re.fullmatch(f"{_TERM}(?:(?=[+-]){_TERM})*", text):
        raise CircuitError(f"{text[:30]!r} is not a state, such as '0+' or '|01> - i|10>'.")
    state = np.zeros(2**wires, np.complex128)
    for sign, quarter, eighth, letters in re.findall(_TERM, text):
        if len(letters) != wires:
            raise CircuitError(f"{letters[:20]!r} needs {wires} of 0, 1, + and -, one to a wire.")
        eighths = 4 * (sign == "-") + 2 * bool(quarter) + bool(eighth)
        term = reduce(np.kron, [_LETTERS[letter] for letter in reversed(letters)])
        state += cmath.exp(0.25j * math.pi * eighths) * term
    if (length := float(np.linalg.norm(state))) < _ROUNDING:
        raise CircuitError("its terms cancel, and leave no state.")
    return np.asarray(state / length, np.complex128)


def ket_size(text: str) -> int:
    """The number of wires in its first term."""
    return len(next(iter(re.findall("[01+−–-]+(?=[>⟩]|$)", "".join(text.split()))), "0"))


def spell_ket(state: Amplitudes, *, phased: bool = True) -> str:
    """In the fewest terms, with each wire in 0 and 1 or else in + and −.

    Unless it is `phased`, its overall phase means nothing, and the first term is shown with none.
    """
    wires, forms = wire_count(state), state[None]
    for wire in range(wires):
        turned = H.matrix @ forms.reshape(len(forms), -1, 2, 2**wire)
        forms = np.concatenate([forms, turned.reshape(forms.shape)])
    counts = (np.abs(forms) > _ROUNDING).sum(axis=1)
    signed = min(range(len(forms)), key=lambda mask: (counts[mask], mask.bit_count()))
    terms = sorted(
        (bits(index, wires), complex(value))
        for index, value in enumerate(forms[signed])
        if abs(value) > _ROUNDING
    )
    unit, words = complex(min(abs(value) for _, value in terms)), []
    if not phased:
        unit *= terms[0][1] / abs(terms[0][1])
    for digits, value in terms:
        letters = (("01", "+−")[signed >> wire & 1][int(bit)] for wire, bit in enumerate(digits))
        factor = _factor(value / unit)
        words.append(f"{factor[0]} {factor[1:]}|{''.join(letters)}⟩")
    text = " ".join(words)
    return text[0].strip("+") + text[2:]


def _factor(value: complex) -> str:
    size = f"{abs(value):.3g}" if abs(value) > 1 + _ROUNDING else ""
    eighths = cmath.phase(value) / math.pi * 4
    if abs(eighths - round(eighths)) > _ROUNDING:
        return f"+{size}∠{45 * eighths % 360:.3g}°"
    word = _EIGHTHS[round(eighths) % 8]
    return word[0] + size + word[1:]

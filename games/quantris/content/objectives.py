"""The objectives that ship."""

from games.quantris.model import Objective
from games.quantris.model.objectives import pattern


def _phased(name: str, label: str, first: str, sign: str, second: str) -> Objective:
    factor = {"+": 1, "−": -1, "+ i": 1j}[sign]
    about = f"Exactly (|{first}⟩ {sign} |{second}⟩)/√2."
    return Objective.of(name, label, about, {first: 1, second: factor}, phase=True)


CLASSIC_OBJECTIVES = (
    pattern("0"),
    pattern("1"),
    Objective.of("phi", "Φ", "Neighbours that always agree: 00 or 11, evenly.", {"00": 1, "11": 1}),
    Objective.of(
        "psi", "Ψ", "Neighbours that always differ: 01 or 10, evenly.", {"01": 1, "10": 1}
    ),
)
EVEN = Objective.of("even", "½", "A wire that reads 0 or 1 with even chances.", {"0": 1, "1": 1})
PATTERNS = tuple(map(pattern, ("00", "01", "10", "11")))
SIGNS = (_phased("plus", "|+⟩", "0", "+", "1"), _phased("minus", "|−⟩", "0", "−", "1"))
QUARTER = _phased("plus-i", "|+i⟩", "0", "+ i", "1")
BELL_STATES = (
    _phased("phi+", "Φ⁺", "00", "+", "11"),
    _phased("phi-", "Φ⁻", "00", "−", "11"),
    _phased("psi+", "Ψ⁺", "01", "+", "10"),
    _phased("psi-", "Ψ⁻", "01", "−", "10"),
)
GHZ = Objective.of(
    "ghz", "GHZ", "Three neighbours that always agree: 000 or 111, evenly.", {"000": 1, "111": 1}
)

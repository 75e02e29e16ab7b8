from engine import Mod
from engine.circuit import Gate
from games.quantris import Objective, Unlock

ROOT = Gate(
    "V",
    [[0.5 + 0.5j, 0.5 - 0.5j], [0.5 - 0.5j, 0.5 + 0.5j]],
    "V is half of a flip, so two of them make an X.",
)
HALFWAY = Objective.of(
    "minus-i", "|−i⟩", "Exactly (|0⟩ − i|1⟩)/√2.", {"0": 1, "1": -1j}, phase=True
)


def setup(mod: Mod) -> None:
    for entry in (ROOT, HALFWAY):
        mod.add(entry)  # Puzzles and the sandbox may now use it.
        mod.add(Unlock(entry, level=2))  # So does Marathon, from level 2.

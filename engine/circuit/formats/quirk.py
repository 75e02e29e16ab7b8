"""Circuits as links to Quirk."""

import itertools
import json
from urllib.parse import quote

from engine.circuit.formats.steps import NAMES, steps_of
from engine.circuit.gates import Gate, Grid

QUIRK = "https://algassert.com/quirk#circuit="


def to_quirk_url(grid: Grid) -> str:
    columns: list[dict[int, str]] = []
    custom: dict[Gate, str] = {}
    for _, steps in itertools.groupby(steps_of(grid), lambda step: step.column):
        plain: dict[int, str] = {}
        pairs = []
        for step in steps:
            names = NAMES.get(step.gate)
            name = names.quirk if names else custom.setdefault(step.gate, f"~g{len(custom)}")
            if step.control is None:
                plain[step.target] = name
            else:
                # A control governs its whole column in Quirk, so each pair gets its own.
                pairs.append({step.target: name, step.control: "◦•"[step.on]})
        columns += filter(None, [plain, *pairs])
    data: dict[str, object] = {
        "cols": [[cells.get(wire, 1) for wire in range(max(cells) + 1)] for cells in columns]
    }
    if custom:
        data["gates"] = [
            {"id": key, "name": gate.name, "matrix": _quirk_matrix(gate)}
            for gate, key in custom.items()
        ]
    return QUIRK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")


def _quirk_matrix(gate: Gate) -> str:
    rows = (",".join(f"{z.real:.15f}{z.imag:+.15f}i" for z in row) for row in gate.matrix)
    return "{{" + "},{".join(rows) + "}}"

"""Writing a link to Quirk."""

import json
from urllib.parse import quote

from engine.circuit.errors import CircuitError
from engine.circuit.formats.quirk.cells import NAMES, RESET
from engine.circuit.gates import Gate
from engine.circuit.operations import Act, Controls, Operation, Schedule, singly
from engine.circuit.rotations import Rotation, write_angle

QUIRK = "https://algassert.com/quirk#circuit="


def to_quirk_url(schedule: Schedule) -> str:
    columns: list[dict[int, object]] = []
    custom: dict[Gate, str] = {}
    holders = _Holders()
    for index, column in enumerate(schedule.columns):
        plain: dict[int, object] = {}
        apart = []
        for operation in column:
            cells = dict.fromkeys(operation.targets, _cell(operation.action, custom))
            cells |= {wire: "◦•"[on] for wire, on in holders.controls(operation, index)}
            # A control governs its whole column in Quirk, and a column has only one swap.
            if len(cells) > 1 or operation.action is Act.RESET:
                apart.append(cells)
            else:
                plain |= cells
        columns += filter(None, [plain, *apart])
    data: dict[str, object] = {
        "cols": [[cells.get(wire, 1) for wire in range(max(cells) + 1)] for cells in columns]
    }
    if custom:
        data["gates"] = [
            {"id": key, "name": gate.name.partition("(")[0], "matrix": _quirk_matrix(gate)}
            for gate, key in custom.items()
        ]
    return QUIRK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")


class _Holders:
    """Quirk has no classical bits. A measured wire holds its outcome, and can then only control."""

    def __init__(self) -> None:
        self._wires: dict[int, int] = {}
        self._measured: set[int] = set()

    def controls(self, operation: Operation, column: int) -> Controls:
        """An operation's own, and those that stand for its condition."""
        mask, value = operation.condition
        target, controls = operation.targets[0], dict(operation.controls)
        held = [(self._wires.get(bit, -1), int(value & bit > 0)) for bit in singly(mask)]
        if operation.action is not Act.MEASURE and self._measured & {*operation.targets}:
            cause = "it acts on a wire that was measured"
        elif mask and operation.collapses:
            cause = "it is a measurement or a reset with a condition"
        elif any(wire < 0 or controls.setdefault(wire, on) != on for wire, on in held):
            cause = "its condition does not match the measured wires"
        else:
            if operation.written:
                self._wires[operation.written] = target
                self._measured.add(target)
            return tuple(controls.items())
        raise CircuitError(f"Quirk cannot show column {column}, wire {target}: {cause}.")


def _cell(action: Gate | Act, custom: dict[Gate, str]) -> object:
    if isinstance(action, Act):
        return RESET if action is Act.RESET else action.name.title()
    if isinstance(action, Rotation) and action.kind.startswith("R"):
        return {"id": f"{action.kind.title()}ft", "arg": write_angle(action.angles[0])}
    if isinstance(action, Rotation) and action.kind == "P":
        return {"id": "Z^ft", "arg": f"({write_angle(action.angles[0])})/pi"}
    return NAMES.get(action) or custom.setdefault(action, f"~g{len(custom)}")


def _quirk_matrix(gate: Gate) -> str:
    rows = (",".join(f"{z.real:.15f}{z.imag:+.15f}i" for z in row) for row in gate.matrix)
    return "{{" + "},{".join(rows) + "}}"

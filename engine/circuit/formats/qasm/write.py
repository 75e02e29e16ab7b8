"""Writing OpenQASM. Wire i is q[i]."""

import re
from dataclasses import replace

from engine.circuit import conditions
from engine.circuit.decompose import to_toffolis, without_phase
from engine.circuit.errors import CircuitError
from engine.circuit.formats.library import LIBRARY, NAMES
from engine.circuit.gates import Gate, H, S, T, X, Y, Z
from engine.circuit.operations import Act, Condition, Operation, Schedule, declare, singly
from engine.circuit.rotations import SDG, SX, SXDG, TDG, Rotation, euler

MAX_UNTESTED_BITS = 8

# crz would differ from cu1 by a phase on the control, which can be measured.
_CONTROLLED = {X: "cx", Y: "cy", Z: "cz", H: "ch", S: "cu1(pi/2)", T: "cu1(pi/4)"}
_CONTROLLED |= {SDG: "cu1(-pi/2)", TDG: "cu1(-pi/4)"}
# The first qelib1.inc, which every reader has, lacks sx, p and u.
_FIRST = {**NAMES, SX: "rx(pi/2)", SXDG: "rx(-pi/2)"}
_KINDS = {"RX": "rx", "RY": "ry", "RZ": "rz", "P": "u1", "U": "u3"}
_RESERVED = (
    "q angle array barrier bit bool box break cal case complex const continue cos creg ctrl def "
    "default defcal defcalgrammar dim duration durationof else end euler exp extern false float "
    "for gate if im in include input int inv let ln measure mutable negctrl opaque output pi pow "
    "pragma qreg qubit readonly reset return sin sqrt stretch switch tan tau true uint void while"
)


def _call(name: str, *angles: float) -> str:
    return f"{name}({','.join(f'{angle:.15f}' for angle in angles)})"


def _operands(operation: Operation, between: str) -> str:
    return between.join(f"q[{wire}]" for wire in operation.wires)


def _renamed(schedule: Schedule) -> Schedule:
    """With names for its registers that both versions allow."""
    sizes = [
        (re.sub("^(?![a-z])", "c_", re.sub(r"(?a)\W", "_", name)), len(bits))
        for name, bits in schedule.registers
    ]
    return replace(schedule, registers=declare(sizes, (*_RESERVED.split(), *LIBRARY)))


def to_qasm2(schedule: Schedule) -> str:
    schedule = _renamed(schedule)
    lines = ["OPENQASM 2.0", 'include "qelib1.inc"', f"qreg q[{schedule.wires}]"]
    lines += [f"creg {name}[{len(bits)}]" for name, bits in schedule.registers]
    for operation in schedule:
        if operation.action is Act.MEASURE:
            name, index = schedule.locate(operation.bit)
            own = [f"measure {_operands(operation, '')} -> {name}[{index}]"]
        elif operation.action is Act.RESET:
            own = [f"reset {_operands(operation, '')}"]
        else:
            own = [line for each in to_toffolis(operation) for line in _qasm2(each)]
        lines += [test + line for test in _ifs(operation.condition, schedule) for line in own]
    return "".join(f"{line};\n" for line in lines)


def _ifs(condition: Condition, schedule: Schedule) -> list[str]:
    """Version 2 tests only a whole register, so each value that will do gets an `if`."""
    if not condition.mask:
        return [""]
    name, bits = next(each for each in schedule.registers if condition.mask >> each.bits.stop == 0)
    untested = list(singly(~condition.mask >> bits.start & (1 << len(bits)) - 1))
    if condition.mask % (1 << bits.start) or len(untested) > MAX_UNTESTED_BITS:
        raise CircuitError(
            f"OpenQASM 2 tests one whole register at a time, and cannot write a condition on "
            f"{name!r} here. Use to_qasm(version=3)."
        )
    values = [condition.value >> bits.start]
    for bit in untested:
        values += [value | bit for value in values]
    return [f"if({name}=={value}) " for value in values]


def _qasm2(operation: Operation) -> list[str]:
    gate = operation.action
    assert isinstance(gate, Gate)
    operands, (theta, phi, lam, gamma) = _operands(operation, ","), euler(gate.matrix)
    kind = gate.kind if isinstance(gate, Rotation) and len(gate.angles) < 4 else ""
    arguments = gate.arguments if isinstance(gate, Rotation) else ""
    if not operation.controls:
        name = _KINDS[kind] + arguments if kind in _KINDS else _call("u3", theta, phi, lam)
        return [] if kind == "GPHASE" else [f"{_FIRST.get(gate, name)} {operands}"]
    if len(operation.controls) == 2:
        return [f"ccx {operands}"]
    control, target = operands.split(",")
    flip = [] if operation.controls[0][1] else [f"x {control}"]
    if name := f"c{_KINDS[kind]}{arguments}" if kind in ("RZ", "P") else _CONTROLLED.get(gate, ""):
        return [*flip, f"{name} {operands}", *flip]
    # Spelt out, because the versions of qelib1.inc disagree on the phase of cu3.
    return [
        *flip,
        f"{_call('u1', gamma + (lam + phi) / 2)} {control}",
        f"{_call('u1', (lam - phi) / 2)} {target}",
        f"cx {operands}",
        f"{_call('u3', -theta / 2, 0, -(phi + lam) / 2)} {target}",
        f"cx {operands}",
        f"{_call('u3', theta / 2, phi, 0)} {target}",
        *flip,
    ]


def to_qasm3(schedule: Schedule) -> str:
    schedule = _renamed(schedule)
    lines = ["OPENQASM 3.0;", 'include "stdgates.inc";', f"qubit[{schedule.wires}] q;"]
    lines += [f"bit[{len(bits)}] {name};" for name, bits in schedule.registers]
    for operation in schedule:
        if operation.action is Act.MEASURE:
            name, index = schedule.locate(operation.bit)
            own = [f"{name}[{index}] = measure {_operands(operation, '')};"]
        else:
            own = _qasm3(operation)
        for name, place, value in conditions.tests(operation.condition, schedule):
            bit = f"{name}[{place}]" if value else f"!{name}[{place}]"
            test = f"{name} == {value}" if place is None else bit
            own = [f"if ({test}) {{ {' '.join(own)} }}"]
        lines += own
    return "".join(f"{line}\n" for line in lines)


def _qasm3(operation: Operation) -> list[str]:
    gate, controls = operation.action, operation.controls
    modifiers = "".join("ctrl @ " if on else "negctrl @ " for _, on in controls)
    operands = _operands(operation, ", ")
    if isinstance(gate, Act):
        name = gate.value
    elif gate in NAMES:
        name = "inv @ sx" if gate is SXDG else NAMES[gate]
    elif not isinstance(gate, Rotation) and len(controls) < 2:
        *angles, gamma = euler(gate.matrix)
        # Under a control, a gate's overall phase becomes a phase on the control's wire.
        phases = [f"{_call('p', gamma if on else -gamma)} q[{wire}];" for wire, on in controls]
        return [f"{modifiers}{_call('U', *angles)} {operands};", *phases]
    elif isinstance(gate, Rotation) and gate.kind == "GPHASE" and not controls:
        return [f"gphase{gate.arguments};"]
    elif isinstance(gate, Rotation) and gate.kind != "GPHASE" and len(gate.angles) < 4:
        name = ("U" if gate.kind == "U" else gate.kind.lower()) + gate.arguments
    else:
        return [line for each in without_phase(operation) for line in _qasm3(each)]
    return [f"{modifiers}{name} {operands};"]

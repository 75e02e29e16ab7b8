"""Making a QuantumCircuit. Wire i is qubit i."""

from contextlib import ExitStack
from typing import Any

from engine.circuit import conditions
from engine.circuit.decompose import without_phase
from engine.circuit.formats.library import NAMES
from engine.circuit.formats.qiskit.package import module
from engine.circuit.operations import Act, Operation, Schedule, declare
from engine.circuit.rotations import Rotation


def to_qiskit(schedule: Schedule) -> Any:
    qiskit, standard = module("circuit"), module("circuit.library").get_standard_gate_name_mapping()
    registers = {
        name: qiskit.ClassicalRegister(len(bits), name) for name, bits in schedule.registers
    }
    wires = qiskit.QuantumRegister(schedule.wires, declare([("q", 1)], registers)[0].name)
    circuit = qiskit.QuantumCircuit(wires, *registers.values())

    def append(operation: Operation) -> None:
        action, controls = operation.action, operation.controls
        if isinstance(action, Act) or action in NAMES:
            gate = standard[action.value if isinstance(action, Act) else NAMES[action]]
        elif isinstance(action, Rotation) and action.kind == "GPHASE" and not controls:
            circuit.append(standard["global_phase"].base_class(*action.angles), [])
            return
        elif isinstance(action, Rotation) and action.kind != "GPHASE" and len(action.angles) < 4:
            gate = standard[action.kind.lower()].base_class(*action.angles)
        else:
            for each in without_phase(operation):
                append(each)
            return
        if controls:
            state = sum(on << place for place, (_, on) in enumerate(controls))
            gate = gate.control(len(controls), ctrl_state=state, annotated=False)
        circuit.append(gate, operation.wires, [operation.bit] if operation.written else [])

    for operation in schedule:
        with ExitStack() as inside:
            for name, index, value in conditions.tests(operation.condition, schedule):
                tested = registers[name] if index is None else registers[name][index]
                inside.enter_context(circuit.if_test((tested, value)))
            append(operation)
    return circuit

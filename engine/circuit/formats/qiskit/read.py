"""Reading a QuantumCircuit."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from engine.circuit import conditions
from engine.circuit.decompose import from_matrix, matrix_size
from engine.circuit.errors import CircuitError, located
from engine.circuit.formats.library import LIBRARY
from engine.circuit.formats.qiskit import classical
from engine.circuit.formats.qiskit.package import module
from engine.circuit.limits import check_size
from engine.circuit.operations import Act, Operation, Schedule, declare, inverse, pack, phase

# Their definitions only come near their matrices.
_BY_MATRIX = ("unitary", "PauliEvolution", "hamiltonian")

Places = Sequence[int]


def from_qiskit(circuit: Any) -> Schedule:
    reader = _Reader()
    if not isinstance(circuit, reader.qiskit.QuantumCircuit):
        raise CircuitError(f"This needs a QuantumCircuit, not {type(circuit).__name__}.")
    wires, bits = circuit.num_qubits, circuit.num_clbits
    with located("The QuantumCircuit"):
        check_size(wires, bits)
        if not wires:
            raise CircuitError("it has no qubits.")
        if circuit.parameters:
            raise CircuitError(f"{circuit.parameters[0].name!r} has no value. Assign it first.")
    sizes = [(register.name, register.size) for register in circuit.cregs]
    if [bit for register in circuit.cregs for bit in register] != circuit.clbits:
        sizes = [("c", bits)]
    operations = reader.circuit(circuit, range(wires), range(bits), 0)
    return pack(wires, operations, {name: len(members) for name, members in declare(sizes)})


class _Reader:
    def __init__(self) -> None:
        self.qiskit = module("circuit")
        self._standard = module("circuit.library").get_standard_gate_name_mapping()
        self._count = 0

    def circuit(self, circuit: Any, wires: Places, bits: Places, depth: int) -> list[Operation]:
        check_size(nesting=depth)
        places = dict(zip([*circuit.qubits, *circuit.clbits], [*wires, *bits], strict=True))
        found = [phase(float(circuit.global_phase))] if circuit.global_phase else []
        for index, each in enumerate(circuit.data):
            what, before = each.operation, self._count
            own = [places[qubit] for qubit in each.qubits], [places[bit] for bit in each.clbits]
            with nullcontext() if depth else located(f"Instruction {index}, {each.name[:40]!r}"):
                if isinstance(what, self.qiskit.ControlFlowOp):
                    more = self._flow(what, *own, places, depth + 1)
                else:
                    more = self._instruction(what, *own, depth)
                # Whatever gives no operation still counts, as it takes time.
                self._count = max(self._count, before + (len(more) or 1))
                check_size(operations=self._count)
            found += more
        return found

    def _flow(
        self, what: Any, wires: Places, bits: Places, places: Mapping[Any, int], depth: int
    ) -> list[Operation]:
        def read(body: Any) -> list[Operation]:
            return self.circuit(body, wires, bits, depth)

        if what.name == "box":
            return read(what.body)
        if what.name == "for_loop":
            numbers, variable, body = what.params
            check_size(operations=len(numbers) * (len(body) or 1))
            used = variable is not None and variable in body.parameters
            turns = (body.assign_parameters({variable: n}) if used else body for n in numbers)
            return [each for turn in turns for each in read(turn)]
        arms = [(cases, read(body)) for cases, body in classical.arms(what, places)]
        check_size(operations=sum(len(cases) * len(arm) for cases, arm in arms))
        return conditions.branch(arms)

    def _instruction(self, what: Any, wires: Places, bits: Places, depth: int) -> list[Operation]:
        check_size(nesting=depth)
        qiskit, name = self.qiskit, what.name
        # A gate of the user's own may have a standard gate's name.
        if name in self._standard and isinstance(what, self._standard[name].base_class):
            if name in ("measure", "reset"):
                return [Operation(Act(name), (wires[0],), bit=bits[0] if bits else 0)]
            if name == "delay":
                return []
            if known := LIBRARY.get("gphase" if name == "global_phase" else name):
                return [each.on(wires) for each in known.make(*map(float, what.params))]
        if isinstance(what, qiskit.Barrier):
            return [Operation(Act.BARRIER, tuple(wires))] if wires else []
        if isinstance(what, qiskit.AnnotatedOperation):
            if not any(isinstance(each, qiskit.PowerModifier) for each in what.modifiers):
                return self._modified(what.base_op, what.modifiers, wires, depth)
        elif isinstance(what, qiskit.ControlledGate):
            base, count = what.base_gate, what.num_ctrl_qubits
            # Some have more wires than these, and cu has a phase that its base lacks.
            if count + base.num_qubits == len(wires) and len(base.params) == len(what.params):
                control = qiskit.ControlModifier(count, what.ctrl_state)
                return self._modified(base, [control], wires, depth)
        if name in _BY_MATRIX or getattr(what, "definition", None) is None:
            return _by_matrix(what, wires)
        return self.circuit(what.definition, wires, bits, depth + 1)

    def _modified(self, base: Any, modifiers: Any, wires: Places, depth: int) -> list[Operation]:
        """Each control's wires come before those of whatever it controls."""
        start = len(wires) - base.num_qubits
        operations = self._instruction(base, wires[start:], (), depth + 1)
        for modifier in modifiers:
            if isinstance(modifier, self.qiskit.InverseModifier):
                operations = inverse(operations)
                continue
            start -= (count := modifier.num_ctrl_qubits)
            controls = tuple((wires[start + i], modifier.ctrl_state >> i & 1) for i in range(count))
            operations = [each.under(controls) for each in operations]
        return operations


def _by_matrix(what: Any, wires: Places) -> list[Operation]:
    check_size(operations=matrix_size(len(wires)))
    try:
        operator = module("quantum_info").Operator(what)
    except module("exceptions").QiskitError:
        raise CircuitError(f"{what.name[:40]!r} has neither a definition nor a matrix.") from None
    if not (wires and operator.is_unitary()):
        raise CircuitError(f"the matrix of {what.name[:40]!r} is not unitary.")
    return [each.on(wires) for each in from_matrix(operator.data)]

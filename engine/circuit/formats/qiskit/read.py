"""Reading a QuantumCircuit."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.circuit import conditions
from engine.circuit.conditions import Cases
from engine.circuit.decompose import from_matrix, matrix_size
from engine.circuit.errors import CircuitError, located
from engine.circuit.formats.library import LIBRARY
from engine.circuit.formats.qiskit.package import module
from engine.circuit.limits import check_size
from engine.circuit.operations import Act, Layout, Operation, declare, inverse, pack, phase

# Their definitions only come near their matrices.
_BY_MATRIX = ("unitary", "PauliEvolution", "hamiltonian")
_SIGNS = {"EQUAL": "==", "NOT_EQUAL": "!=", "LESS": "<", "LESS_EQUAL": "<="}
_SIGNS |= {"GREATER": ">", "GREATER_EQUAL": ">="}
_JOINS = {"AND": conditions.both, "OR": conditions.either, "XOR": conditions.differ}


def from_qiskit(circuit: Any) -> Layout:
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
        self.qiskit, self._expr = module("circuit"), module("circuit.classical.expr")
        self._standard = module("circuit.library").get_standard_gate_name_mapping()
        self._count = 0

    def circuit(
        self, circuit: Any, wires: Sequence[int], bits: Sequence[int], depth: int
    ) -> list[Operation]:
        check_size(nesting=depth)
        places = dict(zip([*circuit.qubits, *circuit.clbits], [*wires, *bits], strict=True))
        found = [phase(float(circuit.global_phase))] if circuit.global_phase else []
        for index, each in enumerate(circuit.data):
            with located(f"Instruction {index}, {each.name[:40]!r}"):
                own = [places[qubit] for qubit in each.qubits], [places[bit] for bit in each.clbits]
                before = self._count
                found += (more := self._instruction(each.operation, *own, places, depth))
                self._count = max(self._count, before + (len(more) or 1))
                check_size(operations=self._count)
        return found

    def _instruction(
        self, what: Any, wires: list[int], bits: list[int], places: Mapping[Any, int], depth: int
    ) -> list[Operation]:
        qiskit = self.qiskit

        def inner(part: Any, start: int) -> list[Operation]:
            check_size(nesting=depth + 1)
            return self._instruction(part, wires[start:], bits, places, depth + 1)

        def under(operations: list[Operation], control: Any, start: int = 0) -> list[Operation]:
            count, state = control.num_ctrl_qubits, control.ctrl_state
            controls = tuple((wires[start + i], state >> i & 1) for i in range(count))
            return [each.under(controls) for each in operations]

        def block(index: int) -> list[Operation]:
            return self.circuit(what.blocks[index], wires, bits, depth + 1)

        # A gate of the user's own may have a standard gate's name.
        if what.name in self._standard and isinstance(what, self._standard[what.name].base_class):
            if what.name in ("measure", "reset"):
                return [Operation(Act(what.name), (wires[0],), bit=sum(bits))]
            if what.name == "delay":
                return []
            if name := {"global_phase": "gphase"}.get(
                what.name, what.name in LIBRARY and what.name
            ):
                return [each.on(wires) for each in LIBRARY[name].make(*map(float, what.params))]
        if isinstance(what, qiskit.Barrier):
            return [Operation(Act.BARRIER, tuple(wires))] if wires else []
        if isinstance(what, qiskit.IfElseOp):
            cases = self._test(what.condition, places)
            arms = [(cases, block(0))]
            arms += [(conditions.negate(cases), block(1))] if len(what.blocks) > 1 else []
            check_size(operations=sum(len(cases) * len(arm) for cases, arm in arms))
            return conditions.branch(*arms)
        if isinstance(what, qiskit.ForLoopOp):
            numbers, variable, body = what.params
            check_size(operations=len(numbers) * (len(body) or 1))
            bound = (
                body.assign_parameters({variable: n} if variable else {}, strict=False)
                for n in numbers
            )
            return [each for turn in bound for each in self.circuit(turn, wires, bits, depth + 1)]
        if what.name == "box" and isinstance(what, qiskit.ControlFlowOp):
            return block(0)
        if isinstance(what, qiskit.AnnotatedOperation):
            operations = inner(what.base_op, start := len(wires) - what.base_op.num_qubits)
            for modifier in what.modifiers:
                if isinstance(modifier, qiskit.ControlModifier):
                    operations = under(
                        operations, modifier, start := start - modifier.num_ctrl_qubits
                    )
                elif isinstance(modifier, qiskit.InverseModifier):
                    operations = inverse(operations)
                else:
                    return self._by_matrix(what, wires)
            return operations
        if isinstance(what, qiskit.ControlledGate):
            base, count = what.base_gate, what.num_ctrl_qubits
            # Some have more wires than these, and cu has a phase that its base lacks.
            if count + base.num_qubits == len(wires) and not what.name.partition("_")[0].endswith(
                "cu"
            ):
                return under(inner(base, count), what)
        if what.name in _BY_MATRIX:
            return self._by_matrix(what, wires)
        if (definition := getattr(what, "definition", None)) is not None:
            return self.circuit(definition, wires, bits, depth + 1)
        return self._by_matrix(what, wires)

    def _by_matrix(self, what: Any, wires: list[int]) -> list[Operation]:
        if isinstance(what, self.qiskit.ControlFlowOp):
            raise CircuitError("it cannot be run here.")
        check_size(operations=matrix_size(len(wires)))
        try:
            operator = module("quantum_info").Operator(what)
        except module("exceptions").QiskitError:
            raise CircuitError("it has neither a definition nor a matrix.") from None
        if not (wires and operator.is_unitary()):
            raise CircuitError("its matrix is not unitary.")
        return [each.on(wires) for each in from_matrix(operator.data)]

    def _test(self, test: Any, places: Mapping[Any, int]) -> Cases:
        expr = self._expr
        if isinstance(test, tuple):
            return conditions.equal(self._bits(expr.lift(test[0]), places), int(test[1]))
        if isinstance(test, expr.Cast):
            return self._test(test.operand, places)
        if isinstance(test, expr.Unary) and test.op.name == "LOGIC_NOT":
            return conditions.negate(self._test(test.operand, places))
        if isinstance(test, expr.Binary):
            name = test.op.name
            if name in _SIGNS and isinstance(test.right, expr.Value):
                bits = self._bits(test.left, places)
                return conditions.compare(bits, _SIGNS[name], int(test.right.value))
            join = _JOINS.get(name.partition("_")[2])
            if join and test.type == module("circuit.classical.types").Bool():
                return join(self._test(test.left, places), self._test(test.right, places))
        return conditions.compare(self._bits(test, places), "!=", 0)

    def _bits(self, test: Any, places: Mapping[Any, int]) -> list[int]:
        held = test.var if isinstance(test, self._expr.Var) else None
        if isinstance(held, self.qiskit.ClassicalRegister):
            return [places[bit] for bit in held]
        if isinstance(held, self.qiskit.Clbit):
            return [places[held]]
        raise CircuitError("a condition can only compare bits and registers with numbers.")

"""The tests of classical bits in a QuantumCircuit."""

from collections.abc import Mapping
from typing import Any

from engine.circuit import conditions
from engine.circuit.conditions import Cases
from engine.circuit.errors import CircuitError
from engine.circuit.formats.qiskit.package import module

_SIGNS = {"EQUAL": "==", "NOT_EQUAL": "!=", "LESS": "<", "LESS_EQUAL": "<="}
_SIGNS |= {"GREATER": ">", "GREATER_EQUAL": ">="}
_JOINS = {"AND": conditions.both, "OR": conditions.either, "XOR": conditions.differ}


def arms(what: Any, places: Mapping[Any, int]) -> list[tuple[Cases, Any]]:
    """The bodies of an `if` or a `switch`, each with the cases in which it runs."""
    if what.name == "if_else":
        cases, (then, *otherwise) = _test(what.condition, places), what.blocks
        return [(cases, then), *((conditions.negate(cases), body) for body in otherwise)]
    if what.name != "switch_case":
        raise CircuitError(f"{what.name!r} cannot be run here.")
    default, given = module("circuit").CASE_DEFAULT, list(what.cases_specifier())
    labels = [[] if default in numbers else list(map(int, numbers)) for numbers, _ in given]
    chosen = conditions.switch(_bits(what.target, places), labels)
    return [(cases, body) for cases, (_, body) in zip(chosen, given, strict=True)]


def _test(test: Any, places: Mapping[Any, int]) -> Cases:
    expr = module("circuit.classical.expr")
    if isinstance(test, tuple):
        return conditions.equal(_bits(test[0], places), int(test[1]))
    if isinstance(test, expr.Cast):
        return _test(test.operand, places)
    if isinstance(test, expr.Unary) and test.op.name == "LOGIC_NOT":
        return conditions.negate(_test(test.operand, places))
    if isinstance(test, expr.Binary):
        if (sign := _SIGNS.get(test.op.name)) and isinstance(test.right, expr.Value):
            return conditions.compare(_bits(test.left, places), sign, int(test.right.value))
        join = _JOINS.get(test.op.name.partition("_")[2])
        if join and test.type == module("circuit.classical.types").Bool():
            return join(_test(test.left, places), _test(test.right, places))
    return conditions.compare(_bits(test, places), "!=", 0)


def _bits(tested: Any, places: Mapping[Any, int]) -> list[int]:
    if isinstance(tested, module("circuit.classical.expr").Var):
        tested = tested.var
    if isinstance(tested, module("circuit").ClassicalRegister):
        return [places[bit] for bit in tested]
    if isinstance(tested, module("circuit").Clbit):
        return [places[tested]]
    raise CircuitError("a condition can only compare bits and registers with numbers.")

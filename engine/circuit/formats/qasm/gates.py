"""Reading OpenQASM's definitions of gates, and the statements that may stand in one."""

from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import Angle
from engine.circuit.formats.blocks import Block, fixed, sequence
from engine.circuit.formats.library import LIBRARY
from engine.circuit.formats.qasm import definitions, expressions
from engine.circuit.formats.qasm.definitions import Definition
from engine.circuit.formats.qasm.registers import Registers, broadcast
from engine.circuit.formats.qasm.tokens import NAME, Tokens
from engine.circuit.operations import Act, Operation
from engine.errors import suggest

_REFUSED = (
    "angle array bool break cal complex const continue def defcal defcalgrammar duration end "
    "extern float input int let output pragma return stretch uint while"
)


class GateTable:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.version = 2
        self.defined: dict[str, Definition] = {}
        self.variables: dict[str, int] = {}
        """The names that an angle may use now, with the index of each one's value."""

    def define(self, has_body: bool) -> None:
        tokens, wires = self._tokens, Registers("formal")
        if (name := tokens.name()) in self.defined:
            raise CircuitError(f"the gate {name[:40]!r} is defined twice.")
        angles = tokens.listed(tokens.name, ")") if tokens.skip("(") else []
        if len(set(angles)) < len(angles):
            raise CircuitError(f"the gate {name[:40]!r} has two parameters of one name.")
        tokens.listed(lambda: wires.declare(tokens.name()), "{" if has_body else ";")
        if not has_body:
            self.defined[name] = definitions.opaque(name, len(angles), wires.count)
            return
        self.variables = {each: index for index, each in enumerate(angles)}
        body = sequence((self.statement(wires) for _ in tokens.until_closed()), deeper=1)
        self.defined[name], self.variables = Definition(len(angles), wires.count, body), {}

    def statement(self, wires: Registers) -> Block:
        """A gate, a barrier or a delay."""
        tokens = self._tokens
        if tokens.next not in self.defined:
            if tokens.skip("barrier"):
                held = wires.read_all(tokens) or range(wires.count)
                return fixed([Operation(Act.BARRIER, tuple(held))] if held else [])
            if tokens.next == "delay" and tokens.after == "[" and tokens.take():
                tokens.skip_duration()
                wires.read_all(tokens)
                return fixed([])
        name, gate = self._gate()
        angles = tokens.listed(self._angle, ")") if tokens.skip("(") else []
        operands = tokens.listed(lambda: wires.read(tokens), ";")
        for what, wanted, given in ("angle", gate.angles, angles), ("wire", gate.wires, operands):
            if wanted != len(given):
                raise CircuitError(f"{name[:40]!r} takes {wanted} {what}(s), not {len(given)}.")
        rows = broadcast(operands)
        if any(len(set(row)) < len(row) for row in rows):
            raise CircuitError(f"{name[:40]!r} is given the same wire twice.")
        return definitions.call(gate, angles, rows)

    def _angle(self) -> Angle:
        return expressions.angle(self._tokens, self.variables, self.version)

    def _gate(self) -> tuple[str, Definition]:
        """A gate's name and what it does, with the modifiers before it."""
        tokens = self._tokens
        if not NAME.fullmatch(tokens.next):
            tokens.unexpected("a statement")
        if (name := tokens.take()) in self.defined:
            return name, self.defined[name]
        if name in LIBRARY:
            return name, definitions.built_in(name)
        if name in ("ctrl", "negctrl", "inv", "pow"):
            return self._modified(name)
        if name in _REFUSED.split():
            raise CircuitError(f"{name!r} is a part of OpenQASM 3 that cannot be run here.")
        if name in ("measure", "reset", "if", "gate", "opaque", "qreg", "creg", "qubit", "bit"):
            raise CircuitError(f"{name!r} cannot stand here. Is a '}}' missing before it?")
        tip = suggest(name[:40], LIBRARY)
        raise CircuitError(f"the gate {name[:40]!r} is not defined before this line. {tip}")

    def _modified(self, modifier: str) -> tuple[str, Definition]:
        tokens, controls = self._tokens, modifier.endswith("ctrl")
        amount = 1.0 if controls else -1.0
        if modifier == "pow" or (controls and tokens.next == "("):
            tokens.expect("(")
            amount = expressions.angle(tokens, {}, 3)(())
            tokens.expect(")")
        if controls and (amount < 1 or not amount.is_integer()):
            raise CircuitError(f"{modifier!r} needs a whole number of controls, not {amount:g}.")
        tokens.expect("@")
        with tokens.nested():
            name, gate = self._gate()
        if controls:
            return name, definitions.with_controls(gate, int(amount), int(modifier == "ctrl"))
        return name, definitions.to_power(gate, amount)

"""Reading an OpenQASM program. All its statements are counted before any is expanded."""

from collections.abc import Iterator
from dataclasses import replace

from engine.circuit import conditions
from engine.circuit.errors import CircuitError
from engine.circuit.formats.blocks import Block, Values, Wires, choice, fixed, sequence
from engine.circuit.formats.qasm import expressions
from engine.circuit.formats.qasm.gates import GateTable
from engine.circuit.formats.qasm.registers import Registers
from engine.circuit.formats.qasm.tokens import END, Tokens
from engine.circuit.limits import check_text
from engine.circuit.operations import Act, Operation, Schedule, pack

# Qiskit copies a register into an integer of this name, and switches on that.
_DUMMY = "switch_dummy"


def read_qasm(text: str) -> Schedule:
    check_text(text, "OpenQASM")
    reader = _Reader(tokens := Tokens(text))
    try:
        program = sequence(reader.program())
        if not (wires := reader.wires.count):
            raise CircuitError("there are no wires. Declare some, as in 'qreg q[2];'.")
    except CircuitError as error:
        raise tokens.fault(error) from None
    sizes = {name: len(each.members) for name, each in reader.bits.named.items()}
    return pack(wires, program.expand((), range(wires)), sizes)


class _Reader:
    """One grammar serves both versions. A gate that the file defines may have a keyword's name."""

    def __init__(self, tokens: Tokens) -> None:
        self.wires, self.bits = Registers("quantum"), Registers("classical")
        self._tokens, self._gates = tokens, GateTable(tokens)

    def program(self) -> Iterator[Block]:
        tokens = self._tokens
        if tokens.next.upper() == "OPENQASM" and tokens.take():
            if (version := tokens.take()).partition(".")[0] not in ("2", "3"):
                raise CircuitError(f"the version is {version[:20]!r}, and must be 2 or 3.")
            self._gates.version = int(version[0])
            tokens.expect(";")
        while tokens.next != END:
            if not self._declaration():
                yield self._placed(tokens.place, self._statement())

    def _placed(self, place: int, block: Block) -> Block:
        """A fault that shows only on expanding is put at the statement that was expanded."""

        def expand(values: Values, wires: Wires) -> list[Operation]:
            try:
                return block.expand(values, wires)
            except CircuitError as error:
                raise self._tokens.fault(error, place) from None

        return replace(block, expand=expand)

    def _declaration(self) -> bool:
        tokens = self._tokens
        match word := "" if tokens.next in self._gates.defined else tokens.next:
            case "include":
                tokens.take()
                if (file := tokens.take().strip("\"'“”")) not in ("qelib1.inc", "stdgates.inc"):
                    cause = "Only qelib1.inc and stdgates.inc are known, so paste its gates in."
                    raise CircuitError(f"{file[:60]!r} cannot be included. {cause}")
            case "qreg" | "creg":
                self._register(tokens.take() == "qreg", tokens.name(), self._size())
            case "qubit" | "bit":
                tokens.take()
                self._gates.version, size = 3, self._size()
                self._register(word == "qubit", tokens.name(), size)
            case "int" if tokens.after.startswith(_DUMMY):
                tokens.take()
                tokens.take()
            case "gate" | "opaque":
                self._gates.define(has_body=tokens.take() == "gate")
                return True
            case _:
                return tokens.skip(";")
        tokens.expect(";")
        return True

    def _size(self) -> int | None:
        if not self._tokens.skip("["):
            return None
        size = self._tokens.whole()
        self._tokens.expect("]")
        return size

    def _register(self, quantum: bool, name: str, size: int | None) -> None:
        if name in self.wires.named or name in self.bits.named:
            raise CircuitError(f"{name[:40]!r} is declared twice.")
        (self.wires if quantum else self.bits).declare(name, size)

    def _bits(self) -> range:
        return self.bits.read(self._tokens).members

    def _statement(self) -> Block:
        tokens = self._tokens
        if tokens.next in self.bits.named and tokens.after in ("[", "="):
            bits = self._bits()
            tokens.expect("=", "measure")
            return self._measure(self.wires.read(tokens).members, bits)
        if tokens.next in self._gates.defined:
            return self._gates.statement(self.wires)
        if tokens.skip("measure"):
            wires = self.wires.read(tokens).members
            tokens.expect("->")
            return self._measure(wires, self._bits())
        if tokens.skip("reset"):
            return fixed([Operation(Act.RESET, (wire,)) for wire in self.wires.read_all(tokens)])
        if tokens.skip("if"):
            return self._if()
        if tokens.next == "switch" or tokens.next.startswith(_DUMMY):
            return self._switch()
        if tokens.skip("for"):
            return self._for()
        if tokens.skip("box"):
            tokens.skip_duration()
            return self._body()
        return self._gates.statement(self.wires)

    def _measure(self, wires: range, bits: range) -> Block:
        if len(wires) != len(bits):
            raise CircuitError(f"this measures {len(wires)} wire(s) into {len(bits)} bit(s).")
        self._tokens.expect(";")
        return fixed([Operation(Act.MEASURE, (w,), bit=bits[i]) for i, w in enumerate(wires)])

    def _body(self) -> Block:
        with self._tokens.nested():
            turns = self._tokens.until_closed() if self._tokens.skip("{") else [None]
            return sequence(self._statement() for _ in turns)

    def _if(self) -> Block:
        tokens = self._tokens
        tokens.expect("(")
        cases = expressions.test(tokens, self._bits)
        tokens.expect(")")
        arms = [(cases, self._body())]
        if "else" not in self._gates.defined and tokens.skip("else"):
            arms.append((conditions.negate(cases), self._body()))
        return choice(arms)

    def _switch(self) -> Block:
        tokens = self._tokens
        word = tokens.take()
        tokens.expect("(" if word == "switch" else "=")
        bits = self._bits()
        tokens.expect(*() if word == "switch" else (";", "switch", "(", word), ")", "{")
        labels, bodies = [], []
        for _ in tokens.until_closed():
            numbers: list[int] = []
            if not tokens.skip("default"):
                tokens.expect("case")
                while not numbers or tokens.skip(","):
                    numbers.append(tokens.whole())
            labels.append(numbers)
            bodies.append(self._body())
        return choice(list(zip(conditions.switch(bits, labels), bodies, strict=True)))

    def _for(self) -> Block:
        tokens, outer = self._tokens, self._gates.variables
        if tokens.skip("int") or tokens.skip("uint"):
            self._size()
        self._gates.variables = {**outer, tokens.name(): max(outer.values(), default=-1) + 1}
        tokens.expect("in")
        numbers = expressions.turns(tokens)
        body, self._gates.variables = self._body(), outer
        return Block(
            body.size * len(numbers) or 1,
            body.depth + 1,
            lambda values, wires: [o for n in numbers for o in body.expand([*values, n], wires)],
        )

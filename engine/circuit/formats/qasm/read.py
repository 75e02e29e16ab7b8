"""Reading OpenQASM's statements. All are read and counted before any is expanded."""

from collections.abc import Iterator
from dataclasses import replace

from engine.circuit import conditions
from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import Angle
from engine.circuit.formats.blocks import Block, Values, Wires, fixed, sequence
from engine.circuit.formats.library import LIBRARY
from engine.circuit.formats.qasm import definitions, expressions
from engine.circuit.formats.qasm.definitions import Definition
from engine.circuit.formats.qasm.registers import Registers, broadcast
from engine.circuit.formats.qasm.tokens import END, NAME, Tokens
from engine.circuit.limits import check_size, check_text
from engine.circuit.operations import Act, Layout, Operation, pack
from engine.errors import suggest

_REFUSED = (
    "angle array bool break cal complex const continue def defcal defcalgrammar duration end "
    "extern float input int let output pragma return stretch switch uint while"
)


def read_qasm(text: str) -> Layout:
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
    """One grammar serves both versions, and no word is reserved that need not be."""

    def __init__(self, tokens: Tokens) -> None:
        self.wires, self.bits = Registers("quantum"), Registers("classical")
        self._tokens, self._version = tokens, 2
        self._gates: dict[str, Definition] = {}
        self._variables: dict[str, int] = {}

    def program(self) -> Iterator[Block]:
        tokens = self._tokens
        if tokens.next.upper() == "OPENQASM" and tokens.take():
            if (version := tokens.take()).partition(".")[0] not in ("2", "3"):
                raise CircuitError(f"the version is {version[:20]!r}, and must be 2 or 3.")
            self._version = int(version[0])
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
        if (word := tokens.next) in self._gates:
            return False
        if tokens.skip("include"):
            file = tokens.take().strip("\"'“”")
            if file not in ("qelib1.inc", "stdgates.inc"):
                cause = "Only qelib1.inc and stdgates.inc are known, so paste its gates in."
                raise CircuitError(f"{file[:60]!r} cannot be included. {cause}")
        elif tokens.skip("qreg") or tokens.skip("creg"):
            self._register(word == "qreg", tokens.name(), self._size())
        elif tokens.skip("qubit") or tokens.skip("bit"):
            self._version, size = 3, self._size()
            self._register(word == "qubit", tokens.name(), size)
        elif tokens.skip("gate") or tokens.skip("opaque"):
            self._define(has_body=word == "gate")
            return True
        elif word != ";":
            return False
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

    def _define(self, has_body: bool) -> None:
        tokens, wires = self._tokens, Registers("formal")
        if (name := tokens.name()) in self._gates:
            raise CircuitError(f"the gate {name[:40]!r} is defined twice.")
        angles = tokens.listed(tokens.name, ")") if tokens.skip("(") else []
        if len(set(angles)) < len(angles):
            raise CircuitError(f"the gate {name[:40]!r} has two parameters of one name.")
        tokens.listed(lambda: wires.declare(tokens.name()), "{" if has_body else ";")
        if not has_body:
            self._gates[name] = definitions.opaque(name, len(angles), wires.count)
            return
        self._variables = {each: index for index, each in enumerate(angles)}
        body = sequence((self._unitary(wires) for _ in self._until_closed()), deeper=1)
        self._gates[name], self._variables = Definition(len(angles), wires.count, body), {}

    def _until_closed(self) -> Iterator[None]:
        while not self._tokens.skip("}"):
            if self._tokens.next == END:
                self._tokens.expect("}")
            if not self._tokens.skip(";"):
                yield

    def _statement(self) -> Block:
        tokens = self._tokens
        if tokens.next in self.bits.named and tokens.after in ("[", "="):
            bits = self.bits.read(tokens)
            tokens.expect("=")
            tokens.expect("measure")
            return self._measure(self.wires.read(tokens).members, bits.members)
        if tokens.next in self._gates:
            return self._unitary(self.wires)
        if tokens.skip("measure"):
            wires = self.wires.read(tokens)
            tokens.expect("->")
            return self._measure(wires.members, self.bits.read(tokens).members)
        if tokens.skip("reset"):
            return fixed([Operation(Act.RESET, (wire,)) for wire in self._every(self.wires)])
        if tokens.skip("if"):
            return self._if()
        if tokens.skip("for"):
            return self._for()
        if tokens.skip("box"):
            self._duration()
            return self._body()
        return self._unitary(self.wires)

    def _measure(self, wires: range, bits: range) -> Block:
        if len(wires) != len(bits):
            raise CircuitError(f"this measures {len(wires)} wire(s) into {len(bits)} bit(s).")
        self._tokens.expect(";")
        return fixed(
            [Operation(Act.MEASURE, (w,), bit=b) for w, b in zip(wires, bits, strict=True)]
        )

    def _every(self, wires: Registers) -> list[int]:
        operands = self._tokens.listed(lambda: wires.read(self._tokens), ";")
        return [wire for operand in operands for wire in operand.members]

    def _duration(self) -> None:
        if self._tokens.skip("["):
            while self._tokens.next not in ("]", ";", END):
                self._tokens.take()
            self._tokens.expect("]")

    def _body(self) -> Block:
        with self._tokens.nested():
            turns = self._until_closed() if self._tokens.skip("{") else [None]
            return sequence(self._statement() for _ in turns)

    def _if(self) -> Block:
        tokens = self._tokens
        tokens.expect("(")
        cases = expressions.test(tokens, lambda: self.bits.read(tokens).members)
        tokens.expect(")")
        arms = [(cases, self._body())]
        if "else" not in self._gates and tokens.skip("else"):
            arms.append((conditions.negate(cases), self._body()))
        return Block(
            sum(block.size * (len(cases) or 1) for cases, block in arms),
            max(block.depth for _, block in arms) + 1,
            lambda *given: conditions.branch(*((c, block.expand(*given)) for c, block in arms)),
        )

    def _for(self) -> Block:
        """Over [first:last] or [first:step:last], as Qiskit writes a range, or over {a, set}."""
        tokens, outer = self._tokens, self._variables

        def number() -> int:
            return -tokens.whole() if tokens.skip("-") else tokens.whole()

        if tokens.skip("int") or tokens.skip("uint"):
            self._size()
        index = max(outer.values(), default=-1) + 1
        self._variables = {**outer, tokens.name(): index}
        tokens.expect("in")
        if tokens.skip("{"):
            numbers: range | list[int] = tokens.listed(number, "}")
        else:
            tokens.expect("[")
            first = number()
            tokens.expect(":")
            step, last = 1, number()
            if tokens.skip(":"):
                step, last = last, number()
            tokens.expect("]")
            if not step:
                raise CircuitError("a loop's step cannot be 0.")
            check_size(operations=(last - first) // step)
            numbers = range(first, last + (1 if step > 0 else -1), step)
        body, self._variables = self._body(), outer
        return Block(
            body.size * len(numbers) or 1,
            body.depth + 1,
            lambda values, wires: [o for n in numbers for o in body.expand([*values, n], wires)],
        )

    def _unitary(self, wires: Registers) -> Block:
        """A gate, a barrier or a delay, which are all that a gate's body may hold."""
        tokens = self._tokens
        if tokens.next not in self._gates:
            if tokens.skip("barrier"):
                held = self._every(wires) or range(wires.count)
                return fixed([Operation(Act.BARRIER, tuple(held))] if held else [])
            if tokens.next == "delay" and tokens.after == "[" and tokens.take():
                self._duration()
                self._every(wires)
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
        return expressions.angle(self._tokens, self._variables, self._version)

    def _gate(self) -> tuple[str, Definition]:
        """A gate's name and what it does, with the modifiers before it."""
        tokens = self._tokens
        if not NAME.fullmatch(tokens.next):
            tokens.unexpected("a statement")
        if (name := tokens.take()) in self._gates:
            return name, self._gates[name]
        if name in LIBRARY:
            return name, definitions.built_in(name)
        if name in _REFUSED.split():
            raise CircuitError(f"{name!r} is a part of OpenQASM 3 that cannot be run here.")
        if name in ("measure", "reset", "if", "gate", "opaque", "qreg", "creg", "qubit", "bit"):
            raise CircuitError(f"{name!r} cannot stand here. Is a '}}' missing before it?")
        if name not in ("ctrl", "negctrl", "inv", "pow"):
            tip = suggest(name[:40], LIBRARY)
            raise CircuitError(f"the gate {name[:40]!r} is not defined before this line. {tip}")
        amount = -1.0 if name == "inv" else 1.0
        if name == "pow" or (name != "inv" and tokens.next == "("):
            tokens.expect("(")
            amount = expressions.angle(tokens, {}, 3)(())
            tokens.expect(")")
        if name.endswith("ctrl") and (amount < 1 or not amount.is_integer()):
            raise CircuitError(f"{name!r} needs a whole number of controls, not {amount:g}.")
        tokens.expect("@")
        with tokens.nested():
            inner, gate = self._gate()
        if name.endswith("ctrl"):
            return inner, definitions.with_controls(gate, int(amount), int(name == "ctrl"))
        return inner, definitions.to_power(gate, amount)

"""The fewest pieces from a bag that give a behaviour, and how often luck gives it.

A piece from a bag drops straight, so it lies after all that is on its wires and multiplies the
outputs. The search is breadth first over those products. Where the meter covers every wire the
outputs are known, and a second search comes back from them to meet the first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.circuit import kronecker
from engine.circuit.gates import Amplitudes
from games.quantris.model.behaviour import Behaviour, run
from games.quantris.model.forge import cycled_to, meter_in_hand
from games.quantris.model.lookahead.solver import SearchLimitError
from games.quantris.model.objectives import TOLERANCE
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import STEERING, Stack

MAX_CIRCUITS = 500_000
_MAX_AMPLITUDES = 2**23
_SLICE = 2048


class Step(NamedTuple):
    """A piece, with its top wire and its turn."""

    tile: Tile
    wire: int
    turn: int

    def landing(self, stack: Stack) -> Placement:
        return stack.landing(self.tile, Placement(stack.board.columns, self.wire, self.turn))


Plan = tuple[Step, ...]
# The pieces used, a bit for each of the bag's, and the moves made.
_Node = tuple[int, tuple[int, ...]]


class _Moves:
    """Every different thing that a bag's pieces can do, as a matrix for rows to multiply."""

    def __init__(self, bag: Sequence[Tile], wires: int) -> None:
        self.steps: list[Step] = []
        self.matrices: list[Amplitudes] = []
        self.bits: list[list[int]] = []
        for tile in dict.fromkeys(bag):
            first = len(self.steps)
            for turn, wire in np.ndindex(len(tile.shape.turns), wires - tile.shape.size + 1):
                grid = tile.symbols(Placement(0, wire, turn))
                matrix = kronecker.dense(kronecker.factors(grid, 0, wires)).T
                if all(abs(matrix - other).max() > 1e-9 for other in self.matrices[first:]):
                    self.steps.append(Step(tile, wire, turn))
                    self.matrices.append(matrix)
                    self.bits.append([1 << i for i, each in enumerate(bag) if each == tile])


def _generic(*shape: int) -> Amplitudes:
    """Numbers that are in no special relation. No result depends on which they are."""
    real, imaginary = np.random.default_rng(0).normal(size=(2, *shape))
    return np.asarray(real + 1j * imaginary, np.complex128)


def _condensed(behaviour: Behaviour) -> Behaviour:
    """Rows that must agree in phase are all right just when a generic mixture of them is."""
    if behaviour.judge != "amplitudes":
        return behaviour
    weights = _generic(1, len(behaviour.inputs))
    inputs, wanted = weights @ behaviour.inputs, weights @ behaviour.wanted
    inputs, wanted = inputs / np.linalg.norm(inputs), wanted / np.linalg.norm(wanted)
    return replace(behaviour, inputs=inputs, wanted=wanted, judge="states")


class _Front:
    """One direction of the search: all that so many pieces reach, and fewer do not."""

    def __init__(self, start: Amplitudes, moves: _Moves, *, backwards: bool = False) -> None:
        self._matrices = [each.conj().T if backwards else each for each in moves.matrices]
        # From opposite ends of each kind, so that two halves fit the bag if they share no bit.
        self._bits = [each[::-1] if backwards else each for each in moves.bits]
        self._probes = _generic(2, *start.shape)
        self.states = start[None]
        self.nodes: list[_Node] = [(0, ())]
        self.seen = {self._keys(self.states)[0]: self.nodes.copy()}

    def _keys(self, states: Amplitudes) -> list[int]:
        """Equal for states that differ only in each row's phase."""
        sizes = np.abs(np.einsum("nrd,prd->pnr", states, self._probes)).mean(axis=2)
        high, low = (sizes * 2**28).astype(np.int64)
        return list((high << 31 ^ low).tolist())

    def grow(self) -> Iterator[tuple[list[int], list[_Node], Amplitudes]]:
        """Add a piece to every circuit, and yield what is new in slices."""
        states, nodes, blocks = self.states, self.nodes, [self.states[:0]]
        self.nodes = []
        masks = np.array([used for used, _ in nodes], np.int64)
        for move, (matrix, bits) in enumerate(zip(self._matrices, self._bits, strict=True)):
            spare = np.flatnonzero(~masks & bits[-1])
            for start in range(0, len(spare), length := _SLICE // states.shape[1]):
                parents = spare[start : start + length]
                after = (states[parents].reshape(-1, len(matrix)) @ matrix).reshape(
                    -1, *states.shape[1:]
                )
                keys, kept, first = self._keys(after), [], len(self.nodes)
                for index, parent in enumerate(parents.tolist()):
                    used, path = nodes[parent]
                    used |= next(bit for bit in bits if not used & bit)
                    rivals = self.seen.setdefault(keys[index], [])
                    if all(other & ~used for other, _ in rivals):
                        rivals.append(node := (used, (*path, move)))
                        self.nodes.append(node)
                        kept.append(index)
                blocks.append(after[kept])
                yield [keys[index] for index in kept], self.nodes[first:], blocks[-1]
        self.states = np.concatenate(blocks)


def _meets(behaviour: Behaviour, states: Amplitudes) -> NDArray[np.bool_]:
    if not len(states):
        return np.zeros(0, np.bool_)
    return np.asarray(behaviour.misses(states).max(axis=-1) <= TOLERANCE)


def shortest(
    stack: Stack, bag: Sequence[Tile], behaviour: Behaviour, most: int | None = None
) -> Work[Plan | None]:
    """A plan of the fewest pieces. None means that there is none, or none of up to `most`."""
    moves, goal = _Moves(bag, stack.board.wires), _condensed(behaviour)
    outputs = run(stack.circuit, behaviour.inputs)
    if _meets(behaviour, outputs[None])[0]:
        return ()
    ahead, behind = _Front(run(stack.circuit, goal.inputs), moves), None
    if goal.size == stack.board.wires and goal.judge == "states":
        behind = _Front(goal.wanted, moves, backwards=True)
    room = min(MAX_CIRCUITS, _MAX_AMPLITUDES // goal.inputs.size)
    for count in range(1, (most or len(bag)) + 1):
        front = behind if behind and len(behind.nodes) < len(ahead.nodes) else ahead
        for keys, nodes, states in front.grow():
            if behind:
                other = ahead if front is behind else behind
                halves = (
                    (path, rest)[:: 1 if front is ahead else -1]
                    for key, (used, path) in zip(keys, nodes, strict=True)
                    for taken, rest in other.seen.get(key, ())
                    if not used & taken
                )
                paths = [(*first, *last[::-1]) for first, last in halves]
            else:
                paths = [nodes[index][1] for index in np.flatnonzero(_meets(goal, states))]
            for path in paths:
                ends = np.linalg.multi_dot([outputs, *(moves.matrices[move] for move in path)])
                if _meets(behaviour, ends[None])[0]:
                    return tuple(moves.steps[move] for move in path)
            if (room := room - len(nodes)) < 0:
                raise SearchLimitError(
                    f"No solution has fewer than {count} pieces, and there are too many circuits "
                    "of that length to try. With a smaller bag the search can finish."
                )
            yield
    return None


def presses(stack: Stack, order: Sequence[Tile], where: Placement, step: Step) -> list[str] | None:
    """The way to a step from the piece in hand, which is first in the order, if it has room."""
    turns = cycled_to(order, step.tile)[1]
    goal = step.landing(stack)
    for at, path in stack.paths(step.tile, stack.entry(step.tile) if turns else where, STEERING):
        if at[1:] == goal[1:] and not stack.after(step.tile, goal)[0].overflows:
            return [*["next"] * turns, *path, "drop"]
    return None


def measuring(order: Sequence[Tile]) -> list[str]:
    """The presses that drop the meter."""
    return [*["next"] * meter_in_hand(order)[1], "drop"]


def written_out(stack: Stack, order: Sequence[Tile], plan: Plan) -> list[str]:
    """A plan as a file's `solution`. After its last piece the meter comes to hand by itself."""
    lines = []
    for step in plan:
        if not (route := presses(stack, order, stack.entry(order[0]), step)):
            raise SearchLimitError(
                f"The best circuit found needs over {stack.board.columns} columns."
            )
        lines.append(" ".join(route))
        order = cycled_to(order, step.tile)[0][1:]
        stack = stack.after(step.tile, step.landing(stack))[0]
    return [*lines, "drop" if plan else " ".join(measuring(order))]


def luck(stack: Stack, bag: Sequence[Tile], behaviour: Behaviour, games: int) -> float:
    """The share of games that the bag wins when shuffled, dropped anywhere and stopped in time."""
    moves, goal = _Moves(bag, stack.board.wires), _condensed(behaviour)
    # Unlike Generator's, this stream is the same in every release of numpy.
    random = np.random.RandomState(0)
    states = np.repeat(run(stack.circuit, goal.inputs)[None], games, axis=0)
    firsts = np.array([[step.tile for step in moves.steps].index(tile) for tile in bag], int)
    counts = np.array([sum(step.tile == tile for step in moves.steps) for tile in bag], int)
    won = _meets(goal, states)
    for pieces in random.random_sample((games, len(bag))).argsort(axis=1).T:
        chosen = firsts[pieces] + (random.random_sample(games) * counts[pieces]).astype(int)
        for move, matrix in enumerate(moves.matrices):
            some = states[chosen == move]
            states[chosen == move] = (some.reshape(-1, len(matrix)) @ matrix).reshape(some.shape)
        won |= _meets(goal, states)
    return float(won.mean())

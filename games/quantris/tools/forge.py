"""Proving a Forge puzzle's par, and making a puzzle of a circuit."""

from dataclasses import dataclass
from pathlib import Path

from engine import FileError
from engine.circuit import Circuit, CircuitError, Gate
from engine.ecs import Registry
from engine.errors import Problem
from engine.notices import notify, plain_line
from games.quantris.model import Board, Puzzle, Stack
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.forge import Forge
from games.quantris.model.lookahead.shortest import luck, shortest, written_out
from games.quantris.model.lookahead.solver import SearchLimitError
from games.quantris.model.objectives import prepared_by
from games.quantris.model.pieces import meter
from games.quantris.model.slow_work import Work
from games.quantris.puzzles import writer
from games.quantris.puzzles.keys import MAX_BAG, MAX_COLUMNS

RANDOM_GAMES = 10_000


@dataclass(frozen=True)
class Proof:
    solution: list[str] | None
    least: int | None
    par: int
    par_is_least: bool
    random_wins: float

    def __str__(self) -> str:
        """As comments, so that all that `solve` prints can be pasted into the file."""
        verdict = f"Par {self.par} is the least"
        if not self.par_is_least:
            verdict = f"Par is {self.par}, but the least is {self.least}"
        odds = f"{round(self.random_wins * RANDOM_GAMES):,} of {RANDOM_GAMES:,} games"
        return f"# {verdict}: no shorter solution exists.\n# Random play won {odds}."


def prove(puzzle: Puzzle, forge: Forge) -> Work[Proof]:
    plan = yield from shortest(puzzle.stack, forge.bag, forge.behaviour)
    if plan is None:
        return Proof(None, None, forge.par, False, 0)
    solution = written_out(puzzle.stack, puzzle.tiles, plan)
    wins = luck(puzzle.stack, forge.bag, forge.behaviour, RANDOM_GAMES)
    return Proof(solution, len(plan), forge.par, len(plan) == forge.par, wins)


def puzzle_of(path: Path, registry: Registry, *, state: bool) -> Work[str]:
    """The text of a puzzle whose bag holds a circuit file's gates, with the least par found."""
    circuit = Circuit.load(path, registry.all(Gate).values())
    try:
        return (
            yield from _puzzle_of(circuit, plain_line(path.stem).strip()[:80] or "Circuit", state)
        )
    except (CircuitError, SearchLimitError) as error:
        raise FileError(Problem(str(path), str(error))) from None


def _puzzle_of(circuit: Circuit, name: str, state: bool) -> Work[str]:
    wires, operations = circuit.wires, writer.gates_of(circuit)
    if len(operations) > MAX_BAG:
        raise CircuitError(f"has {len(operations):,} gates, and a bag holds at most {MAX_BAG}.")
    pieces = [piece for each in operations for piece in writer.on_neighbours(each)]
    if len(pieces) > MAX_BAG:
        cause = f"takes {len(pieces)} pieces on neighbouring wires"
        raise CircuitError(f"{cause}, and a bag holds at most {MAX_BAG}.")
    model, plan = writer.circuit_of(wires, operations), tuple(map(writer.step_of, pieces))
    behaviour = Behaviour.like(name, model)
    if state:
        behaviour = Behaviour.reaching(prepared_by(name, model), wires, 0)
    bag = writer.sorted_bag([step.tile for step in plan])
    stack = Stack(Board(min(max(len(bag) + 1, 8), MAX_COLUMNS), wires, False), {})
    try:
        plan = (yield from shortest(stack, bag, behaviour)) or ()
    except SearchLimitError as error:
        notify(f"Par is the circuit's own length, which may not be the least. {error}")
        starts = (writer.circuit_of(wires, pieces[:end]) for end in range(len(pieces) + 1))
        plan = plan[: list(map(behaviour.met_by, starts)).index(True)]
    if not plan:
        raise CircuitError("changes nothing, so an empty board would solve it.")
    task = "Make the state that the circuit below makes" if state else "Act as the circuit below"
    keys = {
        "name": name,
        "task": f"{task}, with as few pieces as you can.",
        "objective": name[:40],
        "state" if state else "acts_as": model,
        "par": len(plan),
        "solution": written_out(stack, [*bag, meter(wires, 0)], plan),
    }
    return writer.puzzle_text(wires, bag, keys)

"""What the player does in a building puzzle: placing, moving, turning and removing parts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import esper

from engine import (
    CommandError,
    Point,
    Score,
    Tick,
    add_resource,
    despawn,
    find_resource,
    resource,
)
from games.picoputt.content.goals import Goal
from games.picoputt.content.parts import spawn_piece
from games.picoputt.content.workshop_faults import closest
from games.picoputt.model.components import Course
from games.picoputt.model.workshop import (
    COMMANDS,
    MOVE,
    PLACE,
    REMOVE,
    RUN,
    TURN,
    Bench,
    Built,
    Fitting,
    Part,
    Parts,
    Placed,
    Stock,
    Workshop,
)
from games.picoputt.systems.runs import back_to_tee
from games.picoputt.systems.strokes import as_number


def list_parts(tick: Tick) -> None:
    add_resource(Parts(dict(tick.entries(Part))))


def open_bench(_tick: Tick) -> None:
    if esper.get_component(Goal):
        add_resource(Bench(next((it for _, it in esper.get_component(Workshop)), Workshop())))


def bag() -> dict[str, Stock]:
    return {it.name: it for _, it in sorted(esper.get_component(Stock), key=lambda each: each[0])}


def placed() -> dict[Point, tuple[int, str, Fitting]]:
    """The player's pieces by their pegs, each with its entity and its name in the bag."""
    pieces = sorted(esper.get_components(Placed, Fitting), key=lambda each: each[0])
    return {piece.at: (entity, mark.name, piece) for entity, (mark, piece) in pieces}


def left(name: str) -> int:
    return bag()[name].count - sum(each == name for _, each, _ in placed().values())


def nearest_peg(point: Point) -> Point:
    """Pegs lie at whole multiples of the rules' `pegs`, and not on the course's edge."""
    pitch, size = resource(Bench).rules.pegs, resource(Course).size
    x, y = (
        float(pitch * max(min(round(value / pitch), (side - 1) // pitch), 1))
        for value, side in zip(point, size, strict=True)
    )
    return (x, y)


def is_free(peg: Point) -> bool:
    return all(piece.at != peg for _, piece in esper.get_component(Fitting))


def _peg(value: Any) -> Point:
    try:
        x, y = map(as_number, value)
        peg = nearest_peg((x, y))
    except (TypeError, ValueError, OverflowError):
        raise CommandError(f"A peg must be two finite numbers (x, y), not {value!r}.") from None
    if peg != (x, y):
        raise CommandError(
            "There is no peg at ({:g}, {:g}). The nearest is at ({:g}, {:g}).".format(x, y, *peg)
        )
    return peg


def _free_peg(value: Any) -> Point:
    if not is_free(peg := _peg(value)):
        raise CommandError("The peg at ({:g}, {:g}) has a part on it already.".format(*peg))
    return peg


def _angle(value: Any) -> float:
    notch = resource(Bench).rules.notch
    if as_number(value) % notch != 0:
        raise CommandError(f"A part's angle must be a multiple of {notch} degrees, not {value!r}.")
    return float(value) % 360


def _own(value: Any) -> tuple[int, str, Fitting]:
    if (peg := _peg(value)) not in placed():
        cause = "There is no part" if is_free(peg) else "The part is bolted down"
        raise CommandError("{} at ({:g}, {:g}).".format(cause, *peg))
    return placed()[peg]


def _from_bag(value: Any) -> Stock:
    names = {name.lower(): name for name in bag()}
    if not isinstance(value, str) or not (name := names.get(" ".join(value.lower().split()))):
        raise CommandError(f"The bag has no {value!r}. {closest(value, bag())}")
    if not left(name):
        raise CommandError(f"The bag has no {name!r} left. Move or remove one.")
    return bag()[name]


def _change(action: str, args: Mapping[str, Any]) -> Point:
    """Everything is checked before anything changes. It returns the peg concerned."""
    old, piece = None, None
    if action == PLACE:
        sort = _from_bag(args.get("part"))
        name, piece = sort.name, sort.piece(_free_peg(args.get("at")), _angle(args.get("angle")))
    else:
        old, name, piece = _own(args.get("at"))
        if action == TURN:
            piece = replace(piece, angle=_angle(args.get("angle")))
        elif action == MOVE and _peg(args.get("to")) != piece.at:
            piece = replace(piece, at=_free_peg(args.get("to")))
    if action != REMOVE:
        esper.add_component(spawn_piece(piece), Placed(name))
    if old is not None:
        despawn(old)
    return piece.at


def build(tick: Tick) -> None:
    for command in tick.commands:
        if command.released:
            continue
        ours = command.action in COMMANDS
        if (bench := find_resource(Bench)) is None:
            if ours:
                raise CommandError("This level is no building puzzle, as it has no [[goal]].")
        elif command.action in ("putt", "measure", "detect"):
            raise CommandError("In a building puzzle the putt is fixed. Place parts instead.")
        elif ours:
            if command.action != RUN:
                tick.emit(Built(_change(command.action, command.args)))
            # A win is that of one layout, so building on takes it back.
            add_resource(Score(len(placed())))
            add_resource(bench.afresh())
            back_to_tee()

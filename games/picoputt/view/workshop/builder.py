"""Turning the player's wishes into a building puzzle's commands, and taking them back."""

import math
from collections.abc import Callable

import esper

from engine import Command, Point, resource
from engine.ecs import World
from games.picoputt.model.components import Course
from games.picoputt.model.workshop import MOVE, PLACE, REMOVE, TURN, Bench, Fitting
from games.picoputt.systems.building import is_free, left, nearest_peg, placed

Layout = dict[Point, tuple[str, float]]

_MOST_UNDOS = 200


class Builder:
    """It sends only commands that the rules will accept."""

    def __init__(self, world: World, send: Callable[[Command], None]) -> None:
        self._world, self._send = world, send
        self.rules = world.resource(Bench).rules
        self.selected: Point | None = None
        """The peg of the chosen piece."""
        self._earlier: list[Layout] = []

    @property
    def layout(self) -> Layout:
        with self._world.active():
            return {peg: (name, piece.angle) for peg, (_, name, piece) in placed().items()}

    @property
    def piece(self) -> Fitting | None:
        with self._world.active():
            found = placed().get(self.selected) if self.selected else None
        return found[2] if found else None

    def piece_near(self, point: Point, reach: float) -> Fitting | None:
        """The nearest within `reach` cells, which may be bolted down. The player's own win ties."""

        def distance(piece: Fitting) -> float:
            (x, y), angle = piece.at, math.radians(piece.angle)
            dx, dy, cos, sin = point[0] - x, point[1] - y, math.cos(angle), math.sin(angle)
            along, across = abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)
            edge = (along - piece.length / 2, across - (piece.thickness or 0) / 2)
            return math.hypot(max(edge[0], 0), max(edge[1], 0)) + across / 1000

        with self._world.active():
            near = [piece for _, piece in esper.get_component(Fitting) if distance(piece) <= reach]
            own = [piece for piece in near if piece.at in placed()]
        return min(own or near, key=distance, default=None)

    def mark(self) -> None:
        """Begin a step that undo takes back."""
        if self._earlier[-1:] != [layout := self.layout]:
            self._earlier = [*self._earlier[-_MOST_UNDOS:], layout]

    def _free_peg(self, near: Point) -> Point | None:
        pitch, steps = self.rules.pegs, range(-2, 3)
        with self._world.active():
            x, y = nearest_peg(near)
            around = {nearest_peg((x + i * pitch, y + j * pitch)) for i in steps for j in steps}
            free = [peg for peg in sorted(around) if peg == self.selected or is_free(peg)]
        return min(free, key=lambda peg: math.dist(peg, near), default=None)

    def place(self, name: str, near: Point | None = None, angle: float = 90) -> None:
        self.selected = None
        with self._world.active():
            in_stock, size = left(name), resource(Course).size
        if in_stock and (peg := self._free_peg(near or (size[0] / 2, size[1] / 2))):
            angle = angle // self.rules.notch * self.rules.notch
            self._send(Command(PLACE, {"part": name, "at": list(peg), "angle": angle}))
            self.selected = peg

    def move(self, near: Point) -> None:
        if self.selected and (peg := self._free_peg(near)) and peg != self.selected:
            self._send(Command(MOVE, {"at": list(self.selected), "to": list(peg)}))
            self.selected = peg

    def nudge(self, right: int, up: int) -> None:
        """By so many pegs, or over those that are taken."""
        for pegs in (self.rules.pegs * n for n in range(1, 9) if self.selected):
            assert self.selected
            with self._world.active():
                peg = nearest_peg((self.selected[0] + right * pegs, self.selected[1] + up * pegs))
                free = is_free(peg)
            if free:
                self.move(peg)
                break

    def turn(self, degrees: float) -> None:
        """To the notch that is nearest to this angle."""
        angle = round(degrees / self.rules.notch) * self.rules.notch % 360
        if (piece := self.piece) and angle != piece.angle:
            self._send(Command(TURN, {"at": list(piece.at), "angle": angle}))

    def turn_by(self, notches: float) -> None:
        if piece := self.piece:
            self.turn(piece.angle + notches * self.rules.notch)

    def remove(self) -> None:
        if self.selected:
            self._send(Command(REMOVE, {"at": list(self.selected)}))
            self.selected = None

    def select_next(self) -> None:
        pegs = sorted(self.layout)
        later = [peg for peg in pegs if self.selected and peg > self.selected]
        self.selected = next(iter(later or pegs), None)

    def rebuild(self, wanted: Layout) -> None:
        now = self.layout
        for peg in now:
            if wanted.get(peg) != now[peg]:
                self.selected = peg
                self.remove()
        for peg, (name, angle) in wanted.items():
            if now.get(peg) != (name, angle):
                self.place(name, peg, angle)

    def undo(self) -> None:
        while self._earlier and self._earlier[-1] == self.layout:
            self._earlier.pop()
        if self._earlier:
            self.rebuild(self._earlier.pop())

"""Picoputt from Python."""

import json
import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import esper
import numpy as np

from engine import Command, CommandError, Point
from engine.bodies import ClassicalBall
from engine.ecs import whole_number
from engine.ecs.world import path_or_name
from engine.errors import suggest
from engine.mods.loading import ModName
from engine.wave import Outcome, Particle, Real, observables
from engine.wave.grid import Complex
from engine.wave.measurement import RULES
from engine.wave.solvers.backends import choose_backend
from games.picoputt.levels import LevelName, load_level
from games.picoputt.model import bench
from games.picoputt.model.components import TURNS_PER_TICK, Options, Progress
from games.picoputt.model.events import Detected, Measured
from games.picoputt.plugin import registry
from games.picoputt.session import open_world, wave_of
from games.picoputt.systems.runs import demands
from games.picoputt.systems.strokes import read_putt
from games.picoputt.tools.export import export_world, time_series

# Years of computing, so more is surely a slip.
_MOST_TURNS = 10**12


@dataclass(frozen=True)
class GhostState:
    position: Point
    momentum: Point
    sunk: bool


class Round(AbstractContextManager["Round"]):
    """One hole in play. It drives the same world and systems as the window.

    `level` is a bundled name or a path. `backend` is "auto", "gl", "cpu" or "numpy".
    `measurement` is "joint" or "ideal". `practice` allows the actions "undo" and "drag".
    `mods` lists the folders or ids of mods to load.
    """

    def __init__(
        self,
        level: LevelName = "classic",
        backend: str = "auto",
        seed: int | None = None,
        *,
        measurement: str = "joint",
        practice: bool = False,
        mods: Iterable[ModName] = (),
    ) -> None:
        if not isinstance(measurement, str) or measurement not in RULES:
            raise CommandError(
                f"There is no measurement rule {measurement!r}. {suggest(measurement, RULES)}"
            )
        if not isinstance(practice, int | np.bool_ | None):
            raise CommandError(f"practice must be True or False, not {practice!r}.")
        rules = registry(mods)
        loaded = load_level(path_or_name(level, "The level"), rules)
        name = backend if isinstance(backend, str) else repr(backend)
        self.backend = choose_backend(name, loaded.header.size)
        options = Options(bool(practice), measurement)
        self._world = open_world(loaded, rules, self.backend, seed, options)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._world.close()

    def putt(self, at: Point, momentum: Point, radius: float | None = None) -> None:
        """Strike with the club centred on `at`, for one stroke. No momentum is no stroke."""
        with self._world.active():
            putt = read_putt({"at": at, "momentum": momentum, "radius": radius})
        self._world.advance(0, [Command("putt", vars(putt))])

    def measure(self) -> Outcome:
        """Measure position and momentum together, for half a stroke."""
        return next(e.outcome for e in self._send("measure") if isinstance(e, Measured))

    def detect(self) -> list[bool]:
        """Fire the detectors that have no timer, for half a stroke, and return their answers."""
        return [event.found for event in self._send("detect") if isinstance(event, Detected)]

    def restart(self) -> None:
        """Go back to the tee. The random streams go on."""
        self._send("restart")

    def press(self, action: str) -> None:
        """Tap an action's key: "ghost", "meters", "undo", "drag" or a mod's. No time passes."""
        self._send(action)

    def place(self, part: str, at: Point, angle: float = 90) -> None:
        """In a building puzzle, put a part from the bag on a peg, at an angle in degrees."""
        self._build(bench.PLACE, part=part, at=at, angle=angle)

    def move(self, at: Point, to: Point) -> None:
        self._build(bench.MOVE, at=at, to=to)

    def rotate(self, at: Point, angle: float) -> None:
        """Turn the part on a peg so that it lies at this angle."""
        self._build(bench.TURN, at=at, angle=angle)

    def remove(self, at: Point) -> None:
        self._build(bench.REMOVE, at=at)

    def run(self) -> dict[str, float]:
        """Send the wave through the parts, and return each goal's and bomb's share by name."""
        self._build(bench.RUN)
        while not self._world.resource(bench.Bench).over:
            self._world.advance(TURNS_PER_TICK)
        with self._world.active():
            return {demand.title: demand.share or 0.0 for demand in demands()}

    def _build(self, action: str, **args: object) -> None:
        # As a replay will hold them, whatever types they came in.
        plain = json.dumps(args, default=lambda it: getattr(it, "tolist", it.__repr__)())
        self._world.send(Command(action, json.loads(plain)))

    def _send(self, action: str) -> list[object]:
        return self._world.advance(0, [Command(action), Command(action, released=True)])

    def advance(self, turns: int) -> None:
        """Let time pass, even after a win. A second of play is 300 turns."""
        self._world.advance(whole_number(turns, "turns", _MOST_TURNS))
        if self._particle.trailing:  # On a GPU, P(win) and the win trail by a pass.
            self._world.advance(0)

    @property
    def _particle(self) -> Particle:
        return wave_of(self._world)

    @property
    def psi(self) -> Complex:
        """A normalised copy of the wavefunction, indexed [y, x] with y up."""
        psi = self._particle.psi.astype(complex)
        normalised: Complex = psi / np.sqrt(observables.total(psi))
        return normalised

    @property
    def p_win(self) -> float:
        return self._world.resource(Progress).p_win

    @property
    def score(self) -> float:
        return float(self._world.score.points)

    @property
    def won(self) -> bool:
        """Whether P(win) has reached ½ since the tee."""
        return self._world.score.won

    @property
    def lost(self) -> bool:
        """Whether a mod has ended the round in a loss."""
        return self._world.score.lost

    @property
    def turn(self) -> int:
        """Turns since the tee."""
        return self._world.resource(Progress).turn

    @property
    def survival(self) -> float:
        """The probability that water has not taken."""
        return self._particle.survival

    @property
    def ghost(self) -> GhostState | None:
        """The classical ball, after `press("ghost")`."""
        with self._world.active():
            for _, ghost in esper.get_component(ClassicalBall):
                return GhostState(ghost.position, ghost.momentum, ghost.sunk)
        return None

    @property
    def history(self) -> dict[str, Real]:
        """The time series by column. Those from "energy" on are NaN while the meters are off."""
        return time_series(self._world)

    def observe(self) -> observables.Observables:
        """Energy, mean position and momentum, their spreads, and Δx·Δp."""
        return observables.observe(self.psi, self._particle.terrain.landscape)

    def momentum_space(self) -> tuple[Real, Real, Real]:
        """The momenta along x and along y, and the probability [py, px] of each pair."""
        return observables.spectrum(self.psi)

    def current(self) -> tuple[Real, Real]:
        """The probability current along x and along y, each indexed like `psi`."""
        return observables.current(self.psi)

    def vortices(self) -> list[observables.Vortex]:
        return observables.vortices(self._particle.psi)

    def export(self, path: str | os.PathLike[str]) -> list[Path]:
        """Save ψ and the history as .npz or .csv, and return the files written."""
        return export_world(self._world, Path(path_or_name(path, "The export's file")))

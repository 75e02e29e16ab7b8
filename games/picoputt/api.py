"""Picoputt from Python."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Self

import esper
import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine import Command, CommandError, Point
from engine.bodies import ClassicalBall
from engine.ecs import whole_number
from engine.ecs.world import path_or_name
from engine.errors import suggest
from engine.files.levels import Level
from engine.mods.loading import ModName
from engine.saves.replays import save_scripted
from engine.wave import TURN_TIME, Outcome, Particle, Real, observables
from engine.wave.eigenstates import lowest_states
from engine.wave.grid import Complex, Mask
from engine.wave.measurement import RULES
from engine.wave.solvers.backends import choose_backend
from games.picoputt.lab import dropped, lines, setups
from games.picoputt.levels import LevelName, load_level
from games.picoputt.model import workshop
from games.picoputt.model.components import TURNS_PER_TICK, Course, Options, Progress
from games.picoputt.model.events import Detected, Measured
from games.picoputt.plugin import registry
from games.picoputt.session import open_world, wave_of
from games.picoputt.systems.runs import demands
from games.picoputt.systems.strokes import read_putt
from games.picoputt.tools.export import export_world, time_series

if TYPE_CHECKING:
    from games.picoputt.lab.film import Film

Potential = ArrayLike | Callable[[float], ArrayLike]

# Years of computing, so more is surely a slip.
_MOST_TURNS = 10**12


@dataclass(frozen=True)
class GhostState:
    position: Point
    momentum: Point
    sunk: bool


class Round(AbstractContextManager["Round"]):
    """One hole in play. It drives the same world and systems as the window.

    `level` is a bundled name, a path, or a dict with the keys of a level's file.
    `backend` is "auto", "gl", "cpu" or "numpy".
    `measurement` is "joint" or "ideal". `practice` allows the actions "undo" and "drag".
    `mods` lists the folders or ids of mods to load.
    """

    def __init__(
        self,
        level: LevelName | Mapping[str, Any] | Level[Course] = "classic",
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
        self._unrecorded = ""
        """Why a replay could not repeat it."""
        if isinstance(level, Level):
            loaded, self._unrecorded = level, "it was made from arrays"
        elif isinstance(level, Mapping):
            loaded = setups.level_of_dict(level, rules)
        else:
            loaded = load_level(path_or_name(level, "The level"), rules)
        self._line = loaded.header.size[1] == 1
        name = backend if isinstance(backend, str) else repr(backend)
        self.backend = choose_backend(name, loaded.header.size)
        options = Options(bool(practice), measurement)
        self._world = open_world(loaded, rules, self.backend, seed, options)
        dropped.close_after(self, self._world)

    @classmethod
    def from_arrays(
        cls,
        potential: Potential | None = None,
        psi: ArrayLike | None = None,
        walls: ArrayLike | None = None,
        *,
        drag: ArrayLike = 0.0,
        absorption: ArrayLike = 0.0,
        **options: Any,
    ) -> Self:
        """A round on arrays indexed [y, x], or [x] for one dimension. The options are `Round`'s.

        `potential` may be a function of the time. Without `psi` it starts in the ground state.
        """
        return cls(setups.level_of_arrays(potential, psi, walls, drag, absorption), **options)

    def __reduce__(self) -> NoReturn:
        raise CommandError(
            "A Round cannot be copied or sent to another process. "
            "Open one where it is needed, and pass arrays such as its psi."
        )

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._world.close()

    def putt(self, at: Point | float, momentum: Point | float, radius: float | None = None) -> None:
        """Strike with the club centred on `at`, for one stroke. No momentum is no stroke."""
        if self._line:
            at, momentum = lines.pair(at, "position", 0.5), lines.pair(momentum, "momentum", 0.0)
        with self._world.active():
            putt = read_putt({"at": at, "momentum": momentum, "radius": radius})
        self._world.advance(0, [Command("putt", vars(putt))])

    def measure(self) -> Outcome:
        """Measure position and momentum together, for half a stroke."""
        outcome = next(e.outcome for e in self._send("measure") if isinstance(e, Measured))
        return lines.without_y(outcome) if self._line else outcome

    def detect(self) -> list[bool]:
        """Fire the detectors that have no timer, for half a stroke, and return their answers."""
        return [event.found for event in self._send("detect") if isinstance(event, Detected)]

    def restart(self) -> None:
        """Go back to the tee. The random streams go on."""
        self._send("restart")

    def press(self, action: str) -> None:
        """Tap an action's key: "ghost", "meters", "undo", "drag" or a mod's. No time passes."""
        if self._line and action == "ghost":
            raise CommandError("The ghost ball needs two dimensions.")
        self._send(action)

    def place(self, part: str, at: Point, angle: float = 90) -> None:
        """In a building puzzle, put a part from the bag on a peg, at an angle in degrees."""
        self._build(workshop.PLACE, part=part, at=at, angle=angle)

    def move(self, at: Point, to: Point) -> None:
        self._build(workshop.MOVE, at=at, to=to)

    def rotate(self, at: Point, angle: float) -> None:
        """Turn the part on a peg so that it lies at this angle."""
        self._build(workshop.TURN, at=at, angle=angle)

    def remove(self, at: Point) -> None:
        self._build(workshop.REMOVE, at=at)

    def run(self) -> dict[str, float]:
        """Send the wave through the parts, and return each goal's and bomb's share by name."""
        self._build(workshop.RUN)
        while not self._world.resource(workshop.Bench).over:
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
        # On a GPU, P(win) and the win trail by a pass. A changing potential does by half a turn.
        if self._particle.trailing or self._unrecorded:
            self._world.advance(0)

    @property
    def _particle(self) -> Particle:
        return wave_of(self._world)

    @property
    def _psi(self) -> Complex:
        psi = self._particle.psi.astype(complex)
        normalised: Complex = psi / np.sqrt(observables.total(psi))
        return normalised

    @property
    def psi(self) -> Complex:
        """A normalised copy of the wavefunction, indexed [y, x] with y up. Assign to load one.

        With a spin it is [spin, y, x]. In a magnetic field its phase depends on the gauge.
        """
        return lines.outward(self._psi)

    @psi.setter
    def psi(self, state: ArrayLike) -> None:
        setups.set_psi(self._world, state)
        self._unrecorded = "its psi was set"

    @property
    def spin(self) -> tuple[float, float, float] | None:
        """The Bloch vector (x, y, z) of the whole wave, or None if the ball has no spin."""
        return observables.bloch_vector(psi) if (psi := self._psi).ndim == 3 else None

    @property
    def potential(self) -> Real:
        """A copy of the whole of it. Assign an array, or a function of the time, to replace it."""
        return lines.outward(setups.potential_of(self._world))

    @potential.setter
    def potential(self, values: Potential) -> None:
        setups.set_potential(self._world, values)
        self._unrecorded = "its potential was set"

    @property
    def walls(self) -> Mask:
        """True in the cells that hold no wave."""
        return lines.outward(~self._particle.terrain.landscape.free)

    def eigenstates(self, k: int) -> tuple[Real, NDArray[Any]]:
        """The k lowest energies, and their orthonormal states, each shaped like `psi`."""
        landscape, potential = self._particle.terrain.landscape, setups.potential_of(self._world)
        found = lowest_states(potential, landscape.free, landscape.links, whole_number(k, "k"))
        return found[0], lines.outward(found[1])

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
    def time(self) -> float:
        """Since the tee, with ħ = m = cell = 1."""
        return self.turn * TURN_TIME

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
        seen = observables.observe(self._psi, self._particle.terrain.landscape)
        seen = replace(seen, energy=seen.energy + self._particle.datum)
        return lines.without_y(seen) if self._line else seen

    def momentum_space(self) -> tuple[Real, ...]:
        """The momenta along x and along y, and the probability [py, px] of each pair."""
        px, py, weights = observables.kinetic_spectrum(self._psi, self._particle.landscape)
        return (px, weights[0]) if self._line else (px, py, weights)

    def current(self) -> tuple[Real, ...]:
        """The probability current along x and along y, each indexed [y, x]."""
        along, up = observables.current(self._psi, self._particle.links)
        return (along[0],) if self._line else (along, up)

    def vortices(self) -> list[observables.Vortex]:
        return observables.vortices(self._particle.psi, self._particle.links)

    def export(self, path: str | os.PathLike[str]) -> list[Path]:
        """Save ψ and the history as .npz or .csv, and return the files written."""
        return export_world(self._world, Path(path_or_name(path, "The export's file")))

    def save_replay(self, path: str | os.PathLike[str]) -> Path:
        """Write the round so far, for the `replay` command."""
        if self._unrecorded:
            raise CommandError(f"This round cannot be replayed, since {self._unrecorded}.")
        return save_scripted(self._world, path)

    def animate(self, turns: int, frames: int = 60) -> "Film":
        """Let time pass as `advance` does, and return a film that plays in a notebook."""
        from games.picoputt.lab.film import MOST_FRAMES, Film

        turns = whole_number(turns, "turns", _MOST_TURNS)
        return Film(self._world, self.advance, turns, whole_number(frames, "frames", MOST_FRAMES))

    def _repr_png_(self) -> bytes | None:
        from games.picoputt.lab.pictures import png_of

        try:
            return png_of(self._world)
        except CommandError:  # It has been closed.
            return None

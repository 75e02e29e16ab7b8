"""What every back end can do."""

from typing import Any, NamedTuple, Protocol

from engine.wave.grid import Complex, Landscape, Real
from engine.wave.putt import Putt


class Sums(NamedTuple):
    norm: float
    """The sum of R² + I₊I₋, or with links Re⟨a|b⟩, which the steps conserve."""
    weight: float
    """The sum of |ψ|²."""
    overlap: complex
    """⟨target|ψ⟩."""
    second_overlap: complex = 0j
    """With the target's second state, if it has two."""


class Solver(Protocol):
    """Visscher's scheme: the imaginary part is kept half a step ahead of the real part.

    The ψ that goes in and comes out has both parts at the same time.

    With links there are two complex fields instead: a, which is ψ, and b, half a step ahead. A
    load or a putt sets b = a − i·dt/2·H a, and a step is a −= i·dt·H b, then b −= i·dt·H a.
    Drag reads a plus the mean of the b before and after it. That cancels a faint copy of the wave
    which the leapfrog runs backwards in time, and which would fill the tails with vortices.

    A solver keeps the form that it was opened with: with links or not, and as many spins.
    """

    def set_landscape(self, landscape: Landscape) -> None:
        """Change every map, but not the form. Whatever of ψ lies in a new wall is lost."""

    def set_potential(self, potential: Real) -> None:
        """Change the potential alone, cheaply enough for every turn."""

    def set_target(self, state: Any) -> None:
        """Choose the real state with which `sums` takes the overlap.

        With links it is a stack of one or two complex states, each shaped like ψ.
        """

    def load(self, psi: Complex) -> None:
        """Start afresh from a state."""

    def read(self) -> Complex:
        """A copy of ψ, not normalised."""

    def advance(self, turns: int) -> None:
        """A turn is absorption, two steps, and a new drag potential."""

    def putt(self, putt: Putt) -> None: ...

    def sums(self) -> Sums: ...

    def recent_sums(self) -> Sums | None:
        """The sums as they were at the last call, if ψ has only advanced since.

        A GPU has those ready without being waited for. A processor just returns None.
        """

    def drag_potential(self) -> Real: ...

    def close(self) -> None: ...

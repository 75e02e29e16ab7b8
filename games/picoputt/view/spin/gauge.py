"""A phase to draw that is the same in every gauge."""

import numpy as np

from engine.wave import Particle
from engine.wave.grid import Complex
from engine.wave.links import Links
from engine.wave.observables import density, merged, peak
from engine.wave.transport import carried_from

# The place that phases are carried to moves once it is this dim beside the peak.
_DIMMEST = 0.5


class LocalGauge:
    """In a field, two phases compare only along a way between them. These are carried to the
    wave's brightest part, so that the stripes there show its kinetic momentum."""

    def __init__(self) -> None:
        self._links: Links | None = None
        self._cell = (0, 0)
        self._frame: Complex = np.ones((1, 1), np.complex64)

    def seen(self, wave: Particle) -> Complex:
        """As [y, x], with the spins merged."""
        psi, links = merged(wave.psi), wave.links
        if not (links and links.magnetic):
            return psi
        weights, fresh = density(psi), links is not self._links
        if fresh or weights[self._cell] < _DIMMEST * weights.max():
            x, y = at = peak(psi)
            self._links, self._cell = links, (int(y), int(x))
            # The colour at the new place stays as it was, so that nothing flickers.
            start = np.angle((psi if fresh else self._frame)[self._cell])
            frame = carried_from(at, Links(1, links.phase), wave.terrain.landscape.free)[0, 0]
            self._frame = frame * np.complex64(np.exp(1j * start))
        return psi * self._frame.conj()

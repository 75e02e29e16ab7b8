"""Where a putt would lead, worked out on a second solver while time stands still."""

import time

from engine import Point
from engine.gfx import Canvas, Frame
from engine.gfx.theme import TEXT, fade
from engine.wave import Particle, Putt
from engine.wave.observables import mean_position
from engine.wave.solvers.backends import load_backend
from games.picoputt.model.components import TURNS_PER_SECOND
from games.picoputt.view.renderer import Renderer

SECONDS_AHEAD = 4
_TURNS_PER_DOT = 40
_BUDGET_SECONDS = 0.02


class Preview:
    """Obstacles stand still in it, and detectors do not fire."""

    def __init__(self, particle: Particle, backend: str) -> None:
        self._psi = particle.psi
        self._solver = load_backend(backend, self._psi.shape[:-3:-1])(particle.landscape)
        self._putt: Putt | None = None
        self.path: list[Point] = []
        """The mean position, at even times."""

    def work(self, putt: Putt) -> None:
        """Get a frame's worth further, starting over if the putt has changed."""
        if putt != self._putt:
            self._putt, self.path = putt, []
            self._solver.load(self._psi)
            self._solver.putt(putt)
        until = time.perf_counter() + _BUDGET_SECONDS
        dots = SECONDS_AHEAD * TURNS_PER_SECOND // _TURNS_PER_DOT
        while len(self.path) < dots and time.perf_counter() < until:
            self._solver.advance(_TURNS_PER_DOT)
            psi = self._solver.read()
            # Water may have taken all of it.
            self.path.append(mean_position(psi) if abs(psi).max() > 1e-15 else self.path[-1])

    def draw(self, canvas: Canvas, frame: Frame, renderer: Renderer) -> None:
        if self.path:
            renderer.draw_outline(canvas, frame.box, self._solver)
        for point in self.path:
            canvas.circle(frame.spot(point), 2.2, fade(TEXT, 0.9))

    def close(self) -> None:
        self._solver.close()

"""The passes that draw the course and the wave. They read the active world."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import esper
import numpy as np

from engine import resource
from engine.gfx import Box, Canvas, Device, Gpu, Shader, Texture, theme
from engine.saves.settings import settings
from engine.wave import Particle, Putt, Real
from engine.wave.grid import Complex, Region
from engine.wave.observables import density
from engine.wave.solvers.protocol import Solver
from engine.wave.terrain import Terrain
from games.picoputt.content.goals import bench_entities
from games.picoputt.content.movers import moving_entities
from games.picoputt.content.relief import Barrier
from games.picoputt.model.components import Course, Hole
from games.picoputt.view.spin.gauge import LocalGauge
from games.picoputt.view.spin.inks import FIELD_INKS, SPIN_INKS
from games.picoputt.view.spin.passes import SpinPasses, ground_marks, marked_maps

_CONTOURS_PER_SECOND = 0.45


class Exposure(NamedTuple):
    """Where a run's wave has been."""

    values: Callable[[], Real]
    version: object
    opacity: float


class Renderer:
    def __init__(self, device: Device, wave: Particle) -> None:
        self._gpu, self._screen_gpu = gpu, _ = Gpu(device), Gpu(device)
        height, width = wave.terrain.landscape.free.shape
        self._particle, self._size = wave, (size := (width, height))
        self._whole = Region(0, 0, *size)
        self._psi, self._potential = gpu.texture(size, 2), gpu.texture(size, 2)
        self._maps, self._exposure = gpu.texture(size, 4), gpu.texture(size, 1)
        self._paint, self._form = gpu.texture(size, 4, "f1"), gpu.texture(size, 4)
        self._surface = gpu.target(self._paint, self._form)
        self._plain_surface = gpu.target(self._paint)
        self._relief, self._contour = gpu.texture(size, 4), gpu.texture(size, 4)
        self._land, self._survey = gpu.texture(size, 4, "f1"), gpu.target(self._relief)
        self._landscape = gpu.target(self._land, self._contour)
        self._gauge = LocalGauge()
        self.widest = math.inf
        """The ground is stretched past so many pixels."""
        self._drawn: dict[str, object] = {}

    def _stale(self, name: str, *state: object) -> bool:
        """Whether a texture was last made for another state."""
        state = (*state, Shader.reloads, settings().palette)
        stale = self._drawn.get(name) != state
        self._drawn[name] = state
        return stale

    def _wave(self, solver: Solver) -> Any:
        if hasattr(solver, "texture"):  # It is on the device already.
            return solver.texture()
        return self._hold(solver.read())

    def _hold(self, psi: Complex) -> Texture:
        self._psi.write(np.ascontiguousarray(psi, np.complex64))
        return self._psi

    @cached_property
    def _spin(self) -> SpinPasses:
        return SpinPasses(self._gpu, self._size)

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        clock: float,
        by_phase: bool = False,
        plain: bool = False,
        trace: Exposure | None = None,
    ) -> None:
        """`plain` lights cells, not pixels."""
        canvas.flush()
        width, height = canvas.pixels(box)[2:]
        share = min(self.widest / width, 1)
        terrain, particle = self._particle.terrain, self._particle
        pixels = (math.ceil(width * share), math.ceil(height * share))
        cup = next(((*hole.at, hole.radius) for _, hole in esper.get_component(Hole)), (0, 0, 0))
        # Movers are drawn as shapes, which are sharper.
        land = terrain.potential.fingerprint(movers := moving_entities())
        marks = [each.fingerprint(movers) for each in marked_maps(terrain)]
        if self._stale("ground", *(ground := (terrain.layout, pixels, share < 1, cup, marks))):
            self._draw_ground(terrain, pixels, cup, stretched=share < 1)
        if self._stale("land", land):
            self._draw_land(terrain, movers)
        if plain and self._stale("contours", land, ground):
            self._gpu.device.use(self._lining, (0, 0, *pixels))
            lines: dict[str, Any] = {"ground": self._ground, "contour": self._contour}
            self._gpu.cover("course/contours.frag", zoom=pixels[0] / self._size[0], **lines)
        spun = terrain.spins > 1
        if self._stale("surface", particle.version, land, by_phase, plain, trace and trace[1:]):
            if trace:
                self._exposure.write(trace.values())
            psi = self._spin.follow(particle.solver) if spun else None
            if by_phase and particle.links:
                psi = self._hold(self._gauge.seen(particle) * particle.sums.weight**0.5)
            self._gpu.device.use(self._plain_surface if plain else self._surface, self._whole)
            look = {"colours": canvas.colour_maps(), "by_phase": by_phase, "plain": plain}
            look |= {"by_spin": spun and not by_phase, **SPIN_INKS}
            wave = {"psi": psi or self._wave(particle.solver), "survival": self._brightness}
            beneath = {"land": self._land, "contour": self._contour, "exposure": self._exposure}
            look["trace"] = trace.opacity if trace else 0.0
            self._gpu.cover("course/surface.frag", blend=False, **look, **wave, **beneath)
        with canvas.viewport(box):
            turf, drift = self._lined if plain else self._ground, clock * _CONTOURS_PER_SECOND % 1
            layers = {"ground": turf, "paint": self._paint, "form": self._form}
            shader = "course/plain.frag" if plain else "course/light.frag"
            self._gpu.cover(shader, blend=False, zoom=width / self._size[0], drift=drift, **layers)
            if spun:
                self._spin.draw_needles(width, canvas.scale, self._brightness)

    @property
    def _brightness(self) -> float:
        return self._particle.survival / self._particle.sums.weight

    def _draw_land(self, terrain: Terrain, movers: frozenset[int]) -> None:
        barriers = frozenset(entity for entity, _ in esper.get_component(Barrier))
        whole = terrain.potential.compose(self._whole, movers)
        rolling = terrain.potential.compose(self._whole, movers | barriers) if barriers else whole
        layers = np.stack([rolling, whole - rolling], axis=-1, dtype=np.float32)
        # A floor that is raised nearly everywhere is just the floor.
        sample = layers[::4, ::4][terrain.landscape.free[::4, ::4]]
        floor = np.sort(sample, axis=0)[len(sample) // 2] if sample.size else 0
        self._potential.write(layers - floor)
        self._gpu.device.use(self._survey, self._whole)
        self._gpu.cover("course/relief.frag", potential=self._potential)
        self._gpu.device.use(self._landscape, self._whole)
        self._gpu.cover("course/land.frag", relief=self._relief)

    def _draw_ground(
        self, terrain: Terrain, pixels: tuple[int, int], cup: tuple[float, ...], stretched: bool
    ) -> None:
        usual = resource(Course).drag
        # A sticky cup is not drawn as sand, which would hide the hole.
        drag = terrain.drag.compose(self._whole, frozenset(e for e, _ in esper.get_component(Hole)))
        sand = (drag - usual) / max(drag.max() - usual, 1e-9)
        ice = 1 - drag / usual if usual else 0 * drag
        # Nor are goals, bombs and parts drawn as water.
        dry = bench_entities()
        loss = terrain.absorption.compose(self._whole, dry).clip(0)
        water = np.sqrt(loss / max(loss.max(), 1e-9))
        shares = [each.clip(0, 1) for each in (2 * sand, 1.5 * ice, water)]
        self._maps.write(
            np.stack([terrain.walls.with_seals(self._whole), *shares], axis=-1, dtype=np.float32)
        )
        self._screen_gpu.release()
        marked = bool(marked_maps(terrain))
        marks = self._screen_gpu.texture(self._size, 4) if marked else self._maps
        if marked:
            marks.write(ground_marks(terrain, moving_entities() | dry))
        self._ground = self._screen_gpu.texture(pixels, 4, "f1", smooth=stretched)
        self._lined = self._screen_gpu.texture(pixels, 4, "f1", smooth=stretched)
        self._lining, zoom = self._screen_gpu.target(self._lined), pixels[0] / self._size[0]
        self._gpu.device.use(self._screen_gpu.target(self._ground), (0, 0, *pixels))
        marking: dict[str, Any] = {"marks": marks, "marked": marked, **SPIN_INKS, **FIELD_INKS}
        self._gpu.cover("course/ground.frag", maps=self._maps, zoom=zoom, cup=cup, **marking)

    def draw_putt_wave(self, canvas: Canvas, box: Box, putt: Putt, clock: float) -> None:
        club = (*putt.at, putt.radius, putt.strength)
        wave = {"size": self._size, "club": club, "aim": putt.direction, "tint": theme.ACCENT[:3]}
        self._veil(canvas, box, "course/putt_wave.frag", time=clock, **wave)

    def draw_outline(self, canvas: Canvas, box: Box, solver: Solver) -> None:
        # The shader blends neighbouring cells, whose phases would bring in the gauge.
        linked = self._particle.links
        psi = self._hold(np.sqrt(density(solver.read())) + 0j) if linked else self._wave(solver)
        self._veil(canvas, box, "course/outline.frag", psi=psi)

    def _veil(self, canvas: Canvas, box: Box, shader: str, **uniforms: Any) -> None:
        with canvas.viewport(box):
            self._gpu.cover(shader, blend=True, **uniforms)

    def close(self) -> None:
        self._gpu.release()
        self._screen_gpu.release()

"""Running the detectors."""

import esper
import numpy as np

from engine import Tick, resource
from engine.wave import Particle, Pose
from engine.wave.measurement import answers
from engine.wave.observables import total
from engine.wave.terrain import paint
from games.picoputt.content.detectors import Answer, Coverage, Detector
from games.picoputt.model.components import TURNS_PER_SECOND, TURNS_PER_TICK, Progress
from games.picoputt.model.events import Detected
from games.picoputt.systems.strokes import MEASUREMENT_COST


def _ask(tick: Tick, entity: int, detector: Detector) -> None:
    particle, coverage = resource(Particle), esper.component_for_entity(entity, Coverage)
    if coverage.inside is None:
        coverage.inside = np.zeros(particle.psi.shape, np.float32)
        region, values = paint(detector.plateau(detector.softness), Pose(), particle.psi.shape)
        coverage.inside[region.cells] = values
    left = answers(particle.psi, coverage.inside)
    yes, no = total(left[True]), total(left[False])
    found = bool(*tick.settle("detectors", tick.random("detectors").random() * (yes + no) < yes))
    particle.load(left[found])
    esper.component_for_entity(entity, Answer).found = found
    tick.emit(Detected(entity, found, yes / (yes + no)))


def _detectors() -> list[tuple[int, Detector]]:
    return sorted(esper.get_component(Detector), key=lambda pair: pair[0])


def fire_detectors(tick: Tick) -> None:
    for _ in tick.sent("detect"):
        if manual := [pair for pair in _detectors() if pair[1].every is None]:
            resource(Progress).score += MEASUREMENT_COST
        for entity, detector in manual:
            _ask(tick, entity, detector)


def time_detectors(tick: Tick) -> None:
    if not tick.every(TURNS_PER_TICK):
        return
    turn = resource(Progress).turn
    for entity, detector in _detectors():
        if detector.every is not None:
            period = round(detector.every * TURNS_PER_SECOND)
            if turn // period > max(turn - TURNS_PER_TICK, 0) // period:
                _ask(tick, entity, detector)

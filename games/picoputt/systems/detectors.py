"""Running the detectors."""

import esper

from engine import Score, Tick, resource
from engine.wave import Particle
from games.picoputt.content.detectors import Answer, Detector
from games.picoputt.model.components import TURNS_PER_SECOND, TURNS_PER_TICK, Ball, Progress
from games.picoputt.model.events import Detected
from games.picoputt.systems.strokes import MEASUREMENT_COST


def _ask(tick: Tick, entities: list[int]) -> None:
    answers = {entity: esper.component_for_entity(entity, Answer) for entity in sorted(entities)}
    if answers:
        for _, (_, wave) in esper.get_components(Ball, Particle):
            only = [esper.component_for_entity(entity, Detector).chosen for entity in answers]
            results = wave.detect(tick, *(answer.region for answer in answers.values()), only=only)
            for (entity, answer), (found, chance) in zip(answers.items(), results, strict=True):
                answer.found = found
                tick.emit(Detected(entity, found, chance))


def untimed_detectors() -> list[int]:
    return [entity for entity, detector in esper.get_component(Detector) if not detector.every]


def fire_detectors(tick: Tick) -> None:
    for _ in tick.sent("detect"):
        if entities := untimed_detectors():
            resource(Score).points += MEASUREMENT_COST
            _ask(tick, entities)


def time_detectors(tick: Tick) -> None:
    turn = resource(Progress).turn

    def is_due(detector: Detector) -> bool:
        period = round((detector.every or 0) * TURNS_PER_SECOND)
        return bool(period) and turn // period > max(turn - TURNS_PER_TICK, 0) // period

    if tick.every(TURNS_PER_TICK):
        _ask(tick, [entity for entity, each in esper.get_component(Detector) if is_due(each)])

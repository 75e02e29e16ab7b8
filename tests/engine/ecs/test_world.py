import esper
import pytest

from engine import Command, CommandError, ModError, Stage, Started, despawn
from engine.ecs.registry import Registry
from engine.ecs.world import World


def world_of(*systems, seed=0, steps_per_tick=1):
    def setup(mod):
        mod.action("jump", key="j")
        for number, (stage, system) in enumerate(systems):
            mod.system(stage, system, name=str(number))

    return World(Registry(test=setup), seed, steps_per_tick)


def test_systems_run_by_stage_and_then_by_registration():
    order = []
    stages = [Stage.RULES, Stage.INPUT, Stage.RULES, Stage.SIMULATE]
    world_of(*((stage, lambda _, n=n: order.append(n)) for n, stage in enumerate(stages))).advance(
        1
    )
    assert order == [1, 3, 0, 2]


def test_passes_end_on_tick_boundaries_however_time_is_divided():
    spans = []
    world = world_of((Stage.SIMULATE, lambda t: spans.append((t.start, t.steps))), steps_per_tick=5)
    for steps in (3, 0, 9):
        world.advance(steps)
    assert spans == [(0, 3), (3, 0), (3, 2), (5, 5), (10, 2)]


def test_every_system_sees_each_event_once_in_order():
    early, late = [], []
    world = world_of(
        (Stage.INPUT, lambda tick: early.extend(tick.events(int))),
        (Stage.SIMULATE, lambda tick: [tick.emit(each) for each in (tick.start, "other")]),
        (Stage.RULES, lambda tick: late.extend(tick.events(int))),
    )
    assert world.advance(3) == [Started(), 0, "other", 1, "other", 2, "other"]
    assert (early, late) == ([0, 1], [0, 1, 2])


def test_an_action_is_pressed_once_and_held_until_released():
    seen = []
    world = world_of((Stage.INPUT, lambda t: seen.append((t.pressed("jump"), t.held("jump")))))
    world.advance(2, [Command("jump")])
    world.advance(1, [Command("jump", released=True)])
    assert seen == [(True, True), (False, True), (False, False)]
    assert [step for step, _ in world.log] == [0, 2]


def test_an_unknown_action_is_refused_before_anything_happens():
    world = world_of()
    with pytest.raises(CommandError, match="Did you mean 'jump'"):
        world.advance(1, [Command("jmup")])
    assert (world.clock.now, world.log) == (0, [])


def test_random_streams_depend_on_seed_and_name_alone():
    def draws(seed, noisy):
        out = []
        noise = (Stage.INPUT, lambda tick: tick.random("noise").random(noisy))
        dice = (Stage.RULES, lambda tick: out.append(tick.random("dice").random()))
        world_of(noise, dice, seed=seed).advance(3)
        return out

    assert draws(1, 0) == draws(1, 7) != draws(2, 0)


def test_worlds_are_apart_and_leave_esper_as_it_was():
    before, first, second = esper.current_world, world_of(), world_of()
    with first.active():
        entity = esper.create_entity(1.5)
        with second.active():
            assert esper.get_component(float) == []
        despawn(entity)
        despawn(entity)
    first.advance(1)
    count = len(esper.list_worlds())
    first.close()
    assert (esper.current_world, len(esper.list_worlds())) == (before, count - 1)
    with pytest.raises(CommandError, match="closed"):
        first.advance(1)


def test_the_registry_refuses_repeats_and_latecomers():
    mods = []
    Registry(test=mods.append)
    with pytest.raises(ModError, match="too late"):
        mods[0].action("late")
    with pytest.raises(ModError, match="exists"):
        Registry(test=lambda mod: [mod.action("twice"), mod.action("twice")])

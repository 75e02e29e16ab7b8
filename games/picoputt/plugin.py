"""Picoputt's table of contents. It registers through the same `setup` as any mod."""

import esper

from engine import Mod, Stage
from engine.bodies import ClassicalBall
from engine.mods.loading import Assembly
from engine.wave import Particle
from games.picoputt.content import formula, goals, ground, hole, parts, picture, relief, spin
from games.picoputt.content.detectors import Answer, Detector, spawn_detector
from games.picoputt.content.movers import Slider, Windmill, spawn_gate, spawn_windmill
from games.picoputt.content.spin_parts import SPIN_PARTS
from games.picoputt.model import workshop
from games.picoputt.model.components import Ball, Hole, Progress, Series
from games.picoputt.systems import (
    building,
    course,
    detectors,
    flight,
    ghost,
    movers,
    practice,
    runs,
    strokes,
)
from games.picoputt.systems.given_arrays import follow_arrays
from games.picoputt.systems.time_series import record_history


def setup(mod: Mod) -> None:
    mod.kind("ball", Ball, esper.create_entity, single=True)
    mod.kind("wall", relief.Wall, relief.spawn_wall)
    mod.kind("barrier", relief.Barrier, relief.spawn_barrier)
    mod.kind("well", relief.Well, relief.spawn_well)
    mod.kind("hill", relief.Hill, relief.spawn_hill)
    mod.kind("bowl", relief.Bowl, relief.spawn_bowl)
    mod.kind("slope", relief.Slope, relief.spawn_slope)
    mod.kind("lens", relief.Lens, relief.spawn_lens)
    mod.kind("lattice", relief.Lattice, relief.spawn_lattice)
    # Where drags overlap the later one holds: ice, then sand on it, then the cup.
    mod.kind("ice", ground.Ice, ground.spawn_zone)
    mod.kind("sand", ground.Sand, ground.spawn_zone)
    mod.kind("hole", Hole, hole.spawn_hole, single=True)
    mod.kind("water", ground.Water, ground.spawn_water)
    mod.kind("detector", Detector, spawn_detector)
    mod.kind("windmill", Windmill, spawn_windmill)
    mod.kind("gate", Slider, spawn_gate)
    mod.kind("formula", formula.Formula, formula.spawn_formula)
    mod.kind("picture", picture.Picture, picture.spawn_picture)
    # Released mods may have kinds of these names.
    mod.kind("magnetic", spin.Magnetic, spin.spawn_magnetic, yields=True)
    mod.kind("flux", spin.Flux, spin.spawn_flux, yields=True)
    mod.kind("ribbon", spin.Ribbon, spin.spawn_ribbon, yields=True)
    mod.kind("workshop", workshop.Workshop, esper.create_entity, single=True, yields=True)
    mod.kind("goal", goals.Goal, goals.spawn_catcher, yields=True)
    mod.kind("bomb", goals.Bomb, goals.spawn_catcher, yields=True)
    mod.kind("bag", workshop.Stock, esper.create_entity, yields=True)
    mod.kind("part", workshop.Fitting, parts.spawn_piece, yields=True)
    for part in (*parts.PARTS, *SPIN_PARTS):
        mod.add(part, yields=True)

    mod.action("putt")
    mod.action("club")
    # They change nothing, and mark in the replay that the player had help.
    mod.action("hint", yields=True)
    mod.action("bot_move", yields=True)
    mod.action("measure", key="SPACE", label="Measure (+½)")
    mod.action("detect", key="E", label="Fire detectors (+½)")
    mod.action("restart", key="R", label="Restart")
    mod.action("ghost", key="G", label="Classical ghost ball")
    mod.action("meters", key="I", label="Meters and plot")
    mod.action("undo", key="U", label="Undo (practice)")
    mod.action("drag", key="O", label="Friction on or off (practice)")
    for name in (workshop.PLACE, workshop.MOVE, workshop.TURN, workshop.REMOVE, workshop.RUN):
        mod.action(name, yields=True)

    mod.remember(Particle, Progress, Series, Answer, ClassicalBall)

    mod.system(Stage.START, building.list_parts)
    mod.system(Stage.START, course.lay_out)
    mod.system(Stage.START, building.open_bench)
    mod.system(Stage.INPUT, course.restart)
    mod.system(Stage.INPUT, building.build)
    mod.system(Stage.INPUT, runs.begin_trial)
    mod.system(Stage.INPUT, strokes.resize_club)
    mod.system(Stage.INPUT, practice.undo_stroke)
    mod.system(Stage.INPUT, practice.switch_drag)

    mod.system(Stage.PREPARE, movers.move_obstacles)

    # Mods change fields in the stages above, and the wave meets the change in the same tick.
    mod.system(Stage.SIMULATE, follow_arrays)
    mod.system(Stage.SIMULATE, course.shape_terrain)
    mod.system(Stage.SIMULATE, course.tee_off)
    mod.system(Stage.SIMULATE, course.find_hole_state)
    mod.system(Stage.SIMULATE, ghost.summon_ghost)
    mod.system(Stage.SIMULATE, practice.remember_stroke)
    mod.system(Stage.SIMULATE, strokes.putt_ball)
    mod.system(Stage.SIMULATE, strokes.measure_ball)
    mod.system(Stage.SIMULATE, detectors.fire_detectors)
    mod.system(Stage.SIMULATE, flight.evolve_wave)
    mod.system(Stage.SIMULATE, ghost.roll_ghost)

    mod.system(Stage.RULES, detectors.time_detectors)
    mod.system(Stage.RULES, flight.check_win)
    mod.system(Stage.RULES, runs.follow_run)
    mod.system(Stage.RULES, record_history)


registry = Assembly("picoputt", setup)

"""Everything that Quantris is made of, registered as any mod would."""

from engine import Mod, Stage
from engine.circuit import Gate
from engine.mods.loading import Assembly
from games.quantris.content import modes, objectives
from games.quantris.content.arcade import ARCADE, VERSUS
from games.quantris.content.gates import H, S, T, X, Y, Z
from games.quantris.content.shapes import PAIR, SINGLE, TETROMINOES
from games.quantris.model import Board, Deal, Falling, Objective, Shape, Tally, Verdict
from games.quantris.model.arcade import Cascade
from games.quantris.model.blocks import Piece, Position
from games.quantris.model.forge import Forge
from games.quantris.model.rules import Hold, Undoable, Workbench
from games.quantris.model.versus import Opponent
from games.quantris.systems import (
    block_animation,
    chains,
    dealing,
    falling,
    forge,
    landings,
    sandbox,
    steering,
    undo,
    versus,
)

_MARATHON_LEVELS: dict[int, tuple[Gate | Shape | Objective, ...]] = {
    1: (X, Y, Z, H, *TETROMINOES, *objectives.CLASSIC_OBJECTIVES),
    2: (objectives.EVEN, *objectives.PATTERNS),
    3: (S, *objectives.SIGNS),
    4: (*objectives.BELL_STATES, objectives.QUARTER),
    5: (T, objectives.GHZ),
}


def setup(mod: Mod) -> None:
    mod.add(SINGLE)
    mod.add(PAIR)
    for level, entries in _MARATHON_LEVELS.items():
        for entry in entries:
            mod.add(entry)
            mod.add(modes.Unlock(entry, level))
    for mode in (modes.CLASSIC, modes.MARATHON, modes.PUZZLES, modes.SANDBOX):
        mod.add(mode)
    # Whatever yields came after the first release, whose mods may have taken its name.
    for mode in (modes.FORGE, ARCADE, VERSUS):
        mod.add(mode, yields=True)

    mod.action("up", key="UP", label="Move up")
    mod.action("down", key="DOWN", label="Move down")
    mod.action("fall", key="LEFT", label="Fall faster")
    mod.action("drop", key=("RIGHT", "SPACE"), label="Drop")
    mod.action("clockwise", key="X", label="Turn clockwise")
    # The key beside X is Y on a QWERTZ keyboard, and W on an AZERTY one.
    mod.action("anticlockwise", key=("Z", "Y", "W"), label="Turn anticlockwise")
    mod.action("hold", key="C", label="Hold the piece for later", needs=Hold)
    mod.action("undo", key=("U", "BACKSPACE"), label="Undo", needs=Undoable)
    mod.action(
        "next", key=("TAB", "C"), label="Take the bag's next piece", needs=Forge, yields=True
    )
    mod.action("control", key="C", label="Control, anti-control or none", needs=Workbench)
    mod.action("sample", key="S", label="Sample 1,000 shots", needs=Workbench)
    mod.action("wipe", key="DELETE", label="Empty the board", needs=Workbench)
    mod.action("repeat")
    # The screen gives the help. These put it in the replay.
    for help_taken in ("hint", "bot_move"):
        mod.action(help_taken, yields=True)
    for with_arguments in ("shape", "gate", "wires"):
        mod.action(with_arguments, needs=Workbench)
    for name in ("opponent", *versus.SECOND_MOVES):
        mod.action(name, needs=Opponent, yields=True)

    mod.remember(Position, Piece, Falling, Board, Deal, Tally, Verdict, Cascade)

    stages = {
        Stage.START: (dealing.set_up_board, chains.learn_identities, versus.seat_opponent),
        Stage.INPUT: (
            steering.set_repeat,
            steering.steer,
            steering.repeat_held_keys,
            steering.hold_piece,
            steering.drop,
            undo.undo,
            forge.cycle_bag,
            forge.note_help,
            sandbox.choose_shape,
            sandbox.choose_gate,
            sandbox.cycle_control,
            sandbox.set_wires,
            sandbox.wipe,
            versus.choose_opponent,
            versus.pass_on_keys,
        ),
        Stage.PREPARE: (versus.play_opponent,),
        Stage.SIMULATE: (falling.fall, falling.refill_at_new_depth, falling.lock_after_delay),
        Stage.RULES: (
            undo.remember_landings,
            forge.remember_meter,
            falling.land,
            landings.measure,
            landings.clear_lines,
            landings.lose_on_overflow,
            chains.start_cascade,
            chains.sample_meter,
            chains.settle,
            chains.react,
            versus.send_errors,
            versus.exchange_errors,
            versus.warn_of_errors,
            versus.land_errors,
            chains.end_cascade,
            landings.raise_level,
            versus.share_level,
            landings.simulate,
            forge.try_inputs,
            dealing.deal,
            dealing.bring_next_piece,
            sandbox.mark_a_gate_block,
            sandbox.sample,
        ),
        Stage.PRESENT: (
            block_animation.update_block_transforms,
            block_animation.hide_outside_blocks,
            block_animation.move_control_wires,
        ),
    }
    for stage, systems in stages.items():
        for system in systems:
            mod.system(stage, system)


registry = Assembly("quantris", setup)

"""An ECS engine for quantum games. The names listed here are its stable core."""

from engine.audio.sounds import Sound
from engine.ecs.commands import Command
from engine.ecs.entries import Stage
from engine.ecs.field_types import NonNegative, Number, Point, Positive, Whole
from engine.ecs.registry import Mod
from engine.ecs.resources import add_resource, despawn, find_resource, remove_resource, resource
from engine.ecs.score import Lost, Score, Started, Undone, Won
from engine.ecs.tick import TICKS_PER_SECOND, Tick
from engine.errors import BackendError, CommandError, EngineError, FileError, ModError
from engine.files.formula import parse_formula
from engine.files.pictures import PictureFile

__all__ = [
    "TICKS_PER_SECOND", "BackendError", "Command", "CommandError", "EngineError", "FileError",
    "Lost", "Mod", "ModError", "NonNegative", "Number", "PictureFile", "Point", "Positive", "Score",
    "Sound", "Stage", "Started", "Tick", "Undone", "Whole", "Won", "add_resource", "despawn",
    "find_resource", "parse_formula", "remove_resource", "resource",
]  # fmt: skip

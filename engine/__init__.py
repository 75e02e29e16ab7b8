"""An ECS engine for quantum games. The names listed here are its stable core."""

from engine.ecs.commands import Command
from engine.ecs.registry import Mod, Stage
from engine.ecs.resources import add_resource, despawn, resource
from engine.ecs.tick import Tick
from engine.ecs.values import Point
from engine.errors import BackendError, CommandError, EngineError, FileError, ModError

__all__ = [
    "BackendError",
    "Command",
    "CommandError",
    "EngineError",
    "FileError",
    "Mod",
    "ModError",
    "Point",
    "Stage",
    "Tick",
    "add_resource",
    "despawn",
    "resource",
]

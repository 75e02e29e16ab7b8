"""An ECS engine for quantum games. The names listed here are its stable core."""

from engine.core.commands import Command
from engine.core.errors import BackendError, CommandError, EngineError, FileError, ModError
from engine.core.registry import Mod, Stage
from engine.core.tick import Tick, add_resource, despawn, resource
from engine.core.values import Point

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

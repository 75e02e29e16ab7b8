"""Worlds on esper: stages, ticks, events, commands, the registry, undo and playback."""

from engine.ecs.entries import Action, Kind
from engine.ecs.registry import Registry
from engine.ecs.replay import Replay, confirm, record
from engine.ecs.world import World, whole_number

__all__ = ["Action", "Kind", "Registry", "Replay", "World", "confirm", "record", "whole_number"]

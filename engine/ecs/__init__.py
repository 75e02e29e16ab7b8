"""Worlds on esper: stages, ticks, events, commands, the registry, undo and playback."""

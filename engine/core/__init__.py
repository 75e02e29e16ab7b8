"""Worlds, commands, the registry and data files. Internal: import from `engine`."""

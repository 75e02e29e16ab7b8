"""The games that ship with the engine."""

"""Minigolf with a wavefunction for a ball."""

from games.picoputt.round import Round

__all__ = ["Round"]

"""Circuits as links to Quirk."""

from engine.circuit.formats.quirk.read import read_quirk
from engine.circuit.formats.quirk.write import to_quirk_url

__all__ = ["read_quirk", "to_quirk_url"]

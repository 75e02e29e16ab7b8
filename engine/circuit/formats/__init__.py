"""Circuits as text, and as the objects of other programs."""

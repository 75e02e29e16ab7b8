"""Arcade and Versus on the screen."""

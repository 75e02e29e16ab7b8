"""Assignments across both games: playing a pack, and grading what is handed in."""

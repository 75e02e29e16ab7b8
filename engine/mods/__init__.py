"""Finding and loading mods, and the catalogue of levels and puzzles."""

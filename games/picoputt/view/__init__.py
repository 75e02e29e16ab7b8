"""How picoputt looks, and how input becomes commands. Drawing never changes the game."""

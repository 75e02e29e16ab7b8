"""Building puzzles on the screen."""

"""The puzzle course and the Forge on the screen."""

"""The pages and cards between holes."""

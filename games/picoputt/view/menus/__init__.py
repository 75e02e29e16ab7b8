"""The title screen, and the pages and cards between holes."""

"""Scenes, widgets and the pages that all games share."""

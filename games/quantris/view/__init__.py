"""Everything that Quantris draws. It reads the world, and changes it only by commands."""

from engine.shell.app import Scene
from games.quantris.view.menus import Title


def title_scene() -> Scene:
    """The menu of modes."""
    return Title()

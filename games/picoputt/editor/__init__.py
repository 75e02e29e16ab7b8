"""The level editor."""

from games.picoputt.editor.draft import Draft
from games.picoputt.editor.scene import Editor

__all__ = ["Draft", "Editor"]

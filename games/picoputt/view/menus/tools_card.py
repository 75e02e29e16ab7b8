"""A button for each action that has none beside the course."""

from collections.abc import Collection
from functools import partial

from engine.ui import Chooser, Item, Scene
from games.picoputt.view.menus.cards import Card

_STEERING = {key for action in Chooser.actions for key in action.keys}


class ToolsCard(Card):
    width = 860.0

    def __init__(self, scene: Scene, without: Collection[str], on: Collection[str]) -> None:
        """Both collections hold the names of actions."""
        self._scene = scene
        actions = [it for it in scene.controls if it.label and it.name not in without]
        keys = (next((key for key in it.keys if key not in _STEERING), "") for it in actions)
        items = [
            Item(action.label, partial(self._tap, action.name), key)
            for action, key in zip(actions, keys, strict=True)
        ]
        ticked = [action.label for action in actions if action.name in on]
        super().__init__("Tools", [*items, Item("Back", key="ESCAPE")], columns=3, on=ticked)

    def _tap(self, name: str) -> None:
        self._scene.on_action(name)
        if self._scene in self.app.scenes:
            self._scene.on_release(name)

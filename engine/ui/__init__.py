"""Scenes, widgets and the pages that all games share."""

from engine.ui.app import App, Pointer, Scene
from engine.ui.help_page import HELP, Help, Notice, key_hints
from engine.ui.host import Host
from engine.ui.hotspots import Hotspot, Hotspots
from engine.ui.menu import Chooser, Item, Menu
from engine.ui.mods_page import ModsPage
from engine.ui.replay_viewer import ReplayViewer
from engine.ui.settings_page import SettingsPage
from engine.ui.world_screen import WorldScreen

__all__ = [
    "HELP", "App", "Chooser", "Help", "Host", "Hotspot", "Hotspots", "Item", "Menu", "ModsPage",
    "Notice", "Pointer", "ReplayViewer", "Scene", "SettingsPage", "WorldScreen", "key_hints",
]  # fmt: skip

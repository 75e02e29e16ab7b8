"""A window, with keyboard, mouse, gamepads and sound, by pyglet."""

"""Mods that tests write."""


def picoputt_mod(parent, code):
    """The folder of a mod for the first API, with this as its mod.py."""
    (folder := parent / "extras").mkdir()
    (folder / "mod.toml").write_text('id = "extras"\nversion = "1"\napi = 1\ngame = "picoputt"')
    (folder / "mod.py").write_text(code)
    return folder

"""A name that came from elsewhere, as a file's."""

from pathlib import PureWindowsPath

from engine.files.writing import safe_name


def safe_file_name(name: str) -> str:
    """With no folder, and with its ending in lower case."""
    path = PureWindowsPath(name)
    ending = safe_name(path.suffix).lower()
    return (safe_name(path.stem) or "file") + (f".{ending}" if ending else "")

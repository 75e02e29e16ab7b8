"""Compiling Python ahead of time, which would otherwise be most of a visit's wait."""

import base64
import json
import tempfile
from collections.abc import Mapping
from importlib.util import decode_source
from pathlib import Path

from engine.files.writing import write_atomically
from engine.platform.web.build.downloads import node_tool, pyodide_folder, run_tool

WITH_DOCSTRINGS, WITHOUT_DOCSTRINGS = 0, 2


def compile_all(sources: Mapping[str, bytes], optimisation: int) -> dict[str, bytes]:
    """The .pyc of each, by its path in the browser."""
    if not sources:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        jobs = [(name, optimisation, decode_source(text)) for name, text in sources.items()]
        write_atomically(Path(scratch, "in"), json.dumps(jobs).encode())
        script = Path(__file__).with_name("compile.mjs")
        command: list[str | Path] = [node_tool("node"), script, pyodide_folder(), "in", "out"]
        run_tool(f"Compiling {len(jobs)} files", command, Path(scratch))
        results = json.loads(Path(scratch, "out").read_bytes())
    return dict(zip(sources, map(base64.b64decode, results), strict=True))

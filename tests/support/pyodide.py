"""The engine under Pyodide in node, with the compiled kernels, driven from a test."""

import base64
import pickle
import subprocess
import zipfile
from pathlib import Path

from engine.platform.web.build.downloads import (
    cached,
    fingerprint,
    node_tool,
    pyodide_folder,
    wheels,
)
from engine.wave.solvers.wasm.build import compile_kernel

_ROOT = Path(__file__).parents[2]
_START = """
from pathlib import Path
from engine.wave.solvers.backends import load_backend
from engine.wave.solvers.wasm import build

build.KERNEL = Path("/kernel.wasm")
build.KERNEL.write_bytes(kernel)
solvers = {}
"""


def _libraries():
    """Unpacked in the cache, where their bytecode lasts from one run to the next."""

    def unpack(folder):
        for wheel in wheels():
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)

    return cached(f"unpacked-{fingerprint(*(wheel.name.encode() for wheel in wheels()))}", unpack)


class Pyodide:
    """Opening it raises an `EngineError` if a tool or a download cannot be had."""

    def __init__(self):
        kernel, script = compile_kernel(), Path(__file__).with_suffix(".mjs")
        command = [node_tool("node"), script, pyodide_folder() / "pyodide.mjs", _ROOT, _libraries()]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.run(_START, kernel=kernel)

    def run(self, code, **given):
        """Run some statements, and return what they leave in `result`."""
        self._node.stdin.write(base64.b64encode(pickle.dumps((code, given))) + b"\n")
        self._node.stdin.flush()
        line = self._node.stdout.readline()
        assert line, "node has stopped"
        result, failure = pickle.loads(base64.b64decode(line))
        assert not failure, failure
        return result

    def close(self):
        self._node.communicate()


class RemoteSolver:
    """A `wasm` solver. Every call on it is made under Pyodide."""

    def __init__(self, pyodide, landscape):
        self._pyodide = pyodide
        code = "solvers[key] = load_backend('wasm')(landscape)"
        pyodide.run(code, key=id(self), landscape=landscape)

    def __getattr__(self, method):
        code = f"result = solvers[key].{method}(*args)"
        return lambda *args: self._pyodide.run(code, key=id(self), args=args)

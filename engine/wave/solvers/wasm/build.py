"""Compiling the kernels into a WebAssembly module that Pyodide can load."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from engine.errors import BackendError
from engine.wave import grid, hamiltonian

KERNEL = Path(__file__).with_name("kernel.wasm")
"""Where a site puts the module among its Python files. A checkout has none."""

_COMPILE = ("--target=wasm32-unknown-emscripten", "-O3", "-msimd128", "-fPIC", "-ffreestanding")
_CONSTANTS = {
    grid: ("DT", "STEPS_PER_TURN", "FAINTEST", "FAINTEST_PRODUCT", "MAX_DRAG_POTENTIAL"),
    hamiltonian: ("CENTRE", "SIDE", "CORNER"),
}


def compile_kernel() -> bytes:
    """The module, from the C files beside this one."""
    if missing := [tool for tool in ("clang", "wasm-ld") if not shutil.which(tool)]:
        raise BackendError(
            f"The browser's wave solver cannot be compiled without {' and '.join(missing)}. "
            "Install LLVM's clang and lld, and put them on the PATH: 'apt install clang lld' on "
            "Debian or Ubuntu, 'brew install llvm lld' on macOS, 'winget install LLVM.LLVM' on "
            "Windows."
        )
    constants = [
        f"-D{name}=({getattr(module, name)!r}{'f' * isinstance(getattr(module, name), float)})"
        for module, names in _CONSTANTS.items()
        for name in names
    ]
    sources = sorted(KERNEL.parent.glob("*.c"))
    with tempfile.TemporaryDirectory() as folder:
        _run(folder, "clang", *_COMPILE, "-fvisibility=hidden", *constants, "-c", *sources)
        objects = [f"{source.stem}.o" for source in sources]
        _run(folder, "wasm-ld", "--shared", "--experimental-pic", "-o", KERNEL.name, *objects)
        return Path(folder, KERNEL.name).read_bytes()


def _run(folder: str, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BackendError(
            f"{command[0]} could not build the browser's wave solver. It must be from an LLVM "
            f"that targets WebAssembly, which Apple's does not. It said:\n{done.stderr.strip()}"
        )
